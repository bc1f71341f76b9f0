package main

import (
	"encoding/binary"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

const frameTime = time.Second / time.Duration(rules.Second)

func sleeperRows(t *table) error {
	// A sample is a whole turn of the movers' circles.
	const ticks = 64
	turn := func(field *fixtures.Field) job {
		return whole(func() {
			for range ticks {
				field.Tick()
				field.World.Hash()
			}
		})
	}
	t.times("Tick and hash, 100 awake among 100,000 asleep", "the 100 alone",
		t.compare(turn(fixtures.HundredAmongMany()), turn(fixtures.HundredAlone())).per(ticks), atMost(1.5))
	return nil
}

// rulesetRows plays the same scripted fight under the latest ruleset and the first.
func rulesetRows(t *table) error {
	const ticks = 10 * rules.Second
	fight := func(ruleset rules.Ruleset) job {
		start := rules.NewWorld(fixtures.FightUnder(ruleset))
		fixtures.Record(start, 3*rules.Second)
		frames, w := fixtures.Record(start.Clone(), ticks), start.Clone()
		return func(timed func(func())) {
			w.CopyFrom(start.Cosmos)
			timed(func() {
				for i := range frames {
					rules.Step(w, &frames[i])
				}
			})
		}
	}
	t.times("A step of a 16-player fight", "under ruleset 1", t.compare(fight(rules.Latest), fight(1)).per(int(ticks)), atMost(1.3))
	return nil
}

func rollbackRows(t *table) error {
	const depth, ticks = 12, 60 * rules.Second
	start := rules.NewWorld(fixtures.Fight())
	fixtures.Record(start, 3*rules.Second)
	frames := fixtures.Record(start.Clone(), ticks)
	steps := func(w *rules.World, count int) {
		for range count {
			rules.Step(w, &frames[w.Tick()-start.Tick()])
		}
	}
	// Each job has a confirmed world that moves through the match, so both take the same steps.
	ahead := func(rollsBack bool) job {
		confirmed, predicted := start.Clone(), start.Clone()
		return func(timed func(func())) {
			if confirmed.Tick()-start.Tick()+2*depth > ticks {
				confirmed.CopyFrom(start.Cosmos)
			}
			steps(confirmed, depth-1)
			if rollsBack {
				timed(func() { predicted.Rollback(confirmed.Cosmos); steps(predicted, depth) })
			} else {
				predicted.Rollback(confirmed.Cosmos)
				timed(func() { steps(predicted, depth) })
			}
		}
	}
	times := t.compare(ahead(true), ahead(false))
	t.times("Rollback of 12 ticks, 16-player fight", "12 plain steps", times, atMost(1.15))
	t.times("The same rollback", "a 60 Hz frame", comparison{times.ours, frameTime, times.ours.Seconds() / frameTime.Seconds()}, atMost(0.125))

	w, clone, awake := start.Clone(), start.Clone(), 0
	for range ticks {
		steps(w, 1)
		awake += len(w.Bodies.Awake(nil))
	}
	t.figure("Bodies awake in that fight, on average", float64(awake)/float64(ticks), atLeast(150))
	t.figure("Allocations in a minute of its steps, clones and hashes", allocations(func() {
		w.CopyFrom(start.Cosmos)
		for range ticks {
			steps(w, 1)
			w.Hash()
			clone.CopyFrom(w.Cosmos)
		}
	}), atMost(0))
	return nil
}

func bigWorldRows(t *table) error {
	field := fixtures.FortyMegabytes()
	w := field.World
	unchanged, initial, clone := w.AppendDelta(nil, w.Cosmos), w.Clone(), w.Clone()
	for range 100 {
		field.Tick()
	}
	t.figure("Bytes of the 40 MB world's delta, unchanged", float64(len(unchanged)), atMost(63))
	t.figure("Bytes of its delta with 100 entities moved", float64(len(w.AppendDelta(nil, initial.Cosmos))), atMost(3000))

	from, to := make([]byte, w.Size()), make([]byte, w.Size())
	for i := range from {
		from[i] = byte(i) // untouched memory would all be one cached page of zeros
	}
	plainCopy, fullClone := whole(func() { copy(to, from) }), func() { clone.CopyFrom(w.Cosmos) }
	t.times("Clone of 40 MB", "copy of as many bytes", t.compare(whole(fullClone), plainCopy), atMost(1.15))
	t.figure("Allocations in that clone", allocations(fullClone), atMost(0))

	bodies, generations := make([]physics.Body, w.Bodies.Slots()), make([]uint32, w.Bodies.Slots())
	t.speedUp("Clone of 40 MB", "its bodies written and read by hand, field by field",
		t.compare(whole(fullClone), whole(func() { readBodies(bodies, generations, writeBodies(to[:0], w.Bodies)) })), atLeast(2.4))
	t.speedUp("Clone of 40 MB", "its bodies only written, by hand",
		t.compare(whole(fullClone), whole(func() { writeBodies(to[:0], w.Bodies) })), target{})
	var err error
	t.speedUp("Clone of 40 MB", "its bodies only written, by encoding/binary",
		t.compare(whole(fullClone), whole(func() { _, err = binary.Append(to[:0], binary.LittleEndian, bodies) })), target{})

	// The copies in between leave the caches cold, as a busy frame would.
	t.times("Hash of 40 MB, 100 entities moved", "copy of as many bytes", t.compare(func(timed func(func())) {
		field.Tick()
		timed(func() { w.Hash() })
	}, plainCopy), atMost(0.05))
	w.Rollback(clone.Cosmos)
	t.times("Rollback of 40 MB, 100 entities moved", "copy of as many bytes", t.compare(func(timed func(func())) {
		field.Tick()
		timed(func() { w.Rollback(clone.Cosmos) })
	}, plainCopy), atMost(0.05))
	return err
}

// writeBodies is serialisation at its fastest: written by hand, with no
// reflection, tags or checks, and leaving out the index of sleepers.
func writeBodies(out []byte, bodies *physics.Bodies) []byte {
	le := binary.LittleEndian
	for slot := range bodies.Slots() {
		if id, b := bodies.At(slot); b != nil {
			out = le.AppendUint32(out, id.Generation)
			out = le.AppendUint32(le.AppendUint32(out, uint32(b.Pos.X)), uint32(b.Pos.Y))
			out = le.AppendUint32(le.AppendUint32(out, uint32(b.Vel.X)), uint32(b.Vel.Y))
			out = le.AppendUint16(le.AppendUint32(out, uint32(b.Spin)), uint16(b.Angle))
			out = le.AppendUint32(le.AppendUint16(out, b.Kind), b.Owner)
		}
	}
	return out
}

func readBodies(bodies []physics.Body, generations []uint32, in []byte) {
	le := binary.LittleEndian
	for i := 0; len(in) >= 32; i, in = i+1, in[32:] {
		b := &bodies[i]
		generations[i] = le.Uint32(in)
		b.Pos = fixed.Vec{X: fixed.Metres(le.Uint32(in[4:])), Y: fixed.Metres(le.Uint32(in[8:]))}
		b.Vel = fixed.Vec{X: fixed.Metres(le.Uint32(in[12:])), Y: fixed.Metres(le.Uint32(in[16:]))}
		b.Spin, b.Angle = int32(le.Uint32(in[20:])), fixed.Angle(le.Uint16(in[24:]))
		b.Kind, b.Owner = le.Uint16(in[26:]), le.Uint32(in[28:])
	}
}
