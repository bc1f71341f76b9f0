package art

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"hypersomnia/cosmos/terrain"
)

const (
	// GroundDensity is the pixels a metre of the finest ground textures.
	GroundDensity = 48
	// GroundSide is the side in pixels of the finest ground textures, which repeat every 8 m.
	GroundSide = 8 * GroundDensity
	// GroundLevels is the number of sizes of each ground texture, each half the one before.
	GroundLevels = 8
)

// GroundColour returns the mean colour of a kind of ground in white light.
func GroundColour(g terrain.Ground) color.RGBA {
	c := [terrain.GroundCount]rgb{
		terrain.Grass: 0x3f7a55, terrain.Sand: 0xbfa97f, terrain.Dirt: 0x866548, terrain.Rock: 0x6c6f80,
		terrain.Asphalt: 0x404454, terrain.Concrete: 0x6f7588, terrain.Mud: 0x574538,
	}[g%terrain.GroundCount]
	return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255}
}

// Grounds paints the ground's textures into one sheet. A level's textures stand side by side in the order of their
// kinds, and each level lies below the one before. Alpha is not opacity but relief: where two grounds meet, the
// higher shows.
func Grounds() *image.RGBA {
	const count = int(terrain.GroundCount)
	row := image.NewRGBA(image.Rect(0, 0, count*GroundSide, GroundSide))
	var painters sync.WaitGroup
	for g, paint := range [count]func(*swatch){
		terrain.Grass: grass, terrain.Sand: sand, terrain.Dirt: dirt, terrain.Rock: rock,
		terrain.Asphalt: asphalt, terrain.Concrete: concrete, terrain.Mud: mud,
	} {
		painters.Go(func() {
			s, mean := new(swatch), GroundColour(terrain.Ground(g))
			paint(s)
			for i, light := range s {
				// Hollows lean to blue and ridges to yellow, which is richer than plain grey shading.
				warm, cool := light*(0.8+0.2*light)/255, light*(1.15-0.15*light)/255
				t := texel{float32(mean.R) * warm, float32(mean.G) * light / 255, float32(mean.B) * cool, 0.5 + 1.5*(light-1)}
				t.put(row.Pix[row.PixOffset(g*GroundSide+i%GroundSide, i/GroundSide):])
			}
		})
	}
	painters.Wait()
	sheet, top := image.NewRGBA(image.Rect(0, 0, count*GroundSide, 2*GroundSide)), 0
	for range GroundLevels {
		draw.Draw(sheet, row.Rect.Add(image.Pt(0, top)), row, image.Point{}, draw.Src)
		top += row.Rect.Dy()
		row = Halve(row)
	}
	return sheet
}

// swatch is the brightness of each pixel of a repeating texture, around 1.
type swatch [GroundSide * GroundSide]float32

func (s *swatch) at(x, y int) *float32 {
	return &s[(y+GroundSide)%GroundSide*GroundSide+(x+GroundSide)%GroundSide]
}

// patches is noise from -0.5 to 0.5 with the given number of cells, a power of two, across the texture.
func patches(x, y, cells int) float32 {
	k := float32(cells) / GroundSide
	return noise(float32(x)*k, float32(y)*k, cells, cells) - 0.5
}

// cover sets every pixel to its shade plus grain.
func (s *swatch) cover(grain float32, shade func(x, y int) float32) {
	for y := range GroundSide {
		for x := range GroundSide {
			s[y*GroundSide+x] = shade(x, y) + grain*(hash(x, y, 0)-0.5)
		}
	}
}

// scatter calls place with count random pixels, and a further random number for each.
func scatter(count, seed int, place func(x, y int, chance float32)) {
	for i := range count {
		place(int(hash(i, 0, seed)*GroundSide), int(hash(i, 1, seed)*GroundSide), hash(i, 2, seed))
	}
}

func (s *swatch) pebbles(count int, largest float32) {
	scatter(count, count, func(x, y int, chance float32) {
		r := 1 + (largest-1)*chance*chance*chance
		for dy := -int(r) - 2; dy <= int(r)+2; dy++ {
			for dx := -int(r) - 2; dx <= int(r)+2; dx++ {
				u, v, p := float32(dx), float32(dy), s.at(x+dx, y+dy)
				*p *= 1 - 0.3*unit(r+0.5-length(u+1, v-1))
				*p += (1.15 + 0.2*(0.6*u-0.8*v)/r - *p) * unit(r+0.5-length(u, v))
			}
		}
	})
}

func (s *swatch) cracks(count, steps int, depth float32) {
	scatter(count, steps, func(x, y int, heading float32) {
		u, v := float32(x), float32(y)
		for i := range steps {
			dx, dy := polar(heading+0.4*noise(float32(i)/7, float32(x), 256, y), 1)
			u, v = u+dx, v+dy
			*s.at(int(u), int(v)) *= 1 - depth*unit(float32(min(i, steps-i))/12)
		}
	})
}

func grass(s *swatch) {
	s.cover(0.08, func(x, y int) float32 { return 0.93 + 0.14*patches(x, y, 8) + 0.14*patches(x, y, 32) })
	scatter(1500, 1, func(x, y int, chance float32) {
		for blade := range 4 {
			dx, dy := polar(0.62+0.07*float32(blade)+0.1*chance, 1)
			for i := range 4 + int(5*hash(x, y, blade)) {
				u, v := x+blade+int(dx*float32(i)), y+int(dy*float32(i))
				*s.at(u, v+1) *= 0.9
				*s.at(u, v) = 0.92 + 0.045*float32(i) + 0.12*chance
			}
		}
	})
}

func sand(s *swatch) {
	s.cover(0.09, func(x, y int) float32 {
		drift := patches(x, y, 8)
		phase := float32(5*x+19*y)/GroundSide + 1.8*drift + 4
		return 1 + 0.06*drift + 0.16*(abs(phase-float32(int(phase))-0.5)-0.25)
	})
	s.pebbles(50, 2)
}

func dirt(s *swatch) {
	s.cover(0.1, func(x, y int) float32 { return 1 + 0.14*patches(x, y, 16) + 0.12*patches(x, y, 64) })
	s.pebbles(380, 4)
}

// rock is broken into tilted plates: the cells around one random point in each square.
func rock(s *swatch) {
	const cells, side = 6, GroundSide / 6
	var centres [cells + 2][cells + 2][3]float32
	for j := range centres {
		for i := range centres[j] {
			u, v := (i+cells-1)%cells, (j+cells-1)%cells
			centres[j][i] = [3]float32{(float32(i-1) + hash(u, v, 1)) * side, (float32(j-1) + hash(u, v, 2)) * side, hash(u, v, 3) - 0.5}
		}
	}
	s.cover(0.07, func(x, y int) float32 {
		rough := patches(x, y, 32)
		first, second, tone := float32(1e9), float32(1e9), float32(0)
		for _, row := range centres[y/side:][:3] {
			for _, p := range row[x/side:][:3] {
				dx, dy := float32(x)-p[0]+7*rough, float32(y)-p[1]-7*rough
				if d := dx*dx + dy*dy; d < first {
					first, second, tone = d, first, 0.16*p[2]+(0.6*dx-0.8*dy)*0.003
				} else if d < second {
					second = d
				}
			}
		}
		return (1.03 + tone + 0.12*rough) * (0.66 + 0.34*ease(0, 4, sqrt(second)-sqrt(first)))
	})
	s.pebbles(90, 3)
}

func asphalt(s *swatch) {
	s.cover(0.17, func(x, y int) float32 { return 1 + 0.09*patches(x, y, 8) + 0.06*patches(x, y, 64) })
	s.cracks(5, 90, 0.35)
	scatter(700, 4, func(x, y int, chance float32) { *s.at(x, y) += 0.35 * chance })
}

// concrete is laid in slabs of 2 m, with a bevel and a bolt at each corner.
func concrete(s *swatch) {
	const slab = 2 * GroundDensity
	s.cover(0.06, func(x, y int) float32 {
		u, v := x%slab, y%slab
		light := 1 + 0.1*(hash(x/slab, y/slab, 5)-0.5) + 0.08*patches(x, y, 16)
		fromEdgeX, fromEdgeY := min(u, slab+1-u), min(v, slab+1-v)
		switch {
		case u < 2 || v < 2:
			return light * 0.66
		case v == 2 || u == slab-1:
			return light * 1.13
		case fromEdgeX/2 == 4 && fromEdgeY/2 == 4:
			return light * 0.72
		}
		return light * (0.94 + 0.06*unit(float32(min(fromEdgeX, fromEdgeY))/10))
	})
	s.cracks(6, 50, 0.22)
}

func mud(s *swatch) {
	s.cover(0.05, func(x, y int) float32 {
		level := patches(x, y, 8) + 0.5*patches(x, y, 32)
		return 0.82 + 0.22*ease(-0.2, -0.1, level) + 0.2*patches(x, y, 64)*ease(-0.2, 0, level)
	})
	s.pebbles(60, 3)
}
