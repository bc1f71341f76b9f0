package render

import (
	"image"
	"math"

	"hypersomnia/game/internal/present/scene"

	"github.com/hajimehoshi/ebiten/v2"
)

// Quality trades looks for speed. The zero value is the best. It never changes what can be seen:
// the same triangles are drawn, and sight is traced into a map of the same size, at every quality.
type Quality struct {
	// Scale, if between 0 and 1, draws the world that much smaller and stretches it. Lettering stays sharp.
	Scale float64
	// LowLighting adds the lamps up in a smaller map, which blurs their shadows, reads light without smoothing,
	// and leaves the glints off water.
	LowLighting bool
}

// lowLightScale is the scale of that smaller map, against the light map.
const lowLightScale = 0.25

func (q Quality) scale() float64 {
	if q.Scale > 0 && q.Scale < 1 {
		return q.Scale
	}
	return 1
}

// litShader is a shader that reads the light map, compiled for either kind of lighting.
type litShader struct{ high, low *ebiten.Shader }

func compileLit(name string) (s litShader, err error) {
	if s.high, err = compile("common", "high", name); err == nil {
		s.low, err = compile("common", "low", name)
	}
	return s, err
}

func (s litShader) at(q Quality) *ebiten.Shader {
	if q.LowLighting {
		return s.low
	}
	return s.high
}

// resized returns a texture of some size, which is the old one if that fits.
func resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil {
		if old.Bounds().Size() == size {
			return old
		}
		old.Deallocate()
	}
	return newTexture(size)
}

func scaledUp(size image.Point, scale float64) image.Point {
	return image.Pt(int(math.Ceil(float64(size.X)*scale)), int(math.Ceil(float64(size.Y)*scale)))
}

// shrink moves a mesh from a rectangle with some corner into a smaller image of it.
func (m *mesh) shrink(corner image.Point, scale float64) {
	for i := range m.vertices {
		v := &m.vertices[i]
		v.DstX, v.DstY = (v.DstX-float32(corner.X))*float32(scale), (v.DstY-float32(corner.Y))*float32(scale)
	}
}

// stretch covers a rectangle of dst with src, which is a smaller image of it.
func (v *View) stretch(dst *ebiten.Image, to image.Rectangle, src *ebiten.Image, scale float64, stats *Stats) {
	var m mesh
	for _, corner := range cornersOf(scene.Box{Max: vecOfPoint(to.Size())}) {
		m.add(corner.Add(vecOfPoint(to.Min)), corner.Scale(scale), tint{}, [4]float32{})
	}
	m.fan(4)
	shader := v.smooth
	if scale == 0.5 {
		shader = v.double
	}
	m.draw(dst, shader, &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{src}}, stats)
}
