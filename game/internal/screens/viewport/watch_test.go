package viewport

import (
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

func TestTheDeadWatchOnlyTheirOwnLivingTeamEvenAsSpectators(t *testing.T) {
	tuning := rules.DefaultTuning()
	tuning.Bomb.Freeze = 1
	w := rules.NewWorld(fixtures.Skirmish(rules.Bomb, tuning))
	do := func(commands ...rules.Command) { rules.Step(w, &rules.Frame{Commands: commands}) }
	join := func(id rules.PlayerID, team arena.Team) rules.Command {
		return rules.Command{Kind: rules.Join, Player: id, Team: team, Profile: rules.Profile{Key: [32]byte{1}}}
	}
	do(join(0, arena.Resistance), join(1, arena.Metropolis), join(2, arena.Resistance), join(3, arena.Metropolis), rules.Command{Kind: rules.Restart})
	for range mourning {
		do()
	}
	// Those who join a round late are dead until the next.
	const me = 4
	do(join(me, arena.Metropolis), join(5, arena.Metropolis))
	tour := func(c *Watcher, id rules.PlayerID) (seen []rules.PlayerID) {
		for _, turn := range []int32{0, 1, 1, -1} {
			c.Turn(turn)
			seen = append(seen, c.viewer(w, id))
		}
		return seen
	}
	var mine Watcher
	if seen := tour(&mine, me); !slices.Equal(seen, []rules.PlayerID{1, 3, 1, 3}) {
		t.Errorf("a dead player watched %v", seen)
	}
	do(rules.Command{Kind: rules.Spectate, Player: me})
	if seen := tour(&mine, me); !slices.Equal(seen, []rules.PlayerID{3, 1, 3, 1}) {
		t.Errorf("as a spectator they watched %v", seen)
	}
	if seen := tour(new(Watcher), me); !slices.Equal(seen, []rules.PlayerID{0, 1, 2, 1}) {
		t.Errorf("a spectator who never played watched %v", seen)
	}
	if seen := tour(new(Watcher), 2); !slices.Equal(seen, []rules.PlayerID{2, 2, 2, 2}) {
		t.Errorf("a living player watched %v", seen)
	}
}

// replays plays as a bot over a poor link, and counts the player's deaths and those that a replay showed.
func replays(t *testing.T, mapName string, mode rules.Mode) (deaths, shown int) {
	t.Helper()
	m, err := match.Load(mapName, mode, 1)
	if err != nil {
		t.Fatal(err)
	}
	var r DeathReplay
	r.Wanted.Store(true)
	var last uint64
	check := func(v *client.View) {
		for _, e := range v.Events {
			if e.Kind == rules.Kill && e.Victim == v.Me {
				deaths++
			}
		}
		if !r.Playing() {
			return
		}
		s := r.stage.SceneAt(1)
		if v.Predicted.Player(v.Me).Alive() || s.Viewer != v.Confirmed.Player(v.Me).Killer {
			t.Fatalf("tick %d: a replay shows player %d to %+v", v.Predicted.Tick(), s.Viewer, v.Predicted.Player(v.Me))
		}
		for _, p := range s.People {
			if p.ID != s.Viewer && r.world.Hostile(v.Me, p.ID) {
				t.Fatalf("a replay gives away player %d", p.ID)
			}
		}
		for _, e := range s.Effects {
			if e.Kind == rules.Kill && e.Victim == v.Me && e.Number > last {
				shown, last = shown+1, e.Number
			}
		}
	}
	l, err := lab.New(lab.Config{
		Match: m, Transport: lab.Virtual, Clients: 1, Bots: 7, Skill: bot.Hard, Path: lab.Symmetric(100*time.Millisecond, 0, 0.02),
		Client: func(_ int, c *client.Config) {
			c.Observers = append(c.Observers, r.Observer(func(at time.Time) time.Time { return at }), client.Observer{Frame: check})
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	for wait := 4 * rules.Second; wait > 0 && l.Server().World().Tick() < 300*rules.Second; l.Step() {
		if deaths > 0 {
			wait--
		}
	}
	return deaths, shown
}

func TestADeathIsReplayedWithNoEnemyButTheKillerAndNeverWithOneLife(t *testing.T) {
	if deaths, shown := replays(t, "arena", rules.Deathmatch); deaths != 1 || shown != 1 {
		t.Errorf("in a deathmatch, %d of %d deaths were replayed", shown, deaths)
	}
	if deaths, shown := replays(t, "town", rules.Bomb); deaths == 0 || shown != 0 {
		t.Errorf("with one life, %d of %d deaths were replayed", shown, deaths)
	}
}
