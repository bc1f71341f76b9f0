package main

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

func TestOnBadLinesCheatsAreFlaggedAndHonestPlayersAreNot(t *testing.T) {
	random, l := fixed.Rand(1), lineup{seed: 1, mapName: "arena"}
	seat := func(on line, how *cheat.Cheat) {
		person := uint64(len(l.entrants))
		player := lab.Player{Skill: bot.Hard, Cheat: how, Hand: &hand.Player{Person: hand.Modelled(person), FPS: 20, Seed: person}}
		l.entrants = append(l.entrants, entrant{player, on, on.path(&random)})
	}
	seat(bursty, nil)
	seat(bad, nil)
	seat(good, &cheat.Cheat{Kind: detect.Speedhack, Variant: "subtle"})
	seat(bad, &cheat.Cheat{Kind: detect.Aimbot})
	for name, play := range map[string]player{"lab": lineup.playInLab, "quick": lineup.playQuickly} {
		outcomes, err := play(l, t.Context(), 120*rules.Second)
		if err != nil {
			t.Fatal(err)
		}
		for i, e := range l.entrants {
			// A quick match has no clocks.
			if want := e.Cheat != nil && (name == "lab" || e.Cheat.Kind != detect.Speedhack); e.caught(outcomes[i].Figures()) != want {
				t.Errorf("%s: player %d, %s: %v", name, i, e.row(), outcomes[i].Tallies)
			}
		}
	}
}

func TestEachBoundCanBeKeptAndBroken(t *testing.T) {
	cheats := []cheat.Cheat{{Kind: detect.Aimbot}, {Kind: detect.Aimbot, Variant: "subtle"}}
	l := lineup{entrants: make([]entrant, 12)}
	for i := range l.entrants {
		if l.entrants[i].Hand = (&hand.Player{Person: &hand.Person{}}); i < len(cheats) {
			l.entrants[i].Cheat = &cheats[i]
		}
	}
	misses := func(right bool) []string {
		var counts tally
		for l.seed = range 150 {
			outcomes := make([]outcome, len(l.entrants))
			for i, e := range l.entrants {
				if outcomes[i].kills = 2; (e.Cheat != nil) == right {
					outcomes[i].Checks[detect.Aimbot].Figures = []detect.Figure{{Value: 1, Limit: 0.5}}
					outcomes[i].Tallies = []detect.Tally{{Test: "lock", Signs: 9, Encounters: 9}}
				}
			}
			counts.add(l, outcomes)
		}
		return counts.misses()
	}
	if right, wrong := misses(true), misses(false); len(right) != 0 || len(wrong) != len(cheats)+1 {
		t.Errorf("a perfect detector breaks %q, and a perverse one %q", right, wrong)
	}
}
