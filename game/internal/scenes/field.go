package scenes

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/arena"
	"hypersomnia/game/internal/rules"
)

const (
	// FieldMovers is the number of props that move in a Field.
	FieldMovers = 100

	fieldSpacing = 4 // metres
)

// Field is a lattice of sleeping props on level ground, with a few, spread
// evenly through space and memory, that circle on the spot.
type Field struct {
	World  *rules.World
	movers []cosmos.ID
	frame  rules.Frame
}

// FortyMegabytes returns a field of a million props, on a map 4 km across.
func FortyMegabytes() *Field { return newField(1000, true) }

// HundredAmongMany returns a field with over 100,000 props asleep.
func HundredAmongMany() *Field { return newField(317, true) }

// HundredAlone returns HundredAmongMany without its sleepers.
func HundredAlone() *Field { return newField(317, false) }

func newField(side int, sleepers bool) *Field {
	m := &arena.Map{Name: "field", Terrain: must(terrain.New((side+1)*fieldSpacing, (side+1)*fieldSpacing))}
	m.Terrain.Fill(100, terrain.Concrete)
	random, stride := fixed.Rand(1), side*side/FieldMovers
	var slots []int
	// A map has room for a million objects, and one is the spawn.
	for i, next := 0, 0; i < min(side*side, arena.MaxObjects-1); i++ {
		prop := arena.NewObject(arena.Crate+arena.Kind(random.Between(0, 2)), metres((1+i%side)*fieldSpacing, (1+i/side)*fieldSpacing))
		prop.Angle = fixed.Angle(random.Uint64())
		moves := i == next && len(slots) < FieldMovers
		if moves {
			slots = append(slots, len(m.Objects))
			next = len(slots)*stride + int(random.Between(0, int32(stride-1)))
		}
		if moves || sleepers {
			m.Objects = append(m.Objects, prop)
		}
	}
	m.Objects = append(m.Objects, arena.NewObject(arena.Spawn, metres(2, 2)))

	f := &Field{World: rules.NewWorld(must(rules.NewSetup(m, rules.Deathmatch, 1, rules.DefaultTuning())))}
	for _, slot := range slots {
		id, _ := f.World.Bodies.At(slot)
		f.movers = append(f.movers, id)
	}
	return f
}

// Tick steers the movers, and takes a whole step of the rules.
func (f *Field) Tick() {
	for _, id := range f.movers {
		body := f.World.Bodies.Edit(id)
		// A turn every 64 ticks makes a circle under 1 m across, which touches no neighbour.
		body.Vel = fixed.Polar(fixed.Angle(f.World.Tick()<<10)+fixed.Angle(body.Kind)*fixed.QuarterTurn, 2*fixed.Metre)
		body.Spin = int32(fixed.QuarterTurn)
	}
	rules.Step(f.World, &f.frame)
}

func metres(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(x) * fixed.Metre, Y: fixed.Metres(y) * fixed.Metre}
}
