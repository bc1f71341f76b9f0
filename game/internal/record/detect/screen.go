package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// maxLag is the most lag at which a screen can be rebuilt well enough to judge.
	maxLag = 30
	// watchReach is how far off enemies are kept track of.
	watchReach = 45 * fixed.Metre
)

// person is one player's part of a past world.
type person struct {
	pos, vel fixed.Vec
	input    rules.BaseInput
	status   rules.Status
	dashEnds rules.Tick
	pace     fixed.Ratio  // of their walk, for what they hold and do
	zoom     fixed.Ratio  // the most that their screen could be zoomed out
	muzzle   fixed.Metres // the speed of their bullets
}

// history is the last second of the true world.
type history struct {
	setup       *rules.Setup
	first, last rules.Tick
	people      [64][rules.MaxPlayers]person
	filled      bool
}

func (h *history) follows(w *rules.World) bool {
	return h.filled && h.setup == w.Setup && w.Tick() == h.last+1
}

func (h *history) at(tick rules.Tick, id rules.PlayerID) *person {
	return &h.people[tick%rules.Tick(len(h.people))][id]
}

func (h *history) add(w *rules.World) {
	if h.last = w.Tick(); !h.filled {
		h.first, h.filled = h.last, true
	}
	for i := range w.Players() {
		id, p := rules.PlayerID(i), &w.Players()[i]
		pos, vel := w.Place(id)
		gun := &w.Setup.Tuning.Guns[p.Gun().Weapon]
		// A camera takes a moment to come back from a scope.
		zoom := max(w.Zoom(id), h.at(h.last-1, id).zoom-fixed.One/fixed.Ratio(rules.Second))
		*h.at(h.last, id) = person{pos, vel, p.Input, p.Status, p.DashEnds, w.Pace(id), zoom, gun.Speed}
	}
}

// screen is what a player had before them when they chose an input, and that input.
type screen struct {
	at, tick rules.Tick // in the recording, and in the world
	me       person
	aim      fixed.Angle
	firing   bool
	sights   []sight // of living enemies within watchReach
}

// sight is an enemy as a screen had them, or would have but for cover or its edge.
type sight struct {
	id       rules.PlayerID
	pos, vel fixed.Vec
	visible  bool
	riding   bool
}

// draw rebuilds the screen on which a player chose the input of this tick: the
// tick before, as their client predicted it. It reports false if there was none to judge.
func (h *history) draw(s *screen, t *Tick, id rules.PlayerID) bool {
	me, lag := t.World.Player(id), max(rules.Tick(t.Lag[id]), 1)
	*s = screen{
		at: t.At, tick: t.World.Tick(), me: *h.at(h.last, id),
		aim: me.Input.Aim.Angle(), firing: me.Input.Buttons&rules.Fire != 0, sights: s.sights[:0],
	}
	if !h.filled || lag > maxLag || h.last-h.first < lag || s.me.status < rules.Walking {
		return false
	}
	for i := range t.World.Players() {
		other := rules.PlayerID(i)
		truth := h.at(h.last, other)
		if !t.World.Hostile(id, other) || truth.status < rules.Walking || !truth.pos.Within(s.me.pos, watchReach.Scale(s.me.zoom)) {
			continue
		}
		pos, vel := h.predicted(other, s.tick-lag)
		// A truck's camera pulls back and looks ahead.
		onScreen := s.me.status == rules.Riding || rules.OnAnyScreen(s.me.pos, rules.Unzoomed(s.me.pos, pos, s.me.zoom))
		// A flash counts for nothing here: it is never held against a player that they aimed well while dazzled.
		visible := onScreen && t.World.Sees(s.me.pos, pos)
		s.sights = append(s.sights, sight{other, pos, vel, visible, truth.status == rules.Riding})
	}
	return true
}

// predicted returns where a client that had confirmed some tick would have put
// a player by now. Clients guess that others keep their keys down, so that is
// the truth up to the first change of keys, and a walk with the old keys after it.
func (h *history) predicted(id rules.PlayerID, confirmed rules.Tick) (pos, vel fixed.Vec) {
	const footwork = rules.Sprint | rules.Dash | rules.Steady
	tick, from := confirmed, h.at(confirmed, id)
	for ; tick < h.last; tick++ {
		next := h.at(tick+1, id)
		if from.status == rules.Walking && next.status == rules.Walking &&
			(next.input.Move != from.input.Move || (next.input.Buttons^from.input.Buttons)&footwork != 0) {
			break
		}
		from = next
	}
	if tick == h.last {
		return from.pos, from.vel
	}
	return h.walkOn(from, tick)
}

// walkOn takes a person from a tick to now with their keys unchanged. It knows walls, but not other bodies.
func (h *history) walkOn(from *person, tick rules.Tick) (pos, vel fixed.Vec) {
	pos, vel = from.pos, from.vel
	t := &h.setup.Tuning.Person
	speed := t.Walk
	if from.input.Buttons.Sprinting() {
		speed = t.Sprint
	}
	speed = speed.Scale(from.pace).Scale(h.setup.Tuning.Grounds[h.setup.Map.Terrain.Sample(pos).Ground].Pace)
	x, y := from.input.Move.Axes()
	want := fixed.Vec{X: fixed.Metres(x) * speed / rules.FullTilt, Y: fixed.Metres(y) * speed / rules.FullTilt}.Limit(speed)
	for ; tick < h.last; tick++ {
		if tick+1 >= from.dashEnds {
			vel = vel.Add(want.Sub(vel).Limit(t.Acceleration / fixed.Metres(rules.Second)))
		}
		for _, slide := range [...]fixed.Vec{vel, {X: vel.X}, {Y: vel.Y}, {}} {
			if step := pos.Add(slide.MulDiv(1, int64(rules.Second))); h.setup.Scene.Free(step, rules.PersonRadius*9/10) {
				pos, vel = step, slide
				break
			}
		}
	}
	return pos, vel
}

// mark is a point that someone may be aiming for.
type mark uint8

const (
	body mark = iota
	lead      // where a bullet fired now would meet them

	markCount
)

// way returns the offset from the player to a mark on an enemy.
func (s *screen) way(e *sight, m mark) fixed.Vec {
	way := e.pos.Sub(s.me.pos)
	if m == lead {
		way = way.Add(e.vel.MulDiv(int64(way.Len()), int64(s.me.muzzle)))
	}
	return way
}

// turn returns the degrees from one direction to another.
func turn(from, to fixed.Angle) float64 { return float64(from.To(to)) * 360 / (1 << 16) }

// miss returns the degrees by which the aim is off the line from an enemy to their lead.
func (s *screen) miss(e *sight) float64 {
	a, b := turn(s.aim, s.way(e, body).Angle()), turn(s.aim, s.way(e, lead).Angle())
	if a*b < 0 && math.Abs(a-b) < 180 {
		return 0
	}
	return min(math.Abs(a), math.Abs(b))
}

// target returns the visible enemy nearest to the aim and the miss, or nil.
func (s *screen) target() (nearest *sight, miss float64) {
	for i := range s.sights {
		if e := &s.sights[i]; e.visible {
			if off := s.miss(e); nearest == nil || off < miss {
				nearest, miss = e, off
			}
		}
	}
	return nearest, miss
}

// find returns an enemy, or nil.
func (s *screen) find(id rules.PlayerID) *sight {
	for i := range s.sights {
		if e := &s.sights[i]; e.id == id {
			return e
		}
	}
	return nil
}
