package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

const previewPixels = 96

// Preview returns a square picture of a kind of object, on nothing.
func (v *View) Preview(kind arena.Kind) *ebiten.Image {
	if v.previews[kind] != nil {
		return v.previews[kind]
	}
	o := arena.NewObject(kind, fixed.Vec{})
	span := max(max(o.Size.X, o.Size.Y).Float()*1.15, 1.8)
	switch kind {
	case arena.Wall:
		o.Size.X, o.Colour, span = 4*fixed.Metre, [3]uint8{40, 214, 255}, 4.6
	case arena.Building:
		o.Colour = [3]uint8{255, 90, 208}
	case arena.Pillar:
		o.Colour = [3]uint8{40, 214, 255}
	case arena.Fence, arena.RoadLine:
		o.Size.X, span = 6*fixed.Metre, 4.6
	case arena.Light:
		span = 2.4
	default:
	}
	img, p := ebiten.NewImage(previewPixels, previewPixels), v.NewPane()
	p.begin(Camera{Zoom: previewPixels / span, Rect: image.Rect(0, 0, previewPixels, previewPixels)}, Options{}, arena.Day, 0)
	p.objects = []*arena.Object{&o}
	p.sky.shadows = 0
	p.drawGround(new(arena.Map))
	p.drawPlacements(new(arena.Map))
	p.drawScenery(nil)
	p.drawLightMarkers()
	p.lightMesh.reset()
	p.renderLight(new(Stats))
	p.renderSprites(img, new(Stats))
	v.previews[kind] = img
	return img
}
