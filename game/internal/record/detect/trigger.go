package detect

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// quickest is 150 ms: about the least in which a person can answer a sight with a click.
const quickest = 9

// triggerWatch follows whether the aim is on one kind of mark.
type triggerWatch struct {
	// touchedAt is when the aim came on to an enemy with the trigger up, or 0.
	touchedAt rules.Tick
	enemy     rules.PlayerID
}

// watchTrigger asks, of each time that the aim touches an enemy, whether the
// trigger follows quicker than a person can react; and of each pull, whether
// such a touch led to it. People anticipate, so they often manage one or the
// other. Only a machine does both nearly every time.
func (s *subject) watchTrigger(now *screen) {
	if s.steady < 2 {
		s.trigger = [markCount]triggerWatch{}
		return
	}
	before := s.screenAt(now.tick - 1)
	pulled := now.firing && !before.firing
	for m := range markCount {
		w, test := &s.trigger[m], bodyTrigger+testID(m)
		if w.touchedAt == 0 && !before.firing {
			if e := now.touched(m); e != nil {
				w.touchedAt, w.enemy = now.tick, e.id
			}
		}
		switch {
		case pulled && w.touchedAt != 0:
			s.tally(test, now, w.enemy, true)
			w.touchedAt = 0
		case pulled && s.steady > quickest:
			s.tally(test, now, rules.Nobody, false)
		case w.touchedAt != 0 && now.tick >= w.touchedAt+quickest:
			s.tally(test, now, w.enemy, false)
			w.touchedAt = 0
		}
	}
}

// touched returns a visible enemy on whose mark the aim lies, or nil.
func (s *screen) touched(m mark) *sight {
	for i := range s.sights {
		if e := &s.sights[i]; e.visible {
			if way := s.way(e, m).Rotate(-s.aim); way.X > 0 && way.Y.Abs() < rules.PersonRadius+fixed.Metre/50 && s.surely(e) {
				return e
			}
		}
	}
	return nil
}

// surely reports whether an enemy is within the part of the world that every screen shows.
func (s *screen) surely(e *sight) bool { return rules.OnScreen(s.me.pos, e.pos) }
