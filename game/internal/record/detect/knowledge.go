package detect

import (
	"hypersomnia/game/internal/sim/rules"
)

const (
	// absence is how long an enemy must be out of sight for their return to need a new reaction.
	absence = rules.Second / 2
	// aimedAt is the most degrees by which a shot can miss someone and still be meant for them.
	aimedAt = 20
)

// acquaintance is the most that a player could honestly know of one enemy.
type acquaintance struct {
	heardAt, seenAt rules.Tick
	// appearedAt is when the enemy came into view, until the first shot at them.
	appearedAt rules.Tick
}

// secret reports whether an enemy has been out of sight and silent since well before the span that ends at a tick.
func (a *acquaintance) secret(tick rules.Tick) bool {
	return tick > a.seenAt+3*followTicks/2 && tick > a.heardAt+5*followTicks/4
}

// acquaint notes who could be heard, and who seen.
func (s *subject) acquaint(t *Tick, now *screen, drawn bool) {
	for i := range t.Events {
		e := &t.Events[i]
		if reach := e.Earshot(); e.Player < rules.MaxPlayers && reach > 0 && e.Pos.Within(now.me.pos, reach) && e.Kind.AtPlayer() {
			s.enemies[e.Player].heardAt = now.tick
		}
	}
	if !drawn {
		return
	}
	for _, e := range now.sights {
		known := &s.enemies[e.id]
		if e.riding && e.pos.Within(now.me.pos, rules.EngineEarshot) {
			known.heardAt = now.tick
		}
		if e.visible {
			if now.tick > known.seenAt+absence {
				known.appearedAt = now.tick
			}
			known.seenAt = now.tick
		}
	}
}

// plotShots adds to the series of aim error and reaction time.
func (s *subject) plotShots(t *Tick, now *screen) {
	for i := range t.Events {
		if e := &t.Events[i]; e.Kind != rules.Shot || e.Player != s.id {
			continue
		}
		target, miss := now.target()
		if target == nil || miss > aimedAt {
			return
		}
		s.aimError = append(s.aimError, Point{now.at, miss})
		known := &s.enemies[target.id]
		if took := now.tick - known.appearedAt; known.appearedAt != 0 && took < 2*rules.Second && s.quietSince(known.appearedAt) {
			s.reaction = append(s.reaction, Point{now.at, float64(took) * 1000 / float64(rules.Second)})
		}
		known.appearedAt, s.aim.shotAt = 0, now.tick
	}
}

// quietSince reports whether the player wasn't already shooting at a tick, nor has since.
func (s *subject) quietSince(tick rules.Tick) bool { return s.aim.shotAt+absence/2 < tick }
