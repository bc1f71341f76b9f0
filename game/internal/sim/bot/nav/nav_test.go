package nav

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/design"
	"hypersomnia/game/internal/sim/rules"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func wall(x0, y0, x1, y1 float64) arena.Object {
	return arena.Object{Kind: arena.Wall, Pos: at((x0+x1)/2, (y0+y1)/2), Size: at(x1-x0, y1-y0)}
}

func plain(t *testing.T, width, height int, objects ...arena.Object) *arena.Map {
	t.Helper()
	field, err := terrain.New(width, height)
	if err != nil {
		t.Fatal(err)
	}
	return &arena.Map{Terrain: field, Objects: append(objects, arena.NewObject(arena.Spawn, at(2, 2)))}
}

func gridOf(t testing.TB, m *arena.Map) *Grid {
	t.Helper()
	setup, err := rules.NewSetup(m, rules.Deathmatch, 1, rules.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	return NewGrid(setup)
}

// mustFind returns a whole way, having checked that each of its steps can be taken.
func mustFind(t *testing.T, g *Grid, r Request) []fixed.Vec {
	t.Helper()
	way, whole := g.Find(nil, &r)
	if !whole || !way[len(way)-1].Within(r.To, max(r.Reach, fixed.Metre)) {
		t.Fatalf("no way from %v to %v", r.From, r.To)
	}
	for i, p := range way[1:] {
		if !p.Within(way[i], fixed.Metre*3/2) || !g.setup.Scene.Clear(way[i], p, anyWall) ||
			!g.setup.Scene.Free(p, r.Need.radius()) || g.setup.Map.Terrain.Sample(p).Cliff {
			t.Fatalf("the step from %v to %v can't be taken", way[i], p)
		}
	}
	return way
}

func passes(way []fixed.Vec, p fixed.Vec) bool {
	return slices.ContainsFunc(way, func(q fixed.Vec) bool { return q.Within(p, 3*fixed.Metre) })
}

func TestAPersonTakesTheDoorAndATruckTheGate(t *testing.T) {
	g := gridOf(t, plain(t, 40, 60, wall(20, 0, 20.6, 9), wall(20, 11.2, 20.6, 45), wall(20, 51, 20.6, 60)))
	if way := mustFind(t, g, Request{From: at(5, 10), To: at(35, 10), Need: Tight}); !passes(way, at(20, 10)) {
		t.Error("the person missed the door")
	}
	if way := mustFind(t, g, Request{From: at(5, 10), To: at(35, 10), Need: Lane}); !passes(way, at(20, 48)) {
		t.Error("the truck missed the gate")
	}
}

func TestADoorTooNarrowForLongStridesIsFound(t *testing.T) {
	g := gridOf(t, plain(t, 200, 30, wall(100, 0, 103, 13.4), wall(100, 15.6, 103, 30)))
	mustFind(t, g, Request{From: at(5, 5), To: at(195, 5), Need: Tight})
}

func TestWaysGoRoundCliffsAndDeepWater(t *testing.T) {
	for _, height := range []terrain.Centimetres{500, -90} {
		m := plain(t, 40, 30)
		for i := range 16 * 20 {
			m.Terrain.Set(12+i%16, i/16, height)
		}
		if way := mustFind(t, gridOf(t, m), Request{From: at(3, 12), To: at(37, 12), Need: Tight}); passes(way, at(20, 13)) {
			t.Errorf("the way crosses ground at %d cm", height)
		}
	}
}

func TestAWayGoesRoundWhatItIsToldToAvoid(t *testing.T) {
	r := Request{From: at(3, 15), To: at(37, 15), Need: Tight, Avoid: []Circle{{at(20, 15), 4 * fixed.Metre}}}
	if passes(mustFind(t, gridOf(t, plain(t, 40, 30)), r), at(20, 15)) {
		t.Error("the way goes through it")
	}
}

func TestAHopelessSearchOfTheLargestMapIsBounded(t *testing.T) {
	g := gridOf(t, plain(t, terrain.MaxSide, terrain.MaxSide,
		wall(2000, 2000, 2010, 2001), wall(2000, 2009, 2010, 2010), wall(2000, 2000, 2001, 2010), wall(2009, 2000, 2010, 2010)))
	way, whole := g.Find(nil, &Request{From: at(1700, 1900), To: at(2005, 2005), Need: Tight})
	if whole || !way[len(way)-1].Within(at(2005, 2005), 8*fixed.Metre) {
		t.Errorf("whole is %v, and the way ends at %v", whole, way[len(way)-1])
	}
	surveyed := 0
	for i := range g.tiles {
		if g.tiles[i].Load() != nil {
			surveyed++
		}
	}
	if nodes := len(g.search.nodes); nodes > MaxNodes+16 || surveyed > len(g.tiles)/20 {
		t.Errorf("%d nodes, and %d of %d tiles surveyed", nodes, surveyed, len(g.tiles))
	}
}

func TestEarlierSearchesChangeNoResult(t *testing.T) {
	m, _, err := arena.Load("island")
	if err != nil {
		t.Fatal(err)
	}
	used := gridOf(t, m)
	for i, pickup := range used.setup.Pickups {
		r := Request{From: used.setup.Spawns[i%len(used.setup.Spawns)].Pos, To: pickup.Pos, Need: Tight, Like: Ample, Taste: uint32(i)}
		if way := mustFind(t, used, r); i%8 == 7 && !slices.Equal(way, mustFind(t, gridOf(t, m), r)) {
			t.Fatalf("a fresh grid finds another way to pickup %d", i)
		}
	}
}

func BenchmarkAcrossAKilometreIsland(b *testing.B) {
	m, err := design.Island(1, 1024)
	if err != nil {
		b.Fatal(err)
	}
	g := gridOf(b, m)
	r := Request{From: g.setup.Spawns[0].Pos, To: g.setup.Spawns[len(g.setup.Spawns)-1].Pos, Need: Tight, Like: Ample, Taste: 12345}
	way, whole := g.Find(nil, &r)
	for b.Loop() {
		way, whole = g.Find(way[:0], &r)
	}
	if !whole {
		b.Fatal("no way")
	}
	b.ReportMetric(float64(len(way)), "metres")
}
