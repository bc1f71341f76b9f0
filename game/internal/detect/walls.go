package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
)

const (
	// followTicks is the span over which the aim is held against a hidden enemy's movement.
	followTicks = 12
	// nearHidden is how near to a hidden enemy, in degrees, the aim must be for them to be what it follows.
	nearHidden = 15
)

// watchWalls asks how much of a hidden, silent enemy's own movement the aim
// follows. Good guesses often point an honest player's aim at such an enemy,
// and pre-aiming holds it at the corner that they will come round. But neither
// makes it move when, and as far as, they do.
func (s *subject) watchWalls(now *screen) {
	if now.tick%followTicks != 0 || s.steady <= followTicks {
		return
	}
	then := s.screenAt(now.tick - followTicks)
	var was *sight
	least := float64(nearHidden)
	for i := range then.sights {
		e := &then.sights[i]
		switch miss := then.miss(e); {
		case !then.surely(e):
		case e.visible && miss < 2*nearHidden:
			return
		case !e.visible && miss < least:
			was, least = e, miss
		}
	}
	if was == nil || was.pos.Within(then.me.pos, 3*fixed.Metre) {
		return
	}
	is := now.find(was.id)
	if is == nil || !s.enemies[was.id].secret(now.tick) {
		return
	}
	stayed := now.way(was, body).Angle()
	moved := turn(stayed, now.way(is, body).Angle())
	if math.Abs(moved) < 1 {
		return
	}
	const most = 8
	answer := turn(then.aim, now.aim) - turn(then.way(was, body).Angle(), stayed)
	s.note(throughWalls, now, is.id, min(max(moved, -most/2), most/2), min(max(answer, -most), most))
}

func (s *subject) watchArrivals(now *screen) {
	if s.steady <= followTicks {
		return
	}
	then := s.screenAt(now.tick - followTicks)
	for i := range then.sights {
		if e := &then.sights[i]; e.visible && then.surely(e) {
			return
		}
	}
	for i := range now.sights {
		e := &now.sights[i]
		if known := &s.enemies[e.id]; known.appearedAt == now.tick && known.unforeseen {
			if was := then.find(e.id); was != nil && then.surely(was) {
				s.tally(ambushes, now, e.id, now.miss(e) < 8)
			}
		}
	}
}
