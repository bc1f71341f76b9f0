package scenes

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/arena"
)

// The size of the yard that the scripted matches are played in, in metres.
const yardWidth, yardHeight = 64, 48

// yard returns a map with a walled yard in its far corner. The yard has every
// kind of object and of ground, hills, a pond and a cliff.
func yard(width, height, props int) *arena.Map {
	m := &arena.Map{Name: "yard", Terrain: must(terrain.New(width, height))}
	left, top := width-yardWidth, height-yardHeight
	for y := range yardHeight {
		for x := range yardWidth {
			m.Terrain.Set(left+x, top+y, yardHeightAt(x, y))
			m.Terrain.SetGround(left+x, top+y, terrain.Ground((x/10+y/12)%int(terrain.GroundCount)))
		}
	}
	add := func(kind arena.Kind, x, y, degrees int) *arena.Object {
		o := arena.NewObject(kind, metres(left+x, top+y))
		o.Angle = fixed.Degrees(degrees)
		m.Objects = append(m.Objects, o)
		return &m.Objects[len(m.Objects)-1]
	}
	add(arena.Wall, 0, yardHeight/2, 0).Size = metres(1, yardHeight)
	add(arena.Wall, yardWidth/2, 0, 0).Size = metres(yardWidth, 1)
	add(arena.Building, 32, 2, 0).Size = metres(8, 4)
	for i, kind := range []arena.Kind{arena.Wall, arena.Pillar, arena.Boulder, arena.Tree, arena.Barrier} {
		add(kind, 14+9*i, 42, 35*i+20)
	}
	for i, kind := range []arena.Kind{arena.Health, arena.Armour, arena.Rifle, arena.Shotgun, arena.Marksman, arena.Grenades} {
		add(kind, 3, 9+6*i, 0)
		add(kind, yardWidth-3, 9+6*i, 0)
	}
	for i := range 8 {
		add(arena.Spawn, 2, 6+5*i, 0).Team = arena.Metropolis
		add(arena.Spawn, yardWidth-2, 6+5*i, 180).Team = arena.Resistance
	}
	for i := range 3 {
		add(arena.Truck, 7, 12+12*i, 0)
		add(arena.Truck, yardWidth-7, 12+12*i, 180)
	}
	add(arena.Core, yardWidth-6, 18, 0)
	add(arena.Extraction, 8, 8, 0)

	// The props fill rows outwards from the middle.
	const columns = 21
	for i := range props {
		row := (i/columns + 1) / 2 * (1 - i/columns%2*2)
		add([]arena.Kind{arena.Barrel, arena.Crate, arena.Barrel, arena.Crate, arena.Block}[i%5], 12+i%columns*2, 22+2*row, 17*i)
	}
	return m
}

func yardHeightAt(x, y int) terrain.Centimetres {
	height := 100 + fixed.Angle(x*2300).Sin().Of(40) + fixed.Angle(y*3100).Cos().Of(30)
	height -= int32(max(0, 200-4*((x-48)*(x-48)+(y-6)*(y-6))))
	if x >= 16 && x < 22 && y < 5 {
		height += 250
	}
	return terrain.Centimetres(height)
}
