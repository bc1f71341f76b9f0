package art

import "math"

// hash returns a number from 0 to 1 that depends on its arguments alone.
func hash(x, y, seed int) float32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// noise varies smoothly from 0 to 1 over a distance of about 1, and repeats after period, a power of two.
func noise(x, y float32, period, seed int) float32 {
	fx, fy := float32(math.Floor(float64(x))), float32(math.Floor(float64(y)))
	u, v, wrap := x-fx, y-fy, period-1
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	x0, y0, x1, y1 := int(fx)&wrap, int(fy)&wrap, (int(fx)+1)&wrap, (int(fy)+1)&wrap
	above := hash(x0, y0, seed)*(1-u) + hash(x1, y0, seed)*u
	below := hash(x0, y1, seed)*(1-u) + hash(x1, y1, seed)*u
	return above*(1-v) + below*v
}

// clouds is two octaves of noise, for sprites, which needn't repeat.
func clouds(x, y float32, seed int) float32 {
	return 0.65*noise(x, y, 256, seed) + 0.35*noise(x*2.7, y*2.7, 256, seed+1)
}
