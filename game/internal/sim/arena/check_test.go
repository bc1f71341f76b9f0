package arena

import (
	"fmt"
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// raidMap has a spawn at each end, and then the core, the extraction point and a truck.
func raidMap() *Map {
	m := flatMap(60, 40, NewObject(Spawn, at(5, 5)), NewObject(Spawn, at(35, 5)), NewObject(Spawn, at(35, 8)),
		NewObject(Core, at(8, 30)), NewObject(Extraction, at(50, 30)), NewObject(Truck, at(45, 15)))
	m.Objects[0].Team, m.Objects[1].Team, m.Objects[2].Team = Metropolis, Resistance, Resistance
	return m
}

// divide builds a wall across the map at x = 20, with a door of the given width at its top.
func divide(m *Map, door float64) {
	m.Objects = append(m.Objects,
		Object{Kind: Wall, Pos: at(20, 1), Size: at(0.5, 2)},
		Object{Kind: Wall, Pos: at(20, 22+door), Size: at(40, 0.5), Angle: fixed.QuarterTurn})
}

func raiseFrom(m *Map, x int, height terrain.Centimetres) {
	for i := range (60 - x) * 40 {
		m.Terrain.Set(x+i/40, i%40, height)
	}
}

func heap(m *Map, kind Kind, count int) {
	m.Objects = append(m.Objects, slices.Repeat([]Object{NewObject(kind, at(30, 20))}, count)...)
}

func TestCheckPointsAtWhatIsWrong(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Map)
		want   []string
	}{
		"nothing":            {func(*Map) {}, nil},
		"a shared spawn":     {func(m *Map) { m.Objects[0].Team = NoTeam }, nil},
		"no spawn":           {func(m *Map) { m.Objects = m.Objects[1:] }, []string{"missing -1 true"}},
		"no extraction":      {func(m *Map) { m.Objects = m.Objects[:4] }, []string{"missing -1 true"}},
		"no core":            {func(m *Map) { m.Objects[3].Kind = Health }, []string{"missing -1 true"}},
		"no objectives":      {func(m *Map) { m.Objects = m.Objects[:3] }, []string{"missing -1 false"}},
		"spawn in building":  {func(m *Map) { m.Objects = append(m.Objects, NewObject(Building, at(6, 6))) }, []string{"buried 0 true"}},
		"core in a cliff":    {func(m *Map) { m.Terrain.Set(8, 30, 500) }, []string{"buried 3 true"}},
		"truck on a pillar":  {func(m *Map) { m.Objects = append(m.Objects, NewObject(Pillar, at(47, 15))) }, []string{"buried 5 false", "unreachable 3 false", "unreachable 4 false"}},
		"a full heap":        {func(m *Map) { heap(m, Crate, MaxHeap) }, []string{"piled 10 false"}},
		"too big a heap":     {func(m *Map) { heap(m, Crate, MaxHeap); heap(m, Block, 1) }, []string{"excess 70 true"}},
		"too many pillars":   {func(m *Map) { heap(m, Pillar, 1000) }, []string{"excess 70 true"}},
		"every truck":        {func(m *Map) { heap(m, Truck, MaxTrucks-1) }, nil},
		"too many trucks":    {func(m *Map) { heap(m, Truck, MaxTrucks) }, []string{"excess 133 true"}},
		"too many pickups":   {func(m *Map) { heap(m, Health, MaxPickups); heap(m, Rifle, 1) }, []string{"excess 1030 true"}},
		"too many spawns":    {func(m *Map) { heap(m, Spawn, MaxSpawns) }, []string{"excess 1027 true"}},
		"a wide gate":        {func(m *Map) { divide(m, 4) }, nil},
		"a door":             {func(m *Map) { divide(m, 1.5) }, []string{"unreachable 3 false"}},
		"a crack":            {func(m *Map) { divide(m, 0.7) }, []string{"unreachable 0 true", "unreachable 3 true"}},
		"a step":             {func(m *Map) { raiseFrom(m, 20, 100) }, nil},
		"a cliff":            {func(m *Map) { raiseFrom(m, 20, 101) }, []string{"unreachable 0 true", "unreachable 3 true"}},
		"drowned extraction": {func(m *Map) { raiseFrom(m, 47, -75); raiseFrom(m, 48, -150) }, []string{"buried 4 true"}},
	} {
		m := raidMap()
		c.change(m)
		var got []string
		for _, p := range Check(m) {
			got = append(got, fmt.Sprint(p.Fault, " ", p.Object, " ", p.Fatal))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestCheckListsABoundedNumberOfProblemsFatalFirst(t *testing.T) {
	m := flatMap(20, 20, append(slices.Repeat([]Object{NewObject(Crate, at(9, 9))}, 1000), NewObject(Building, at(9, 9)))...)
	if problems := Check(m); len(problems) != MaxProblems || !problems[0].Fatal || Playable(problems) {
		t.Errorf("%d problems, starting with %+v", len(problems), problems[0])
	}
}
