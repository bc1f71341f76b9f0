package detect

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// noteTemptation counts a chance to follow an enemy in secret: nobody is in view, and the nearest enemy is a secret.
func (d *Detector) noteTemptation(w *rules.World, s *subject) {
	const reach = 40 * fixed.Metre
	nearest, least := rules.Nobody, reach
	for i := range w.Players() {
		id := rules.PlayerID(i)
		if s.enemies[id].visible {
			return
		}
		if e := d.past.at(d.past.last, id); e.status >= rules.Walking && w.Hostile(s.id, id) && e.pos.Within(d.screen.me, least) {
			nearest, least = id, e.pos.Sub(d.screen.me).Len()
		}
	}
	if at := d.screen.at; nearest != rules.Nobody && d.secret(s, nearest) {
		s.tally(throughWalls, sample{from: at, at: at, to: at, other: nearest})
	}
}

// straying returns how far the aim strayed from a hidden enemy, for how far and how long it travelled, in the stretch
// where that is least. Good guesses often leave an aim resting on such an enemy, but one that moves seldom stays with them.
func (c course) straying() (least float64, first, last int) {
	const (
		shortest, stride = 32, 3 // ticks
		widest           = 4     // degrees
		// A pixel's worth of straying can't be helped.
		floor = 0.1
	)
	least = math.Inf(1)
	offs := make([]float64, len(c))
	// A person follows an old picture, and allows for part of the lead.
	for _, age := range [...]int{8, 14} {
		for _, leading := range [...]float64{0.3, 0.8} {
			for t := range c {
				offs[t] = c[t].aim - (1-leading)*c.foretold(t, age, body) - leading*c.foretold(t, age, lead)
			}
			for length := shortest; length < len(c); length *= 2 {
				for from := 0; from+length <= len(c); from += stride {
					var off, aim spread
					for t := from; t < from+length && !c[t].crowded; t++ {
						off.add(offs[t])
						aim.add(c[t].aim)
					}
					if off.count < float64(length) || math.Abs(off.mean()) > widest {
						continue
					}
					v := (off.deviation() + math.Abs(off.mean())/3 + floor) / math.Sqrt(aim.deviation()*float64(length)/shortest)
					if v < least {
						least, first, last = v, from, from+length-1
					}
				}
			}
		}
	}
	return least, first, last
}

// spread sums up some values.
type spread struct{ count, sum, squares float64 }

func (s *spread) add(v float64) { s.count, s.sum, s.squares = s.count+1, s.sum+v, s.squares+v*v }

func (s *spread) mean() float64 { return s.sum / s.count }

func (s *spread) deviation() float64 { return math.Sqrt(max(s.squares/s.count-s.mean()*s.mean(), 0)) }
