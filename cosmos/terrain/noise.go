package terrain

import "hypersomnia/cosmos/fixed"

// unit is 1 in the noise's arithmetic.
const unit = int64(fixed.One)

// Noise is smooth, seeded gradient noise. Convert a seed to make one.
type Noise uint64

// At returns the noise at a sample: about -1 to 1, with features wavelength
// metres apart. Each further octave adds detail of half the size and height.
func (n Noise) At(x, y, wavelength, octaves int) fixed.Ratio {
	u, v := int64(x)*unit/int64(wavelength), int64(y)*unit/int64(wavelength)
	var sum int64
	for octave := range octaves {
		// Turning each octave by a 3-4-5 triangle hides the lattice.
		u, v = (4*u+3*v)/5+unit/3, (4*v-3*u)/5+unit/7
		sum += (n+Noise(octave)<<32).lattice(u<<octave, v<<octave) >> octave
	}
	return fixed.Ratio(sum)
}

func (n Noise) lattice(u, v int64) int64 {
	x, y := u>>16, v>>16
	u, v = u&(unit-1), v&(unit-1)
	across, down := ease(u), ease(v)
	north := mix(n.slope(x, y, u, v), n.slope(x+1, y, u-unit, v), across)
	south := mix(n.slope(x, y+1, u, v-unit), n.slope(x+1, y+1, u-unit, v-unit), across)
	return mix(north, south, down)
}

// slope returns the height at offset (u, v) of a random plane through lattice point (x, y).
func (n Noise) slope(x, y, u, v int64) int64 {
	r := fixed.Rand(uint64(n) ^ uint64(x)*0xd6e8feb86659fd93 ^ uint64(y)*0xa0761d6478bd642f)
	random := r.Uint64()
	return (int64(int8(random))*u + int64(int8(random>>8))*v) / 80
}

func mix(a, b, t int64) int64 { return a + (b-a)*t>>16 }

// ease clamps t to 0..1 and rounds off both ends.
func ease(t int64) int64 {
	t = min(max(t, 0), unit)
	return t * t >> 16 * (3*unit - 2*t) >> 16
}
