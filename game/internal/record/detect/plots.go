package detect

import (
	"math"
	"slices"

	"hypersomnia/game/internal/sim/rules"
)

// aimedAt is the most degrees by which a shot can miss someone and still be meant for them.
const aimedAt = 20

// plotShot adds to the series of aim error and reaction time, if the player has just fired.
func (s *subject) plotShot(t *Tick, now *screen) {
	if !slices.ContainsFunc(t.Events, func(e rules.Event) bool { return e.Kind == rules.Shot && e.Player == s.id }) {
		return
	}
	var target *acquaintance
	least := float64(aimedAt)
	for _, e := range now.sights {
		if m := now.toward(e).moment(); s.enemies[e.id].visible && math.Abs(m.miss()) < least {
			target, least = &s.enemies[e.id], math.Abs(m.miss())
		}
	}
	if target == nil {
		return
	}
	s.aimError = append(s.aimError, Point{t.At, least})
	// A player who was shooting already has nothing to react to.
	if took := now.tick - target.appearedAt; target.appearedAt != 0 && took < 2*rules.Second && s.shotAt+absence/2 < target.appearedAt {
		s.reaction = append(s.reaction, Point{t.At, float64(took) * 1000 / float64(rules.Second)})
	}
	target.appearedAt, s.shotAt = 0, now.tick
}
