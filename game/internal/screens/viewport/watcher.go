package viewport

import (
	"cmp"
	"sync/atomic"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// mourning is how long the screen stays with somebody who has died for the rest of a round.
const mourning = 2 * rules.Second

// Watcher chooses whose eyes a player looks through while they don't play.
type Watcher struct {
	turns   atomic.Int32
	watched rules.PlayerID
	// side is the team that the player was last on, in round.
	side  arena.Team
	round uint16
}

// Turn goes on to the next player, with 1, or back to the one before, with -1. Any goroutine may call it.
func (c *Watcher) Turn(by int32) { c.turns.Store(by) }

// viewer returns the player, or else whom they watch. Where there is one life a round, those who
// have been on a team in this round watch only its living, even if they become spectators.
func (c *Watcher) viewer(w *rules.World, me rules.PlayerID) rules.PlayerID {
	p, turn := w.Player(me), c.turns.Swap(0)
	if p.Team != arena.NoTeam {
		c.side, c.round = p.Team, w.Match().Round
	}
	gone := func(p *rules.Player) bool { return p.Status == rules.Dead && w.Tick() >= p.RespawnAt+mourning }
	bound := w.Shopping() && c.side != arena.NoTeam && c.round == w.Match().Round
	if p.Status != rules.Spectating && (!bound || !gone(p) || w.Frozen() || w.MatchOver()) {
		return me
	}
	playing := func(other *rules.Player) bool {
		return other.Team != arena.NoTeam && (!bound || other.Team == c.side)
	}
	living := func(other *rules.Player) bool { return playing(other) && (!w.Shopping() || !gone(other)) }
	if c.seek(w, turn, living) || p.Status == rules.Spectating && c.seek(w, turn, playing) {
		return c.watched
	}
	if p.Status == rules.Spectating {
		return rules.Nobody
	}
	return me
}

// seek goes round the slots to the first that suits, starting at the watched one or a turn away from it.
func (c *Watcher) seek(w *rules.World, turn int32, suits func(*rules.Player) bool) bool {
	for i := range int32(rules.MaxPlayers) {
		if id := rules.PlayerID(int32(c.watched)+turn+i*cmp.Or(turn, 1)) % rules.MaxPlayers; suits(w.Player(id)) {
			c.watched = id
			return true
		}
	}
	return false
}
