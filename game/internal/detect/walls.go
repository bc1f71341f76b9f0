package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
)

const (
	// followTicks is the span over which the aim must stay on a hidden enemy. A sample is taken every half of it.
	followTicks = 12
	// onHidden is how near to a hidden enemy, in degrees, the aim must stay.
	onHidden = 5
	// farthest is the distance beyond which a hidden enemy is of no use to follow yet.
	farthest = 35 * fixed.Metre
)

// watchWalls counts the moments in which the aim stays on a hidden, silent
// enemy and turns as their bearing does. Good guesses often point an honest
// player's aim at such an enemy, and pre-aiming holds it on the corner that
// they will come round, but neither keeps it moving with them.
func (s *subject) watchWalls(now *screen) {
	if now.tick%(followTicks/2) != 0 || s.steady <= followTicks {
		return
	}
	is := now.nearestHidden()
	if is == nil || !is.pos.Within(now.me.pos, farthest) || !s.enemies[is.id].secret(now.tick) {
		return
	}
	then, between := s.screenAt(now.tick-followTicks), s.screenAt(now.tick-followTicks/2)
	was, midway := then.find(is.id), between.find(is.id)
	if was == nil || midway == nil {
		return
	}
	moved := turn(then.way(was, body).Angle(), now.way(is, body).Angle())
	if math.Abs(moved) < 0.3 {
		return
	}
	held := max(then.miss(was), between.miss(midway), now.miss(is)) < onHidden
	s.tally(throughWalls, now, is.id, held && moved*turn(then.aim, now.aim) > 0)
}

// nearestHidden returns the hidden enemy nearest to the aim, or nil if a visible one would explain the aim as well.
func (s *screen) nearestHidden() (nearest *sight) {
	const explained = 15 // degrees
	least := math.Inf(1)
	for i := range s.sights {
		e := &s.sights[i]
		switch miss := s.miss(e); {
		case e.visible && miss < explained:
			return nil
		case !e.visible && miss < least && !e.pos.Within(s.me.pos, 3*fixed.Metre):
			nearest, least = e, miss
		}
	}
	return nearest
}
