package detect

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot/botmatch"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// The shared predictions are held against a client's own, with about 200 ms of lag.
func TestTheRebuiltScreenIsNearWhatAClientPredicts(t *testing.T) {
	const lag = 13
	loaded, err := match.Load("island", rules.Deathmatch, 1)
	if err != nil {
		t.Fatal(err)
	}
	m, past, client := botmatch.New(loaded.Setup, botmatch.Mixed(8)), new(forecast), rules.NewWorld(loaded.Setup)
	past.restart(m.World)
	past.add(m.World)
	var (
		rebuiltError, truthError fixed.Metres
		guessed                  rules.Frame
	)
	for range 300 {
		client.CopyFrom(m.World.Cosmos)
		for range lag {
			m.Play(1)
			past.add(m.World)
			guess.Frame(&guessed, client, 0, client.LastInput(0))
			rules.Step(client, &guessed)
		}
		for i, p := range client.Players() {
			if id := rules.PlayerID(i); p.Status == rules.Walking && m.World.Player(id).Body == p.Body {
				shown, _ := client.Place(id)
				truth, _ := m.World.Place(id)
				rebuilt, _ := past.shown(id, past.last-lag)
				rebuiltError, truthError = rebuiltError+rebuilt.Sub(shown).Len(), truthError+truth.Sub(shown).Len()
			}
		}
	}
	if rebuiltError > truthError/4 {
		t.Errorf("the rebuilt screens are %.0f m off in all, and the true world %.0f m", rebuiltError.Float(), truthError.Float())
	}
}

// stalk has player 0 follow an enemy exactly, who paces up and down some metres east, and returns the signs of a wallhack.
func stalk(t *testing.T, metres fixed.Metres, enemy rules.Buttons, between ...arena.Object) int {
	t.Helper()
	field, err := terrain.New(120, 60)
	if err != nil {
		t.Fatal(err)
	}
	for team, x := range map[arena.Team]fixed.Metres{arena.Metropolis: 30, arena.Resistance: 30 + metres} {
		spawn := arena.NewObject(arena.Spawn, fixed.Vec{X: x * fixed.Metre, Y: 25 * fixed.Metre})
		spawn.Team = team
		between = append(between, spawn)
	}
	tuning := rules.DefaultTuning()
	tuning.Round.WarmUp = 600 * rules.Second
	setup, err := rules.NewSetup(&arena.Map{Terrain: field, Objects: between}, rules.Deathmatch, 1, tuning)
	if err != nil {
		t.Fatal(err)
	}
	d, tick := New(), Tick{World: rules.NewWorld(setup)}
	frame := rules.Frame{Commands: []rules.Command{{Kind: rules.Join, Team: arena.Metropolis}, {Kind: rules.Join, Player: 1, Team: arena.Resistance}}}
	for ; tick.At < 40*rules.Second; tick.At++ {
		me, _ := tick.World.Place(0)
		them, _ := tick.World.Place(1)
		frame.Inputs[0].Aim = rules.AimAt(them.Sub(me).Angle())
		frame.Inputs[1] = rules.Input{Move: [...]rules.Move{rules.MoveOf(0, 2), rules.MoveOf(0, -2)}[tick.At/(2*rules.Second)%2], Buttons: enemy}
		tick.Events, frame.Commands = rules.Step(tick.World, &frame), nil
		d.Observe(&tick)
	}
	return signs(d.seated[0].samples[throughWalls])
}

func TestOnlyAnEnemyWhoIsNeitherSeenNorHeardIsASecret(t *testing.T) {
	wall := arena.Object{Kind: arena.Wall, Pos: fixed.Vec{X: 34 * fixed.Metre, Y: 30 * fixed.Metre}, Size: fixed.Vec{X: fixed.Metre, Y: 60 * fixed.Metre}}
	for _, c := range []struct {
		name   string
		signs  int
		secret bool
	}{
		{"in the open", stalk(t, 20, 0), false},
		{"behind a wall", stalk(t, 20, 0, wall), true},
		{"with footsteps in earshot", stalk(t, 9, 0, wall), false},
		{"creeping in earshot", stalk(t, 9, rules.Steady, wall), true},
		{"beyond any screen", stalk(t, 36, 0), true},
	} {
		if c.secret && c.signs < fewestSigns || !c.secret && c.signs > 0 {
			t.Errorf("%s: %d signs", c.name, c.signs)
		}
	}
}
