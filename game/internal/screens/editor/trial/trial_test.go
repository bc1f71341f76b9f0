package trial

import (
	"context"
	"errors"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

// field is 60 x 40 m, with a spawn at each end, a wall at (30, 10), and a ridge along the bottom.
func field() *arena.Map {
	land, _ := terrain.New(60, 40)
	for x := range 60 {
		land.Set(x, 30, 400)
	}
	m := arena.New("field", land)
	m.Objects = []arena.Object{arena.NewObject(arena.Wall, at(30, 10)), arena.NewObject(arena.BombSite, at(20, 20))}
	for i, team := range []arena.Team{arena.Metropolis, arena.Resistance} {
		m.Objects = append(m.Objects, arena.Object{Kind: arena.Spawn, Team: team, Pos: at(float64(10+40*i), 20), Size: arena.Spawn.DefaultSize()})
	}
	return m
}

func TestSightEndsAtWallsAndRidges(t *testing.T) {
	m := field()
	m.Objects = m.Objects[:1] // so it can't be played
	sees, err := Sight(m, at(30, 20))
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[fixed.Vec]bool{at(45, 20): true, at(30, 12): true, at(30, 5): false, at(30, 36): false} {
		if sees(target) != want {
			t.Errorf("sees %v: %v", target, !want)
		}
	}
}

func TestAPlaytestStartsWhereAndHowItIsAsked(t *testing.T) {
	start, me := at(25, 5), rules.Profile{Key: [32]byte{1}}
	for _, mode := range []rules.Mode{rules.Deathmatch, rules.Bomb, rules.FreeForAll} {
		for _, bots := range []int{0, 3} {
			game, err := Playtest(field(), Options{Mode: mode, Bots: bots, Team: arena.Resistance, Start: &start}, me)
			if err != nil {
				t.Fatal(err)
			}
			w := game.World
			for range 2 * rules.Second {
				rules.Step(w, new(rules.Frame))
			}
			if pos, _ := w.Place(0); pos != start || w.Player(0).Team != arena.Resistance || w.Bots() != bots || w.Setup.Mode != mode {
				t.Errorf("%v with %d bots: the player is at %v in %v, with %d bots", mode, bots, pos, w.Player(0).Team, w.Bots())
			}
		}
	}
	start = at(30, 10)
	if _, err := Playtest(field(), Options{Start: &start}, me); err == nil {
		t.Error("started inside a wall")
	}
	if kind, lacking := Lacks(field(), rules.Raid); !lacking || kind != arena.Core {
		t.Errorf("a raid lacks %v", kind)
	}
}

func TestBotsLeaveTracksAndDeathsOnlyWhereTheyCanGo(t *testing.T) {
	options := Options{Bots: 6, Skill: bot.Hard, Seed: 1}
	traffic, err := RunBots(t.Context(), field(), options, 20*rules.Second)
	if err != nil {
		t.Fatal(err)
	}
	var visits [3]uint32
	for i, cell := range traffic.Visits {
		if i/traffic.Cells.X > 30 && cell != [3]uint32{} {
			t.Fatalf("cell %d is beyond the ridge", i)
		}
		visits[arena.Metropolis] += cell[arena.Metropolis]
		visits[arena.Resistance] += cell[arena.Resistance]
	}
	if lost := traffic.Lost; min(visits[arena.Metropolis], visits[arena.Resistance]) < 20 || len(traffic.Deaths) == 0 || len(traffic.Deaths) != lost[1]+lost[2] {
		t.Errorf("visits %v, deaths %v", visits, lost)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := RunBots(ctx, field(), options, 3600*rules.Second); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestARecordingCountsOnlyOnItsOwnMap(t *testing.T) {
	const path = "../../../run/released/testdata/ruleset-1/arena-deathmatch.hsrec"
	file, err := recording.Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	played, err := file.Matches[0].Load()
	if err := errors.Join(err, file.Close()); err != nil {
		t.Fatal(err)
	}
	edited := played.Setup.Map.Clone()
	edited.Objects = nil
	if traffic, err := ReadRecording(t.Context(), edited, path); err != nil || len(traffic.Deaths) == 0 || traffic.Ticks != int(file.Last-file.First) {
		t.Errorf("on its own map, edited: %v", err)
	}
	if _, err := ReadRecording(t.Context(), field(), path); err == nil || !strings.Contains(err.Error(), `another map: "arena"`) {
		t.Errorf("on another: %v", err)
	}
}
