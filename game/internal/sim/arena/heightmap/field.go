package heightmap

import (
	"errors"
	"fmt"
	"math"

	"hypersomnia/cosmos/terrain"
)

// ErrTooLarge is the refusal of a grid that must be resampled to fit a map.
var ErrTooLarge = errors.New("the file is oversized")

// Scale says how a grid becomes terrain.
type Scale struct {
	// Size is the longer side in metres. With 0, a sample is a metre.
	Size int
	// Centimetres is the height of one level, and Sea the level of height 0.
	Centimetres, Sea float64
}

// Sides returns the width and height of the terrain with that Scale.Size. Terrain tools export 2ⁿ + 1 samples, so one too many is cropped.
func (g *Grid) Sides(size int) (width, height int) {
	longer := max(g.Width, g.Height)
	switch {
	case size > 0:
		return max((g.Width*size+longer/2)/longer, 1), max((g.Height*size+longer/2)/longer, 1)
	case longer == terrain.MaxSide+1:
		return min(g.Width, terrain.MaxSide), min(g.Height, terrain.MaxSide)
	}
	return g.Width, g.Height
}

// Field returns the grid as terrain, whose ground follows from height and steepness.
func (g *Grid) Field(s Scale) (*terrain.Field, error) {
	field, err := terrain.New(g.Sides(s.Size))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	width, height := g.Width, g.Height
	if s.Size == 0 {
		width, height = field.Width(), field.Height()
	}
	columns := taps(width, field.Width())
	for y, row := range taps(height, field.Height()) {
		for x, column := range columns {
			centimetres := math.Round((g.blend(column, row) - s.Sea) * s.Centimetres)
			if centimetres < math.MinInt32 || centimetres > math.MaxInt32 {
				return nil, fmt.Errorf("(%d, %d) would be %.0f cm high, which doesn't fit 32 bits", x, y, centimetres)
			}
			field.Set(x, y, terrain.Centimetres(centimetres))
		}
	}
	for y := range field.Height() {
		for x := range field.Width() {
			field.SetGround(x, y, field.NaturalGround(x, y))
		}
	}
	return field, nil
}

// tap is the samples of the file, along one axis, that make one of the terrain.
type tap struct {
	first   int
	weights []float64
}

// taps returns a tent filter: it interpolates when enlarging, averages when shrinking, and otherwise copies.
func taps(from, to int) []tap {
	ratio := float64(from) / float64(to)
	reach, all := max(ratio, 1), make([]tap, to)
	for i := range all {
		centre, sum, t := (float64(i)+0.5)*ratio-0.5, 0.0, &all[i]
		t.first = max(int(math.Floor(centre-reach))+1, 0)
		for at := t.first; at < from && float64(at) < centre+reach; at++ {
			weight := reach - math.Abs(float64(at)-centre)
			t.weights, sum = append(t.weights, weight), sum+weight
		}
		for n := range t.weights {
			t.weights[n] /= sum
		}
	}
	return all
}

func (g *Grid) blend(column, row tap) (level float64) {
	for y, down := range row.weights {
		samples := g.levels[(row.first+y)*g.Width+column.first:]
		for x, across := range column.weights {
			level += down * across * float64(samples[x])
		}
	}
	return level
}

// Cliffs returns the share of a field that nothing can cross.
func Cliffs(field *terrain.Field) float64 {
	cliffs := 0
	for y := range field.Height() {
		for x := range field.Width() {
			if field.Rise(x, y) > terrain.CliffRise {
				cliffs++
			}
		}
	}
	return float64(cliffs) / float64(field.Width()*field.Height())
}
