package render

import (
	"image"
	"math"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/scene"
)

const (
	// maxTileCells is the most samples that are read along a tile: coarser tiles skip some.
	maxTileCells = 64
	// sampleMargin is the samples beyond a tile's edge that its smoothing needs.
	sampleMargin = 1
)

// tile is a square of ground at a level of detail.
type tile struct{ level, x, y int }

func (t tile) metres() int { return tileMetres << t.level }

// stride is the metres between the samples that are read.
func (t tile) stride() int { return max(t.metres()/maxTileCells, 1) }

func (t tile) samplesASide() int { return t.metres()/t.stride() + 2*sampleMargin + 1 }

func (t tile) box() scene.Box {
	corner, side := vecOfPoint(image.Pt(t.x, t.y).Mul(t.metres())), float64(t.metres())
	return scene.Box{Min: corner, Max: corner.Add(xy(side, side))}
}

// revision changes whenever a sample that the tile reads does.
func (t tile) revision(f *terrain.Field) (sum uint32) {
	reach := (sampleMargin + 1) * t.stride()
	chunks := func(index, size int) (first, last int) {
		chunk := func(sample int) int { return min(max(sample, 0), size-1) / terrain.ChunkSide }
		return chunk(index*t.metres() - reach), chunk((index+1)*t.metres() + reach)
	}
	left, right := chunks(t.x, f.Width())
	top, bottom := chunks(t.y, f.Height())
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			sum = sum*31 + f.Revision(x, y)
		}
	}
	return sum
}

// appendSamples appends four bytes for each sample, as the baking shader reads them.
func (t tile) appendSamples(dst []byte, f *terrain.Field, exaggeration float64) []byte {
	side, stride := t.samplesASide(), t.stride()
	for j := range side {
		for i := range side {
			x, y := t.x*t.metres()+(i-sampleMargin)*stride, t.y*t.metres()+(j-sampleMargin)*stride
			light, steep := relief(f, x, y, stride, exaggeration)
			// Beyond the map's edge, land darkens and water deepens.
			beyond := max(-x, -y, x-f.Width(), y-f.Height(), 0)
			light *= 1 - 0.55*clamp(float64(beyond)/3)
			height := heightCode(f.At(x, y), beyond)
			dst = append(dst, byte(f.Ground(x, y)), byte(255*clamp(light/2)), height, byte(255*clamp(steep/2)))
		}
	}
	return dst
}

// heightCode is 128 at the water's surface. It counts 2 cm a step under water and up the first 32 cm of the shore,
// and 32 cm a step above, which is enough to draw the ledges of a cliff.
func heightCode(h terrain.Centimetres, metresBeyondEdge int) byte {
	if h < 0 {
		return byte(128 + max(int(h)/2-6*metresBeyondEdge, -127))
	}
	// Level ground is kept clear of the ripple of a shoreline.
	return byte(128 + min(max(h/2, 2), 15+max(h/32, 1), 127))
}

// relief returns how brightly the sky lights a sample, 1 for level ground, and its rise as a share of a cliff's.
func relief(f *terrain.Field, x, y, stride int, exaggeration float64) (light, steep float64) {
	rise := func(dx, dy int) float64 {
		return (float64(f.At(x+dx, y+dy)) - float64(f.At(x-dx, y-dy))) / float64(2*stride) / float64(terrain.CliffRise)
	}
	slope := xy(rise(stride, 0), rise(0, stride))
	normal := slope.Scale(-exaggeration)
	facing := (normal.Dot(sunward()) + 1) / math.Sqrt(normal.Dot(normal)+1)
	return 0.5 + 0.5*max(facing, -0.2) + 0.6*max(facing-1, 0), math.Abs(slope.X) + math.Abs(slope.Y)
}
