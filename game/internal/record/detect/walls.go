package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
)

const (
	// followTicks is the span over which the aim must stay on a hidden enemy. A sample is taken every half of it.
	followTicks = 12
	// onHidden is how near to a hidden enemy, in degrees, the aim must stay on average.
	onHidden = 4
	// atRest is the most degrees by which an aim that nobody steers turns in that span.
	atRest = 0.3
	// farthest is the distance beyond which a hidden enemy is of no use to follow yet.
	farthest = 35 * fixed.Metre
)

// watchWalls counts the moments in which the aim is being steered, and stays on
// a hidden, silent enemy. Good guesses often leave an honest player's aim resting
// on such an enemy, but once it moves it seldom stays with them.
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
	held := (then.miss(was)+between.miss(midway)+now.miss(is))/3 < onHidden
	s.tally(throughWalls, now, is.id, held && math.Abs(turn(then.aim, now.aim)) > atRest)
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
