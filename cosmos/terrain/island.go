package terrain

import "hypersomnia/cosmos/fixed"

const (
	seaFloor    Centimetres = -320
	beachTop    Centimetres = 55
	rockRise    Centimetres = 62
	screeRise   Centimetres = 40
	mesaHeight              = 380
	hillsHeight             = 420

	// An island wider than plainSide has highlands and lakes too.
	plainSide             = 320
	highlands             = 1500
	lakeFloor Centimetres = -120
)

// Island returns a square of sea with an island in it: beaches, rolling hills,
// ponds, and mesas whose cliffs give way to ramps here and there. A large one
// has highlands and lakes too. The same seed and side give the same field on every CPU.
func Island(seed uint64, side int) (*Field, error) {
	f, err := New(side, side)
	if err != nil {
		return nil, err
	}
	r := fixed.Rand(seed)
	shape := island{side, Noise(r.Uint64()), Noise(r.Uint64()), Noise(r.Uint64()), Noise(r.Uint64()), Noise(r.Uint64())}
	for y := range side {
		for x := range side {
			f.heights[y*side+x] = shape.height(x, y)
		}
	}
	for y := range side {
		for x := range side {
			f.grounds[y*side+x] = f.NaturalGround(x, y)
		}
	}
	return f, nil
}

type island struct {
	side                                int
	coast, hills, mesas, ramps, regions Noise
}

func (s island) height(x, y int) Centimetres {
	side := int64(s.side)
	dx, dy := (2*int64(x)-side)*unit/2, (2*int64(y)-side)*unit/2*11/10
	// inland is about the distance from the sea, in metres.
	inland := side*unit*42/100 - fixed.Sqrt(dx*dx+dy*dy)
	if inland < -side*unit/8-40*unit {
		return seaFloor
	}
	inland += int64(s.coast.At(x, y, max(s.side/4, 1), 3))*side/16 + int64(s.coast.At(x, y, 23, 2))*min(side/64, 3)
	// The sea is at its deepest all along the field's edge, which goes on for ever.
	margin := min(side/24+2, 16)
	fromEdge := (int64(min(x, y, s.side-1-x, s.side-1-y)) - margin) * unit
	if inland = min(inland, fromEdge); inland < 0 {
		return Centimetres(mix(0, int64(seaFloor), max(2*ease(unit/2-inland/80)-unit, ease(-fromEdge/margin))))
	}
	shore := min(inland*7, 110*unit)
	hills := (int64(s.hills.At(x, y, 85, 4)) + unit*45/100) * hillsHeight
	if hills < 0 {
		hills /= 2 // ponds stay shallow
	}
	height := shore + hills*ease((inland-5*unit)/45)>>16
	if relief := min(2*(side-plainSide), highlands); relief > 0 {
		broad := int64(s.regions.At(x, y, 420, 2)) * relief * ease(inland/160) >> 16
		height = max(height+max(broad, broad/2), int64(lakeFloor)*unit+(height+broad)/16)
	}
	if over := int64(s.mesas.At(x, y, 70, 3)) - unit/5; over > 0 {
		// The edge is a step where run is small, and a ramp where it is large.
		run := unit/22 + ease(int64(s.ramps.At(x, y, 40, 1))*3)*2/5
		height += mesaHeight * ease(over*unit/run) * ease(inland/14) >> 16
	}
	return Centimetres(height >> 16)
}

// NaturalGround returns the ground that suits a sample's height and steepness:
// sand by the water, rock and dirt on slopes, and grass elsewhere.
func (f *Field) NaturalGround(x, y int) Ground {
	switch height, rise := f.At(x, y), max(f.Rise(x, y), f.Rise(x-1, y-1)); {
	case rise > rockRise:
		return Rock
	case height < beachTop:
		return Sand
	case rise > screeRise:
		return Dirt
	default:
		return Grass
	}
}
