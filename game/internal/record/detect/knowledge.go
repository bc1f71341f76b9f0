package detect

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// An enemy is a secret once they have been unseen and unheard for so long. Footsteps come more often than that.
	unseen, unheard = rules.Second, rules.Second / 2
	// absence is how long an enemy must be out of sight for their return to need a new reaction.
	absence = rules.Second / 2
	// earMargin allows for a client's having predicted a sound nearer than it was.
	earMargin = 2 * fixed.Metre
)

// acquaintance is the most that a player could honestly know of one enemy.
type acquaintance struct {
	visible         bool
	heardAt, seenAt rules.Tick
	// appearedAt is when the enemy came into view, until the first shot at them.
	appearedAt rules.Tick
	encounter  encounter
}

// noteSight follows a look at the enemy.
func (e *acquaintance) noteSight(now rules.Tick) {
	if !e.visible {
		return
	}
	if now > e.seenAt+absence {
		e.appearedAt = now
	}
	e.seenAt = now
}

// noteObjectives gives away those whom the mode shows to everybody, and those who ride: an engine is heard from afar.
func (d *Detector) noteObjectives(w *rules.World) {
	for i, p := range w.Players() {
		if id := rules.PlayerID(i); p.Status != rules.Walking || id == w.Core().Dragger || id == w.Bomb().Worker {
			d.spottedAt[id] = w.Tick()
		}
	}
}

// listen notes who gave themselves away to a player: by a sound, by a bullet or a grenade that was heard to land, or by being hit.
func (s *subject) listen(t *Tick) {
	me, _ := t.World.Place(s.id)
	for i := range t.Events {
		e := &t.Events[i]
		if reach := e.Earshot(); e.Player < rules.MaxPlayers && reach > 0 && e.Pos.Within(me, reach+earMargin) {
			s.enemies[e.Player].heardAt = t.World.Tick()
		}
		if e.Player == s.id && e.Victim < rules.MaxPlayers {
			s.enemies[e.Victim].heardAt = t.World.Tick()
		}
	}
}

// secret reports whether a player has had no news of an enemy for too long to know where they are.
func (d *Detector) secret(s *subject, enemy rules.PlayerID) bool {
	e, now := &s.enemies[enemy], d.screen.tick
	return !e.visible && now > max(e.seenAt, s.briefedAt, d.spottedAt[enemy])+unseen && now > e.heardAt+unheard
}
