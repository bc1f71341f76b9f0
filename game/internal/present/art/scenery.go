package art

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func pillar(c *canvas) {
	c.solid(circle(0, 0, 0.99), slate, 0.2)
	c.solid(circle(0, 0, 0.6), gunmetal, 0.1)
	for i := range 8 {
		c.solid(box(0.42, 0, 0.2, 0.09, 0.02).turned(float32(i)/8), rubber, 0.02)
	}
	c.solid(circle(0, 0, 0.22), steel, 0.16)
	c.weather(circle(0, 0, 1), 4, 0.18)
	c.tube(circle(0, 0, 0.8).outline(0.07), white, 0.22)
}

// boulder cuts facets within the very outline that bodies collide with.
func boulder(c *canvas) {
	const stone rgb = 0x878b9c
	var rim, top []float32
	for i, p := range (arena.Object{Kind: arena.Boulder, Size: fixed.Vec{X: 2 * fixed.Metre, Y: 2 * fixed.Metre}}).Corners() {
		x, y, k := float32(p.X.Float()), float32(p.Y.Float()), 0.38+0.3*hash(i, 0, 5)
		rim, top = append(rim, x, y), append(top, x*k+0.04, y*k-0.08)
	}
	all := polygon(rim...)
	c.solid(all, stone, 0.1)
	for i := 0; i < len(rim); i += 2 {
		j := (i + 2) % len(rim)
		facing := 0.3*(rim[i]+rim[j]) - 0.4*(rim[i+1]+rim[j+1])
		c.wash(polygon(rim[i], rim[i+1], rim[j], rim[j+1], top[j], top[j+1]), stone.times(0.8+0.38*facing), 0.9)
		c.wash(polygon(rim[i], rim[i+1], top[j], top[j+1], top[i], top[i+1]), stone.times(0.9+0.3*facing), 0.9)
	}
	c.fill(polygon(top...), stone.times(1.16))
	c.wash(line(-0.3, -0.3, 0, -0.05, 0.02).plus(line(0, -0.05, 0.06, 0.4, 0.015)).plus(line(0, -0.05, 0.3, -0.14, 0.012)), ink, 0.45)
	c.mist(all, 0x4d7a58, func(x, y float32) float32 { return 0.7 * ease(0.58, 0.75, clouds(x*3, y*3, 11)+0.12*y) })
	c.weather(all, 11, 0.2)
}

// broadleaf heaps clumps of leaves from the rim to the top, where they are brightest.
func broadleaf(c *canvas) {
	const clumps, leaves = 30, 11
	dark, bright := rgb(0x17483f).texel(), rgb(0x5cc08a).texel()
	for i := range clumps {
		height := float32(i) / clumps
		x, y := polar(0.382*float32(i), 0.76*sqrt(1-height))
		c.shadow(circle(x, y, 0.2), 0.12, 0.5)
		for j := range leaves {
			dx, dy := polar(0.382*float32(j)+hash(i, 0, 2), 0.19*sqrt(1-float32(j)/leaves))
			tone := dark.towards(bright, unit(0.1+0.5*height+0.025*float32(j)+1.1*(0.6*dx-0.8*dy)+0.16*hash(i, j, 3)))
			c.each(line(x+dx*0.7, y+dy*0.7, x+dx*1.1+0.01, y+dy*1.1, 0.13), 0, func(k int, _, _, d float32) {
				c.over(k, tone.lit(0.8+0.2*unit(-d*40)), c.cover(d))
			})
		}
	}
	for i := range 14 {
		x, y := polar(hash(i, 0, 8), 0.85*sqrt(hash(i, 1, 8)))
		c.tube(circle(x, y, 0.012), white, 0.06)
	}
}

func conifer(c *canvas) {
	for tier := range 5 {
		r, boughs := 1-0.19*float32(tier), 15-2*tier
		c.shadow(circle(0, 0, r*0.75), r*0.25, 0.6)
		for i := range boughs {
			turn := (float32(i) + 0.4*hash(i, tier, 1) + 0.5*float32(tier)) / float32(boughs)
			x, y := polar(turn, 1)
			reach := r * (0.88 + 0.12*hash(i, tier, 2))
			paint := rgb(0x2a7568).times(0.75 + 0.17*float32(tier) + 0.2*(0.6*x-0.8*y))
			for _, s := range sides() {
				half := polygon(0, 0, reach, 0, reach*0.8, s*0.07, reach*0.82, s*0.11, reach*0.58, s*0.13, reach*0.6, s*0.18)
				c.fill(half.grown(0.004).turned(turn), paint.times(1+0.13*s))
			}
		}
	}
	c.weather(circle(0, 0, 1), 22, 0.22)
}

func palm(c *canvas) {
	const fronds = 12
	for i := range fronds {
		reach, turn := 1-0.022*float32(i), 0.382*float32(i)
		x, y := polar(turn, 1)
		paint := rgb(0x4a9a48).times(0.7 + 0.04*float32(i) + 0.14*(0.6*x-0.8*y))
		for j := range 12 {
			along := float32(j) / 12
			at, bend, span := reach*(0.1+0.82*along), 0.16*along*along, 0.04+0.5*along*(1-along)
			for _, s := range sides() {
				c.fill(polygon(at-0.02, bend, at+0.07, bend, at+0.12, bend+s*span).grown(0.004).turned(turn), paint.times(1+0.16*s))
			}
		}
	}
	for i := range 3 {
		c.solid(circle(0.055, 0, 0.05).turned(float32(i)/3), leather, 0.04)
	}
}

// bush is thick to its very rim, since it hides whoever is in it.
func bush(c *canvas) {
	const leaves = 150
	c.shadow(circle(0, 0, 0.85), 0.25, 0.9)
	for i := range leaves {
		height := float32(i) / leaves
		turn := 0.382*float32(i) + 0.05*hash(i, 0, 75)
		x, y := polar(turn, 0.86*sqrt(1-height))
		leaf := symmetric(0.2, 0, 0.03, 0.075, -0.1, 0).grown(0.015).turned(turn+0.3*(hash(i, 1, 75)-0.5)).moved(x, y)
		c.shadow(leaf, 0.06, 0.35)
		c.fill(leaf, rgb(0x74a83c).times(0.62+0.45*height+0.22*(0.6*x-0.8*y)+0.16*hash(i, 2, 75)))
	}
}

func trunk(c *canvas) {
	c.solid(star(6, 1.3, 0.8), leather.times(0.8), 0.3)
	c.solid(circle(0, 0, 0.95), leather, 0.5)
}

func panel() shape { return box(0, 0, 3, 3, 0) }

func roofPanel(c *canvas) {
	c.fill(panel(), 0x454c63)
	c.weather(panel(), 24, 0.07)
	for i := range 5 {
		y := 0.5 * float32(i-2)
		c.wash(box(0, y, 3, 0.05, 0), ink, 0.3)
		c.wash(box(0, y-0.04, 3, 0.025, 0), steel, 0.2)
	}
	for _, s := range sides() {
		c.wash(box(s, 0, 0.025, 3, 0), ink, 0.25)
	}
}

func wallPanel(c *canvas) {
	c.fill(panel(), gunmetal.times(0.8))
	c.solid(box(0, 0, 1.92, 1.9, 0.04), slate, 0.2)
	for _, s := range sides() {
		c.wash(box(s*0.78, 0, 0.06, 0.9, 0.02), ink, 0.45)
	}
	c.weather(panel(), 5, 0.12)
}

func barrierPanel(c *canvas) {
	c.fill(panel(), rubber)
	c.solid(box(0, 0, 1.95, 1.95, 0.06), 0xa2a7b3, 0.45)
	band := box(0, 0, 1.8, 0.85, 0)
	c.fill(band, rubber)
	for i := range 4 {
		x := 0.56*float32(i) - 1.02
		c.fill(polygon(x, 0.5, x+0.28, 0.5, x+0.56, -0.5, x+0.28, -0.5).within(band), hazard)
	}
	c.weather(panel(), 6, 0.2)
}

// facade is a storey or two of a building's side, with the ground at -Y.
func facade(c *canvas) {
	c.fill(panel(), 0x767f98)
	c.wash(box(0, 0.1, 3, 0.08, 0), ink, 0.4)
	for _, s := range sides() {
		for _, y := range []float32{-0.36, 0.54} {
			c.fill(box(s*0.5, y, 0.7, 0.5, 0), 0x1a2238)
			c.tube(box(s*0.5, y, 0.6, 0.38, 0), white.times(0.7+0.6*s*y), 0.08)
		}
	}
}

func roofUnit(c *canvas, s shape, paint rgb) {
	c.shadow(s.moved(-0.06, 0.08), 0.16, 0.6)
	c.solid(s, paint, 0.12)
}

func roofFan(c *canvas) {
	roofUnit(c, box(0, 0, 1.6, 1.6, 0.1), steel.times(0.85))
	c.solid(circle(0, 0, 0.62), ink, 0.1)
	for i := range 5 {
		c.solid(polygon(0, 0, 0.55, -0.08, 0.46, 0.3).turned(float32(i)/5), slate, 0.05)
	}
	c.solid(circle(0, 0, 0.14), steel, 0.1)
	c.tube(circle(0.64, 0.64, 0.05), white, 0.2)
}

func roofVents(c *canvas) {
	roofUnit(c, line(-0.5, 0.62, 0.75, 0.62, 0.24).plus(line(-0.5, 0.62, -0.5, 0, 0.24)), steel.times(0.8))
	roofUnit(c, box(0, -0.3, 1.7, 0.9, 0.06), slate.times(1.2))
	for i := range 7 {
		c.fill(box(0.2*float32(i-3), -0.3, 0.09, 0.6, 0.03), rubber)
	}
}

func skylight(c *canvas) {
	roofUnit(c, box(0, 0, 1.9, 1.3, 0.05), slate)
	for i := range 6 {
		c.tube(box(0.58*float32(i%3-1), 0.56*float32(i/3)-0.28, 0.48, 0.46, 0.02), white.times(0.4+0.3*hash(i, 0, 6)), 0.2)
	}
}

func solarPanel(c *canvas) {
	roofUnit(c, box(0, 0, 1.8, 1.7, 0.03), steel)
	for i := range 12 {
		c.fill(box(0.42*float32(i%4)-0.63, 0.53*float32(i/4-1), 0.38, 0.49, 0.02), rgb(0x27408a).times(1+0.12*float32(i%4-i/4)))
	}
}

func waterTank(c *canvas) {
	roofUnit(c, circle(0, 0, 0.82), leather.times(1.2))
	c.solid(circle(0, 0, 0.7), slate.times(1.2), 0.6)
	for i := range 4 {
		c.wash(box(0, 0, 1.36, 0.025, 0).turned(float32(i)/8), ink, 0.4)
	}
	c.solid(circle(0, 0, 0.13), steel, 0.1)
}
