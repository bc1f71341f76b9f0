package physics

import (
	"math/bits"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

const (
	// A body sleeps when no part of it has moved further than this in a tick,
	// for so many ticks. It takes a threshold, since piles seldom go exactly still.
	stillness  = fixed.Metre / 512
	stillTicks = 30

	// padding widens a body's bounds for the nudges that it may get during a tick.
	padding = fixed.Metre / 64
)

// Contact is a hit between two things that were closing at over 1 m/s.
type Contact struct {
	A, B  cosmos.ID // B is zero for a wall
	Point fixed.Vec
	Speed fixed.Metres // of approach, before the hit
}

// Stepper is the scratch memory of steps and casts. It carries nothing from
// one call to the next, so it may serve any cosmoi, on one goroutine at a time.
// Once it has grown to fit, it allocates nothing.
type Stepper struct {
	solver *solver

	movers   []mover
	members  []member // the Go side of each mover
	joined   []uint32 // a bit for each slot, set for the sleepers among the movers
	nearby   []cosmos.ID
	scout    scout
	entries  []uint64
	spare    []uint64
	spans    []span
	groups   [4][]pair
	pairs    []pair
	impacts  []impact
	contacts []Contact

	targets []target
	rays    []rayData
	hits    []Hit
}

type member struct {
	id      cosmos.ID
	kind    *kind
	bounds  box          // throughout the tick, if nothing hits it
	shove   fixed.Metres // the furthest that a neighbour moves in the tick
	polygon uint8        // 1 if it is one
	paired  bool         // whether another mover is near
	walled  bool         // whether a wall is near
}

// NewStepper returns a stepper.
func NewStepper() *Stepper { return &Stepper{solver: &solver{}} }

// Close frees the stepper's C memory now, rather than when it is collected.
func (s *Stepper) Close() { s.solver.close() }

// Step advances the bodies by a sixtieth of a second. Its cost follows the
// bodies that are awake. Speeds are capped at 128 m/s on each axis, and spins at
// 8 turns a second. The contacts are valid until the next Step.
func (s *Stepper) Step(b *Bodies) []Contact {
	s.movers, s.members, s.pairs, s.contacts = s.movers[:0], s.members[:0], s.pairs[:0], s.contacts[:0]
	for id, body := range b.eachAwake() {
		s.join(b.scene, id, body)
	}
	awake := len(s.movers)
	if awake == 0 {
		return nil
	}
	if awake < b.Len() {
		s.joinSleepers(b)
	}
	s.pairBodies(awake)
	bodyPairs := len(s.pairs)
	s.pairWalls(b, awake)

	s.impacts = s.solver.step(&b.scene.geometry, s.movers, s.pairs, bodyPairs, s.impacts)

	for i := range s.movers {
		s.store(b, i, i < awake)
	}
	for _, hit := range s.impacts {
		contact := Contact{A: s.members[hit.a].id, Point: hit.point, Speed: hit.speed}
		if hit.b >= 0 {
			contact.A, contact.B = s.members[min(hit.a, hit.b)].id, s.members[max(hit.a, hit.b)].id
		}
		s.contacts = append(s.contacts, contact)
	}
	return s.contacts
}

func (s *Stepper) addMover(scene *Scene, body *Body) *mover {
	s.movers = append(s.movers, mover{})
	m := &s.movers[len(s.movers)-1]
	m.pos, m.vel, m.kind = scene.inside(body.Pos), limit(body.Vel, maxSpeed), int32(scene.kindIndex(body))
	k := &scene.kinds[m.kind]
	if k.count > 0 {
		m.sin, m.cos = body.Angle.Sin(), body.Angle.Cos()
	}
	if !k.Upright {
		m.spin = max(-maxSpin, min(body.Spin, maxSpin))
	}
	return m
}

func (s *Stepper) join(scene *Scene, id cosmos.ID, body *Body) {
	m := s.addMover(scene, body)
	k := &scene.kinds[m.kind]
	now, move := k.bounds(m).grow(padding), fixed.Vec{X: m.vel.X / tickRate, Y: m.vel.Y / tickRate}
	s.members = append(s.members, member{})
	joined := &s.members[len(s.members)-1]
	joined.id, joined.kind, joined.polygon = id, k, uint8(min(k.count, 1))
	joined.bounds = box{now.lo.Add(boxOf(move, fixed.Vec{}).lo), now.hi.Add(boxOf(move, fixed.Vec{}).hi)}
}

// joinSleepers adds the sleepers that an awake body may hit. They wake only if they are moved.
func (s *Stepper) joinSleepers(b *Bodies) {
	if len(s.joined) < b.awake.Len() {
		s.joined = make([]uint32, 2*b.awake.Len())
	}
	awake := len(s.members)
	for first := 0; first < awake; first += batch {
		for near := s.scout.nearSleepers(b, s.members[first:min(first+batch, awake)]); near != 0; near &= near - 1 {
			s.nearby = b.asleepIn(s.nearby[:0], s.members[first+bits.TrailingZeros64(near)].bounds, nil)
			for _, id := range s.nearby {
				if word, bit := &s.joined[id.Slot/32], uint32(1)<<(id.Slot%32); *word&bit == 0 {
					*word |= bit
					s.join(b.scene, id, b.Get(id))
				}
			}
		}
	}
	for i := awake; i < len(s.members); i++ {
		s.joined[s.members[i].id.Slot/32] = 0
	}
}

// store writes a mover back to its body, and wakes it or puts it to sleep.
func (s *Stepper) store(b *Bodies, i int, awake bool) {
	m, member := &s.movers[i], &s.members[i]
	still := limit(m.moved, stillness) == m.moved && limit(m.vel, stillness*tickRate) == m.vel &&
		int64(max(m.turned, -m.turned))*int64(member.kind.reach) <= int64(stillness)*anglesPerRadian
	if still && !awake {
		return
	}
	body := b.Edit(member.id)
	body.Pos, body.Vel, body.Spin = m.pos.Add(m.moved), m.vel, m.spin
	body.Angle += fixed.Angle(m.turned)
	if member.walled || !member.bounds.holds(body.Pos) {
		body.Pos = b.sweep(m.pos, m.moved)
	}
	switch {
	case !still:
		body.sleep = 0
	case body.sleep < stillTicks-1:
		body.sleep++
	default:
		b.putToSleep(member.id)
	}
}
