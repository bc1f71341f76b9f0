package rules

import "hypersomnia/game/internal/sim/arena"

var deathmatchInfo = ModeInfo{
	Name: "deathmatch", Title: "Deathmatch", Map: "town",
	About:  "Two teams fight. The one with more kills wins the round.",
	Duties: [3]string{arena.Metropolis: "Outscore the other side", arena.Resistance: "Outscore the other side"},
	Goals:  [3]string{"First to {kills} kills", "First to {kills} kills", "First to {kills} kills"},
	since:  Original, rules: deathmatch{},
}

type deathmatch struct{ teamFight }

// KillLimit returns the number of kills that ends a deathmatch round early.
func (w *World) KillLimit() int32 {
	sizes, t := w.TeamSizes(), &w.Setup.Tuning.Round
	return max(t.MinKills, t.KillsAPlayer*int32(max(sizes[arena.Metropolis], sizes[arena.Resistance])))
}

func (deathmatch) roundTime(t *Tuning) Tick { return t.Round.Deathmatch }

func (deathmatch) judge(w *World, timeUp bool) {
	points := &w.Match().Points
	metropolis, resistance := points[arena.Metropolis], points[arena.Resistance]
	most := max(metropolis, resistance)
	switch {
	case !timeUp && (most < w.Setup.Tuning.Round.MinKills || most < w.KillLimit()):
	case metropolis > resistance:
		w.endRound(arena.Metropolis)
	case resistance > metropolis:
		w.endRound(arena.Resistance)
	default:
		w.endRound(arena.NoTeam)
	}
}
