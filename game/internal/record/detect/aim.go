package detect

import (
	"math"

	"hypersomnia/game/internal/sim/rules"
)

const (
	// A snap is a turn of snapDegrees or more in one tick, from near rest to within snapMiss of an enemy.
	snapDegrees, snapMiss = 10, 1
)

type aimWatch struct {
	shotAt rules.Tick
	// turning is set by an aim well off every visible enemy, and cleared when it gets to one.
	turning bool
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
