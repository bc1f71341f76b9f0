package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/rules"
)

const (
	// A snap is a turn of snapDegrees or more in one tick, from near rest to within snapMiss of an enemy.
	snapDegrees, snapMiss = 10, 1
	// blinkTicks is 100 ms: too short for anyone to answer what they see.
	blinkTicks = 6
	// engaged is how near to an enemy, in degrees, the aim must be to count as following them.
	engaged = 8
)

type aimWatch struct {
	shotAt rules.Tick
	// turning is set by an aim well off every visible enemy, and cleared when it gets to one.
	turning bool
	dodgeAt rules.Tick // the end of the last span that was sampled
}

// watchSnaps counts each time that the aim is brought on to an enemy, and whether that took a single tick.
func (s *subject) watchSnaps(now *screen) {
	target, miss := now.target()
	switch {
	case target == nil || miss > snapDegrees:
		s.aim.turning = true
	case miss < snapMiss && s.aim.turning:
		s.aim.turning = false
		if s.steady < 3 {
			return
		}
		before, earlier := s.screenAt(now.tick-1).aim, s.screenAt(now.tick-2).aim
		last, previous := math.Abs(turn(before, now.aim)), math.Abs(turn(earlier, before))
		if last >= snapDegrees || last+previous > 1 {
			s.tally(snaps, now, target.id, last >= snapDegrees && previous < last/4)
		}
	}
}

// watchDodges asks how much of an enemy's change of course the aim follows
// within blinkTicks. Skill doesn't enter into it: a person, however good, goes
// on along the old course for longer than that.
func (s *subject) watchDodges(now *screen) {
	if s.steady <= blinkTicks || now.tick < s.aim.dodgeAt+blinkTicks {
		return
	}
	then := s.screenAt(now.tick - blinkTicks)
	was, miss := then.target()
	if was == nil || miss > engaged || !then.firing && !now.firing || was.pos.Within(then.me.pos, 3*fixed.Metre) {
		return
	}
	is := now.find(was.id)
	if is == nil || !is.visible || is.riding {
		return
	}
	straightOn := sight{pos: was.pos.Add(was.vel.MulDiv(blinkTicks, int64(rules.Second))), vel: was.vel}
	expected := now.way(&straightOn, lead).Angle()
	surprise := turn(expected, now.way(is, lead).Angle())
	if math.Abs(surprise) < 1 {
		return
	}
	answer := turn(then.aim, now.aim) - turn(then.way(was, lead).Angle(), expected)
	// The part of the movement that only made up the old error is no answer to the dodge.
	answer -= turn(then.aim, then.way(was, lead).Angle()) / 2
	s.aim.dodgeAt = now.tick
	const most = 6 // degrees, so that no one flick outweighs the rest
	limited := func(degrees float64) float32 { return float32(min(max(degrees, -most), most)) }
	s.samples[dodges] = append(s.samples[dodges], sample{now.at, is.id, limited(surprise), limited(answer)})
}
