package rules

import "hypersomnia/game/internal/sim/arena"

var deathmatchInfo = ModeInfo{
	Name: "deathmatch", Title: "Deathmatch", Map: "town", Loadouts: true,
	About:  "Two teams fight. The one with more kills wins.",
	Duties: [3]string{arena.Metropolis: "Outscore the other side", arena.Resistance: "Outscore the other side"},
	Goals:  [3]string{"First to {kills} kills", "First to {kills} kills", "First to {kills} kills"},
	since:  Original, rules: deathmatch{},
}

type deathmatch struct{ teamFight }

// KillLimit returns the number of kills that ends a round early: a team's, or a player's where everybody plays alone.
func (w *World) KillLimit() int32 {
	switch info := w.Setup.info; {
	case info.issuesGuns:
		return int32(len(ladder))
	case info.Solo:
		return max(w.Setup.Tuning.Solo.Kills, 1)
	}
	sizes, t := w.TeamSizes(), &w.Setup.Tuning.Round
	return max(t.MinKills, t.KillsAPlayer*int32(max(sizes[arena.Metropolis], sizes[arena.Resistance])))
}

func (deathmatch) roundTime(t *Tuning) Tick { return t.Round.Deathmatch }

func (deathmatch) limits(t *Tuning) (*int32, *Tick) { return &t.Round.MinKills, &t.Round.Deathmatch }

func (deathmatch) judge(w *World, timeUp bool) {
	points := &w.Match().Points
	metropolis, resistance := points[arena.Metropolis], points[arena.Resistance]
	most := max(metropolis, resistance)
	if winner := leadingTeam(metropolis, resistance); most >= w.Setup.Tuning.Round.MinKills && most >= w.KillLimit() {
		w.endRound(winner, ScoreReached)
	} else if timeUp {
		w.endRound(winner, TimeUp)
	}
}
