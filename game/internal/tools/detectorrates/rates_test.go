package main

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

func TestHonestPlayersOnABurstyLinkAreNotFlaggedAndCheatersAre(t *testing.T) {
	random := fixed.Rand(1)
	l := lineup{seed: 1, mapName: "arena", entrants: []entrant{
		{skill: bot.Hard, line: bursty},
		{skill: bot.Normal, line: bursty},
		{skill: bot.Hard, cheats: true, cheat: cheat.Cheat{Kind: detect.Speedhack, Subtle: true}},
		{skill: bot.Hard, line: bad, cheats: true, cheat: cheat.Cheat{Kind: detect.Triggerbot}},
	}}
	for i := range l.entrants {
		l.entrants[i].path = l.entrants[i].line.path(&random)
	}
	players, err := l.review(t.Context(), t.TempDir(), 180*rules.Second)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range players {
		e := l.entrants[p.ID]
		if e.caught(&p) != e.cheats {
			t.Errorf("player %d, %s: %+v", p.ID, e.row(), p.Checks)
		}
		for _, check := range p.Checks {
			if !e.cheats && check.Verdict != detect.NothingFound {
				t.Errorf("player %d is %s for %s", p.ID, check.Verdict, check.Kind)
			}
		}
	}
}

func TestEachTargetCanBeMetAndMissed(t *testing.T) {
	misses := func(flagged func(entrant) bool) int {
		counts := tally{}
		for seed := range uint64(36) {
			l := lineupOf(seed)
			for _, e := range l.entrants {
				counts.add(l, e, flagged(e))
			}
		}
		return len(counts.misses())
	}
	right, wrong := misses(func(e entrant) bool { return e.cheats }), misses(func(e entrant) bool { return !e.cheats })
	if right != 0 || wrong != 2*int(detect.KindCount)+1 {
		t.Errorf("a perfect detector misses %d targets, and a perverse one %d", right, wrong)
	}
}
