package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/rules"
)

const (
	// followTicks is the span over which the aim must stay on a hidden enemy. A sample is taken every half of it.
	followTicks = 12
	// onHidden is how near to a hidden enemy, in degrees, the aim must stay.
	onHidden = 6
	// approach is how long before an enemy comes into view the aim is looked at more closely.
	approach = 5 * rules.Second / 4
)

// watchWalls counts the moments in which the aim stays on a hidden, silent
// enemy and turns as their bearing does. Good guesses often point an honest
// player's aim at such an enemy, and pre-aiming holds it on the corner that
// they will come round, but neither keeps it moving with them.
//
// Someone who takes care not to stare through walls does this only just before
// a meeting. So those moments are counted a second time, by themselves.
func (s *subject) watchWalls(now *screen) {
	s.countMeetings(now)
	if now.tick%(followTicks/2) != 0 || s.steady <= followTicks {
		return
	}
	is := now.nearestHidden()
	if is == nil || !s.enemies[is.id].secret(now.tick) {
		return
	}
	then, between := s.screenAt(now.tick-followTicks), s.screenAt(now.tick-followTicks/2)
	was, midway := then.find(is.id), between.find(is.id)
	if was == nil || midway == nil {
		return
	}
	moved := turn(then.way(was, body).Angle(), now.way(is, body).Angle())
	if math.Abs(moved) < 1 {
		return
	}
	held := max(then.miss(was), between.miss(midway), now.miss(is)) < onHidden
	taken := chance(now.at, is.id, held && moved*turn(then.aim, now.aim) > 0)
	s.samples[throughWalls] = append(s.samples[throughWalls], taken)
	s.unmet = append(s.unmet, taken)
}

// countMeetings keeps the recent samples whose enemy has now come into view, and drops those too old to.
func (s *subject) countMeetings(now *screen) {
	waiting := s.unmet[:0]
	for _, taken := range s.unmet {
		switch {
		case s.enemies[taken.other].seenAt == now.tick:
			s.samples[beforeMeeting] = append(s.samples[beforeMeeting], taken)
		case now.at < taken.at+approach:
			waiting = append(waiting, taken)
		}
	}
	s.unmet = waiting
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
