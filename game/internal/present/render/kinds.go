package render

import (
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// look is what drawing, shadows and charts share of a kind of scenery.
type look struct {
	// height is in metres, for how far it leans and how long its shadow is.
	height float64
	// paint is the colour of a Painted kind that has none of its own, and that of any kind from far away.
	paint hue
}

var looks = [arena.KindCount]look{
	arena.Wall: {1.7, 0x8e9cc0}, arena.Building: {5, 0x6c7694}, arena.Pillar: {2.2, 0x8e9cc0}, arena.Boulder: {0.9, 0x878b9c},
	arena.Tree: {3.4, 0x2c7058}, arena.Palm: {3.4, 0x4a9a48}, arena.Bush: {0.7, 0x5c8c38},
	arena.Container: {1.9, 0xc05838}, arena.Wreck: {0.8, 0x7890a8}, arena.Silo: {4, 0xd8dce0}, arena.Generator: {1.2, 0xc8a040},
	arena.Barrier: {0.6, 0xa2a7b3}, arena.Fence: {1.7, 0xb8c0d0}, arena.Sandbags: {0.6, 0xb59a6c},
	arena.Bench: {0.4, 0xa9743f}, arena.Planter: {0.5, 0x5a9a48}, arena.Table: {0.5, 0xe8d8c0},
	arena.Door: {1.5, 0xc8823c}, arena.Glass: {1.5, 0x9adcf0}, arena.Roof: {1.9, 0xc86848},

	arena.Planks: {paint: 0xa9743f}, arena.Tiles: {paint: 0xd8e0e4}, arena.Texture: {paint: 0x909090}, arena.Picture: {paint: 0x909090},
	arena.RoadLine: {paint: 0xe8d48a}, arena.Crossing: {paint: white}, arena.Arrow: {paint: white}, arena.Stripes: {paint: 0xf5c233},
	arena.Manhole: {paint: 0x414859}, arena.Helipad: {paint: 0xffe070}, arena.Puddle: {paint: 0x506488},
	arena.Rubble: {paint: 0x8a8890}, arena.Flowers: {paint: 0xffb0d8},
}

func heightOf(o *arena.Object) float64 {
	if o.Kind == arena.Building && isContainer(o) {
		return looks[arena.Wall].height
	}
	return looks[o.Kind].height
}

func paintOf(o *arena.Object) hue {
	if own := hueOf(o.Colour); own != black && o.Kind.Is(arena.Painted) {
		return own
	}
	return looks[o.Kind].paint
}

func trimOf(o *arena.Object) hue {
	if o.Kind.Is(arena.Trimmed) {
		return hueOf(o.Colour)
	}
	return black
}

// pass draws all of a kind that are in view.
type pass struct {
	kind arena.Kind
	draw func(*Pane, *arena.Object)
}

func (p *Pane) run(passes ...pass) {
	for _, pass := range passes {
		for _, o := range p.byKind[pass.kind] {
			pass.draw(p, o)
		}
	}
}

// drawGround draws all that people walk on or reach over, from the lowest up.
func (p *Pane) drawGround(m *arena.Map) {
	p.drawSpecks()
	for kind := range p.byKind {
		p.byKind[kind] = p.byKind[kind][:0]
	}
	for _, o := range p.objects {
		p.byKind[o.Kind] = append(p.byKind[o.Kind], o)
	}
	if m.Terrain != nil {
		p.drawLitter(m.Terrain)
		p.drawEdge(m)
	}
	p.drawImages(m, arena.Texture)
	p.run(pass{arena.Planks, (*Pane).drawFloor}, pass{arena.Tiles, (*Pane).drawFloor})
	for _, o := range p.objects {
		if o.Kind.Role() == arena.Decal {
			p.drawDecal(o)
		}
	}
	p.drawImages(m, arena.Picture)
	p.drawSunShadows()
	p.drawFootings()
}

// drawLow comes before people are drawn, so that their guns reach over.
func (p *Pane) drawLow() {
	p.run(pass{arena.Barrier, (*Pane).drawBarrier}, pass{arena.Sandbags, (*Pane).drawSandbags}, pass{arena.Planter, (*Pane).drawPlanter},
		pass{arena.Bench, (*Pane).drawFurniture}, pass{arena.Table, (*Pane).drawFurniture}, pass{arena.Fence, (*Pane).drawFence})
}

// drawScenery draws what stands, from the lowest to the highest. All sides of a kind come before its tops, so that
// objects which overlap merge.
func (p *Pane) drawScenery(people []scene.Person) {
	crown := func(p *Pane, o *arena.Object) { p.drawCrown(o, people) }
	p.run(
		pass{arena.Bush, crown}, pass{arena.Boulder, (*Pane).drawBoulder}, pass{arena.Tree, (*Pane).drawTrunk}, pass{arena.Palm, (*Pane).drawTrunk},
		pass{arena.Wreck, (*Pane).drawFurniture}, pass{arena.Generator, (*Pane).drawGenerator},
		pass{arena.Glass, (*Pane).drawGlass}, pass{arena.Door, (*Pane).drawDoor},
		pass{arena.Building, (*Pane).drawSides}, pass{arena.Container, (*Pane).drawSides}, pass{arena.Wall, (*Pane).drawSides},
		pass{arena.Wall, (*Pane).drawWallTop}, pass{arena.Container, (*Pane).drawContainerTop}, pass{arena.Pillar, (*Pane).drawPillar},
		pass{arena.Roof, func(p *Pane, o *arena.Object) { p.drawHouseRoof(o, people) }},
		pass{arena.Silo, (*Pane).drawPillar}, pass{arena.Building, (*Pane).drawRoof}, pass{arena.Tree, crown}, pass{arena.Palm, crown},
	)
}
