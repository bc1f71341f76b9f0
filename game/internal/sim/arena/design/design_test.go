package design

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func builtin(t *testing.T) []*arena.Map {
	t.Helper()
	maps, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return maps
}

func find(m *arena.Map, kind arena.Kind, team arena.Team) []arena.Object {
	return slices.DeleteFunc(slices.Clone(m.Objects), func(o arena.Object) bool { return o.Kind != kind || o.Team != team })
}

func TestEmbeddedMapsAreNotStale(t *testing.T) {
	for i, made := range builtin(t) {
		embedded, _, err := arena.Load(arena.BuiltinNames()[i])
		if err != nil {
			t.Fatal(err)
		}
		if !embedded.Equal(made) {
			t.Errorf("%s is stale: run go generate ./game/internal/sim/arena", made.Name)
		}
	}
}

// onFoot is for the map that is made for the bomb, and has no trucks and no raid.
func onFoot(m *arena.Map) bool { return m.Name == "docks" }

func requireComplete(t *testing.T, m *arena.Map) {
	t.Helper()
	if err := m.Validate(); err != nil {
		t.Fatalf("%s: %v", m.Name, err)
	}
	for _, problem := range arena.Check(m) {
		if !onFoot(m) || problem.Kind != arena.Core {
			t.Errorf("%s, %d m: %s", m.Name, m.Terrain.Width(), problem.Text)
		}
	}
	if sites := find(m, arena.BombSite, arena.NoTeam); len(sites) != 2 {
		t.Errorf("%s has %d bomb sites", m.Name, len(sites))
	}
	for _, team := range []arena.Team{arena.Metropolis, arena.Resistance} {
		spawns, trucks := find(m, arena.Spawn, team), find(m, arena.Truck, team)
		if len(spawns) < 16 || !onFoot(m) && (len(trucks) == 0 || !trucks[0].Pos.Within(spawns[0].Pos, 30*fixed.Metre)) {
			t.Errorf("%s: %v needs 16 spawns and a truck near them; it has %d and %d", m.Name, team, len(spawns), len(trucks))
		}
	}
}

func TestBuiltinMapsAreComplete(t *testing.T) {
	for _, m := range builtin(t) {
		requireComplete(t, m)
	}
}

func TestTrucksHaveASixMetreRouteBetweenTheBases(t *testing.T) {
	for _, m := range slices.DeleteFunc(builtin(t), onFoot) {
		reach := arena.NewReach(m, 3*fixed.Metre)
		reach.Spread(find(m, arena.Truck, arena.Resistance)[0].Pos)
		for _, goal := range slices.Concat(find(m, arena.Core, arena.NoTeam), find(m, arena.Extraction, arena.NoTeam), find(m, arena.Truck, arena.Metropolis)) {
			if !reach.Gets(goal.Pos, 2*fixed.Metre) {
				t.Errorf("%s: no route to the %s", m.Name, goal.Title())
			}
		}
	}
}

func TestIslandsOfAnySeedAndSizeAreComplete(t *testing.T) {
	for seed, side := range []int{64, 65, 80, 100, 128, 150, 199, 239, 240, 241, 256, 256, 300, 333, 400, 512} {
		m, err := Island(uint64(seed), side)
		if err != nil {
			t.Fatal(err)
		}
		requireComplete(t, m)
	}
}

func TestSeedsGiveDifferentIslands(t *testing.T) {
	a, _ := Island(1, 128)
	b, _ := Island(2, 128)
	if a.Terrain.Equal(b.Terrain) {
		t.Error("seeds 1 and 2 give the same terrain")
	}
}

func TestIslandRefusesSizesOutOfRange(t *testing.T) {
	for _, side := range []int{-1, 0, MinIslandSide - 1, 4097} {
		if _, err := Island(1, side); err == nil {
			t.Errorf("made an island of %d m", side)
		}
	}
}
