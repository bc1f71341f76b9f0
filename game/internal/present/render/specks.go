package render

import (
	"slices"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// speckPixels is the size on screen below which an object's sprite says no more than a dot of its colour.
const speckPixels = 3

// drawSpecks draws the tiniest scenery as one small triangle each, and drops it from the objects in view. A whole
// large map has tens of thousands.
func (p *Pane) drawSpecks() {
	if p.camera.Zoom >= 1 {
		return
	}
	src := vecOfPoint(p.sprites[art.Solid].Body.Origin).Scale(p.texel)
	p.objects = slices.DeleteFunc(p.objects, func(o *arena.Object) bool {
		pixels := max(o.Size.X, o.Size.Y).Float() * p.camera.Zoom
		if o.Kind.Role() > arena.Lamp || pixels > speckPixels {
			return false
		}
		pos := scene.VecOf(o.Pos)
		at, light, r, colour := p.camera.ToScreen(pos), p.inLightMap(pos), max(pixels, 1.3), speckColour(o)
		for _, corner := range [3]vec{xy(0, -r), xy(r, r/2), xy(-r, r/2)} {
			p.add(at.Add(corner), src, colour, [4]float32{float32(light.X), float32(light.Y), 0.3})
		}
		p.fan(3)
		return true
	})
}

func speckColour(o *arena.Object) tint {
	switch {
	case o.Kind == arena.Light:
		return hueOf(o.Colour).light(0.3)
	case o.Kind.Pushable():
		return hue(0xc89050).paint(0.8)
	case o.Colour != [3]uint8{}:
		return hueOf(o.Colour).paint(1)
	}
	return paintOf(o).paint(0.7)
}
