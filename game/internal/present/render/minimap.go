package render

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// Minimap returns a new chart of a whole map's ground and scenery, with the given pixels along its longer side.
func Minimap(m *arena.Map, pixels int) *ebiten.Image {
	return ebiten.NewImageFromImage(chart(m, pixels))
}

func chart(m *arena.Map, pixels int) *image.RGBA {
	f := m.Terrain
	scale := float64(min(max(pixels, 1), 2048)) / float64(max(f.Width(), f.Height()))
	img := image.NewRGBA(image.Rect(0, 0, max(int(math.Round(float64(f.Width())*scale)), 1), max(int(math.Round(float64(f.Height())*scale)), 1)))
	for row := range img.Rect.Dy() {
		for column := range img.Rect.Dx() {
			x, y := int((float64(column)+0.5)/scale+0.5), int((float64(row)+0.5)/scale+0.5)
			light, _ := relief(f, x, y, max(int(1/scale), 1), 3)
			c := hueOfRGBA(art.GroundColour(f.Ground(x, y))).shade(0.36 * light).plus(hue(0x060a1c).light(1))
			if height := f.At(x, y); height < 0 {
				c = hue(0x081630).shade(1).plus(hue(0x0c3c48).light(clamp(1 + float64(height)/200)))
			}
			img.SetRGBA(column, row, c.rgba())
		}
	}
	for i := range m.Objects {
		if o := &m.Objects[i]; o.Kind.Scenery() && o.Kind.Role() < arena.Overhead {
			chartObject(img, o, scale)
		}
	}
	return img
}

func chartObject(img *image.RGBA, o *arena.Object, scale float64) {
	fill, rim := hue(0x8e9cc0), hue(0x8e9cc0)
	switch role := o.Kind.Role(); {
	case o.Kind == arena.Building || o.Kind == arena.Container || o.Kind == arena.Silo:
		fill = 0x2c3554
	case o.Kind.Is(arena.Trunked) || role == arena.Foliage:
		fill, rim = 0x1c4c44, 0x1c4c44
	case role == arena.Opening:
		fill, rim = paintOf(o), paintOf(o)
	case role == arena.Low || o.Kind == arena.Boulder:
		fill, rim = 0x565e78, 0x565e78
	}
	bounds, box := boundsOf(o), boxOf(o)
	area := image.Rect(int(bounds.Min.X*scale), int(bounds.Min.Y*scale), int(bounds.Max.X*scale)+1, int(bounds.Max.Y*scale)+1).Intersect(img.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			offset := xy(float64(x)+0.5, float64(y)+0.5).Scale(1 / scale).Sub(box.pos)
			outside := offset.Len() - (box.x.Len()+box.y.Len())/2
			if o.Kind.Form() == arena.Boxy {
				beyond := func(axis scene.Vec) float64 { return math.Abs(offset.Dot(axis.Unit())) - axis.Len() }
				outside = max(beyond(box.x), beyond(box.y))
			}
			cover, paint := clamp(0.7-outside*scale), rim
			if outside*scale < -1.2 {
				paint = fill
			}
			img.SetRGBA(x, y, hueOfRGBA(img.RGBAAt(x, y)).paint(1-cover).plus(paint.paint(cover)).rgba())
		}
	}
}

func (t tint) rgba() color.RGBA {
	level := func(v float32) uint8 { return uint8(255*clamp(float64(v)) + 0.5) }
	return color.RGBA{level(t.r), level(t.g), level(t.b), level(t.a)}
}
