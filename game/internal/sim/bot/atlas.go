package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/nav"
	"hypersomnia/game/internal/sim/rules"
)

// Atlas is what bots know of a match's map. Make one for each Setup and share
// it, also across goroutines: sharing changes nobody's play.
type Atlas struct {
	grid  *nav.Grid
	bases [3]fixed.Vec // by team: the middle of its spawns
}

// NewAtlas returns the atlas of a match. It does its work when first used.
func NewAtlas(s *rules.Setup) *Atlas {
	a := &Atlas{grid: nav.NewGrid(s)}
	for team := range a.bases {
		var x, y, n int64
		for _, spawn := range s.Spawns {
			if team == int(arena.NoTeam) || spawn.Team != arena.Team(team).Opponent() {
				x, y, n = x+int64(spawn.Pos.X), y+int64(spawn.Pos.Y), n+1
			}
		}
		a.bases[team] = fixed.Vec{X: fixed.Metres(fixed.DivRound(x, n)), Y: fixed.Metres(fixed.DivRound(y, n))}
	}
	return a
}
