package terrain

import (
	"math"

	"hypersomnia/cosmos/fixed"
)

// CliffRise is the most that the corners of a cell can differ without making it a cliff.
const CliffRise Centimetres = 100

// metreBits is the number of fraction bits in fixed.Metres.
const metreBits = 10

// Sample describes the terrain at a point. A cell is the square metre between four samples.
type Sample struct {
	// Height is interpolated between the corners of the point's cell.
	Height Centimetres
	// SlopeX and SlopeY are the cell's rise along each axis, in centimetres a metre.
	SlopeX, SlopeY int32
	// Ground is that of the nearest sample.
	Ground Ground
	// Cliff says that the cell's corners differ by more than CliffRise.
	Cliff bool
}

// Sample returns the terrain at p. Outside the field the edge goes on for ever.
func (f *Field) Sample(p fixed.Vec) Sample {
	const metre = int64(fixed.Metre)
	x, y := int(p.X>>metreBits), int(p.Y>>metreBits)
	u, v := int64(p.X)&(metre-1), int64(p.Y)&(metre-1)
	nw, ne, sw, se := int64(f.At(x, y)), int64(f.At(x+1, y)), int64(f.At(x, y+1)), int64(f.At(x+1, y+1))
	north, south := nw*(metre-u)+ne*u, sw*(metre-u)+se*u
	return Sample{
		Height: Centimetres((north*(metre-v) + south*v + metre*metre/2) >> (2 * metreBits)),
		SlopeX: saturate((ne + se - nw - sw) / 2),
		SlopeY: saturate((sw + se - nw - ne) / 2),
		Ground: f.Ground(x+int(u>>(metreBits-1)), y+int(v>>(metreBits-1))),
		Cliff:  max(nw, ne, sw, se)-min(nw, ne, sw, se) > int64(CliffRise),
	}
}

// Rise returns how far the corners of the cell right of and below sample (x, y) differ.
func (f *Field) Rise(x, y int) Centimetres {
	nw, ne, sw, se := f.At(x, y), f.At(x+1, y), f.At(x, y+1), f.At(x+1, y+1)
	return Centimetres(saturate(int64(max(nw, ne, sw, se)) - int64(min(nw, ne, sw, se))))
}

func saturate(n int64) int32 { return int32(min(max(n, -math.MaxInt32), math.MaxInt32)) }
