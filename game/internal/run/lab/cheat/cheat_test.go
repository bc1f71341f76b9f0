package cheat

import (
	"testing"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/run/lab/hand"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

func TestParse(t *testing.T) {
	for _, want := range All() {
		if player, got, err := Parse("63=" + want.String()); err != nil || player != 63 || got != want {
			t.Errorf("%s parses as %d, %s, %v", want, player, got, err)
		}
	}
	for _, text := range []string{"", "aimbot", "64=aimbot", "-1=aimbot", "0=", "0=aimbot:loud", "0=noclip", "0=:subtle"} {
		if _, _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1=wallhack:subtle")
	f.Fuzz(func(t *testing.T, text string) {
		if player, c, err := Parse(text); err == nil && (player >= rules.MaxPlayers || c.Kind >= detect.KindCount) {
			t.Errorf("%q parses as %d, %s", text, player, c)
		}
	})
}

// duel plays five minutes of three against three, with one bot of each skill
// a side and a modelled hand each, and returns the kills of the side that cheats and of the other.
func duel(t testing.TB, c Cheat, seed uint64) (cheating, honest int32) {
	t.Helper()
	m, _, err := arena.Load("arena")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := rules.NewSetup(m, rules.Deathmatch, seed, rules.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	w, atlas := rules.NewWorld(setup), bot.NewAtlas(setup)
	var frame rules.Frame
	var hands [6]func(*rules.World) rules.Input
	for i := range hands {
		id := rules.PlayerID(i)
		// The sides have the same hands.
		person := seed*3 + uint64(i/2)
		b := hand.Player{Person: hand.Modelled(person), Seed: person}.Take(bot.New(atlas, id, bot.Skill(i/2), seed), id, seed)
		if hands[i] = b.Input; i%2 == int(seed%2) {
			hands[i] = c.Wrap(b, id, seed).Input
		}
		frame.Commands = append(frame.Commands, rules.Command{Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(i%2)})
	}
	var kills [2]int32
	for range 300 * rules.Second {
		for i, input := range hands {
			frame.Inputs[i] = input(w)
		}
		for _, e := range rules.Step(w, &frame) {
			if e.Kind == rules.Kill && w.Hostile(e.Player, e.Victim) {
				kills[e.Player%2]++
			}
		}
		frame.Commands = nil
	}
	return kills[seed%2], kills[1-seed%2]
}

func edge(t testing.TB, c Cheat, matches uint64) (cheating, honest int32) {
	for seed := range matches {
		a, b := duel(t, c, seed)
		cheating, honest = cheating+a, honest+b
	}
	return cheating, honest
}

func TestSubtleAimbotsWinFights(t *testing.T) {
	for _, variant := range []string{"subtle", "glide", "strokes"} {
		if cheating, honest := edge(t, Cheat{detect.Aimbot, variant}, 2); cheating < honest*11/10 {
			t.Errorf("aimbot:%s makes %d kills against %d", variant, cheating, honest)
		}
	}
}

// BenchmarkEdge reports the kills that a cheating side makes for each that it
// suffers. A speedhack changes no input, so its row shows what chance alone does.
func BenchmarkEdge(b *testing.B) {
	for _, c := range All() {
		b.Run(c.String(), func(b *testing.B) {
			cheating, honest := edge(b, c, uint64(b.N))
			b.ReportMetric(float64(cheating)/float64(honest), "kills/death")
			b.ReportMetric(float64(cheating+honest), "kills")
		})
	}
}
