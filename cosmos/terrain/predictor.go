package terrain

import (
	"image"
	"math"
)

// A height is predicted as its western neighbour plus a weighted sum of how
// ten more neighbours differ from that one. Each chunk has its own weights.
//
//	4  8  5  6
//	7  1  0  2  9
//	3  W  ?

const (
	neighbourCount = 10
	// weightBits is the number of fraction bits in a weight.
	weightBits = 6
)

type weights [neighbourCount]int32

// planar predicts that a sample lies in the plane of the three before it.
func planar() *weights { return &weights{1 << weightBits, -1 << weightBits} }

func weightsFrom(data []byte) *weights {
	var w weights
	for i := range w {
		w[i] = int32(int8(data[i]))
	}
	return &w
}

func (w *weights) appendTo(dst []byte) []byte {
	for _, weight := range w {
		dst = append(dst, byte(weight))
	}
	return dst
}

// neighbours fills around with the neighbours of (x, y) less the western one,
// which it returns. Along the field's edges, where some are missing, they all
// count as equal to the one sample before.
func (f *Field) neighbours(x, y int, around *[neighbourCount]int32) int32 {
	i := y*f.width + x
	if y < 2 || x < 2 || x+2 >= f.width {
		*around = [neighbourCount]int32{}
		switch {
		case x > 0 && y > 0:
			return int32(f.heights[i-1] + f.heights[i-f.width] - f.heights[i-f.width-1])
		case x > 0:
			return int32(f.heights[i-1])
		case y > 0:
			return int32(f.heights[i-f.width])
		}
		return 0
	}
	up, upper := f.heights[i-f.width-2:][:5], f.heights[i-2*f.width-2:][:4]
	west := f.heights[i-1]
	around[0], around[1], around[2] = int32(up[2]-west), int32(up[1]-west), int32(up[3]-west)
	around[3], around[4] = int32(f.heights[i-2]-west), int32(upper[0]-west)
	around[5], around[6] = int32(upper[2]-west), int32(upper[3]-west)
	around[7], around[8], around[9] = int32(up[0]-west), int32(upper[1]-west), int32(up[4]-west)
	return int32(west)
}

// guess is a prediction rounded to a whole height, and what rounding took
// from it, in 1/64 cm. Sums wrap around, alike in encoder and decoder.
type guess struct{ height, fraction int32 }

func (f *Field) predict(x, y int, w *weights) guess {
	var a [neighbourCount]int32
	base := f.neighbours(x, y, &a)
	sum := a[0]*w[0] + a[1]*w[1] + a[2]*w[2] + a[3]*w[3] + a[4]*w[4] +
		a[5]*w[5] + a[6]*w[6] + a[7]*w[7] + a[8]*w[8] + a[9]*w[9]
	whole := (sum + 1<<(weightBits-1)) >> weightBits
	return guess{base + whole, sum - whole<<weightBits}
}

// miss numbers the heights by their distance from the guess: 0 for the guess
// itself, then alternately to either side, the likelier side first.
func (g guess) miss(height Centimetres) uint32 {
	d := int32(height) - g.height
	if g.fraction > 0 {
		d = -d
	}
	return uint32(d<<1 ^ d>>31)
}

// resolve is the inverse of miss.
func (g guess) resolve(miss uint32) Centimetres {
	d := int32(miss>>1) ^ -int32(miss&1)
	if g.fraction > 0 {
		d = -d
	}
	return Centimetres(g.height + d)
}

// fit returns the weights that predict a chunk best, by least squares. Samples
// that the plane misses by far count for less, so that a cliff doesn't spoil
// the plain around it.
func (f *Field) fit(chunk image.Rectangle) *weights {
	const n = neighbourCount
	var normal [n][n + 1]float64
	var around [n]int32
	var row [n + 1]float64
	for y := chunk.Min.Y; y < chunk.Max.Y; y++ {
		for x := chunk.Min.X + y&1; x < chunk.Max.X; x += 2 {
			base := f.neighbours(x, y, &around)
			for i, a := range around {
				row[i] = float64(a)
			}
			row[n] = float64(int32(f.heights[y*f.width+x]) - base)
			trust := 1 / (2 + math.Abs(row[n]-row[0]+row[1]))
			for i := range n {
				scaled := row[i] * trust
				for j := i; j <= n; j++ {
					// The conversion forbids a fused multiply-add, which would make files differ between CPUs.
					normal[i][j] += float64(scaled * row[j])
				}
			}
		}
	}
	return solve(&normal)
}

// solve eliminates the upper triangle of the normal equations. Each weight is
// rounded before the next is found, so later ones make up for the rounding.
func solve(normal *[neighbourCount][neighbourCount + 1]float64) *weights {
	const n, unit = neighbourCount, 1 << weightBits
	for i := range n {
		normal[i][i]++ // keeps a flat chunk solvable
	}
	for i := range n {
		normal[i][i] = max(normal[i][i], 1)
		for j := i + 1; j < n; j++ {
			factor := normal[i][j] / normal[i][i]
			for k := j; k <= n; k++ {
				normal[j][k] -= float64(factor * normal[i][k])
			}
		}
	}
	var w weights
	for i := n - 1; i >= 0; i-- {
		rest := float64(normal[i][n] * unit)
		for j := i + 1; j < n; j++ {
			rest -= float64(normal[i][j] * float64(w[j]))
		}
		if weight := math.Round(rest / normal[i][i]); !math.IsNaN(weight) {
			w[i] = int32(min(max(weight, math.MinInt8), math.MaxInt8))
		}
	}
	return &w
}
