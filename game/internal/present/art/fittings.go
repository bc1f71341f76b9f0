package art

// What a map's maker can paint is pale grey here, and takes its colour as it is drawn.
const primer rgb = 0xdcdcdc

func silo(c *canvas) {
	c.solid(circle(0, 0, 0.99), primer.times(0.7), 0.06)
	c.solid(circle(0, 0, 0.92), primer, 0.8)
	for i := range 6 {
		c.wash(box(0, 0, 1.84, 0.014, 0).turned(float32(i)/12), ink, 0.3)
	}
	c.mist(circle(0, 0, 0.99), leather, func(x, y float32) float32 { return 0.5 * ease(0.55, 0.85, clouds(x*4, y*4, 61)*(0.6+0.5*length(x, y))) })
	c.solid(box(0.55, 0, 0.85, 0.17, 0.01), gunmetal, 0.02)
	for i := range 9 {
		c.fill(box(0.22+0.09*float32(i), 0, 0.025, 0.14, 0), steel)
	}
	c.solid(circle(0, 0, 0.19), steel, 0.1)
	c.solid(circle(0, 0, 0.09).outline(0.03), gunmetal, 0.02)
}

func carWreck(c *canvas) {
	hull := box(0, 0, 4.16, 1.84, 0.4).minus(circle(2.2, -0.95, 0.45))
	c.solid(hull, primer.times(0.85), 0.25)
	c.solid(symmetric(0.95, 0.62, 0.6, 0.78, -1.2, 0.76, -1.55, 0.58), ink, 0.05)
	c.wash(polygon(0.92, -0.6, 0.5, -0.66, 0.55, -0.1, 0.72, -0.3, 0.92, 0.05), 0x7fb0c8, 0.6)
	c.solid(box(-0.36, 0, 1.5, 1.26, 0.14), primer, 0.2)
	c.solid(box(1.5, 0.05, 0.8, 1.2, 0.1), rubber, 0.08)
	c.solid(box(1.5, 0.1, 0.45, 0.6, 0.04), slate, 0.08)
	c.solid(polygon(1.05, -0.72, 1.85, -0.5, 1.6, 0, 1.05, -0.1), primer, 0.1)
	c.mist(hull, 0x7a4426, func(x, y float32) float32 { return 0.85 * ease(0.48, 0.68, clouds(x*2.2, y*2.2, 63)) })
	c.mist(hull, ink, func(x, y float32) float32 { return 0.7 * ease(0.5, 0.85, clouds(x*1.3, y*1.3, 65)+0.08*x) })
}

func generator(c *canvas) {
	c.solid(box(0, 0, 2.38, 1.48, 0.05), gunmetal, 0.06)
	c.solid(box(0, 0, 2.16, 1.26, 0.1), 0xc8a040, 0.14)
	c.solid(circle(-0.52, 0, 0.45), ink, 0.06)
	for i := range 5 {
		c.solid(polygon(0, 0, 0.4, -0.06, 0.33, 0.22).turned(float32(i)/5).moved(-0.52, 0), slate, 0.04)
		c.fill(box(0.16+0.13*float32(i), -0.2, 0.06, 0.56, 0.02), rubber)
	}
	c.solid(circle(0.86, 0.36, 0.13).outline(0.07), steel, 0.03)
	c.weather(box(0, 0, 2.4, 1.5, 0), 6, 0.22)
	c.tube(box(0.38, 0.38, 0.5, 0.1, 0.03), white, 0.15)
}

func bench(c *canvas) {
	for _, s := range sides() {
		c.solid(box(s*0.72, 0, 0.1, 0.62, 0.03), gunmetal, 0.03)
	}
	for i := range 4 {
		c.solid(box(0, 0.145*float32(i)-0.22, 1.8, 0.115, 0.02), timber.times(1.35-0.35*unit(float32(i))), 0.03)
	}
	c.weather(box(0, 0, 1.8, 0.6, 0), 8, 0.16)
}

func table(c *canvas) {
	c.solid(circle(0, 0, 0.59), primer, 0.06)
	c.wash(circle(0, 0, 0.48).outline(0.025), ink, 0.25)
	for _, s := range sides() {
		c.solid(circle(s*0.27, s*0.1, 0.14), white, 0.05)
		c.solid(circle(s*0.06, -s*0.28, 0.055), slate, 0.03)
	}
}

func chimney(c *canvas) {
	roofUnit(c, box(0, 0, 0.9, 0.9, 0.03), 0x9a8078)
	c.solid(circle(0, 0, 0.24), ink, 0.05)
}

func containerPanel(c *canvas) {
	c.fill(panel(), primer.times(0.86))
	for i := range 7 {
		x := 0.4 * float32(i-3)
		c.fill(box(x, 0, 0.17, 1.64, 0.03), primer)
		c.wash(box(x-0.11, 0, 0.05, 1.64, 0), ink, 0.35)
	}
	for _, s := range sides() {
		c.solid(box(0, s*0.94, 3, 0.16, 0), primer.times(0.7), 0.05)
	}
	c.weather(panel(), 5, 0.14)
}

// fencePanel is wire mesh seen from the side, with the ground at -Y.
func fencePanel(c *canvas) {
	for i := range 13 {
		x := float32(i-8) / 3
		c.wash(line(x, -1, x+4.0/3, 1, 0.04).plus(line(x, 1, x+4.0/3, -1, 0.04)), ceramic, 0.75)
	}
}

func sandbagPanel(c *canvas) {
	bag := func(x, y, tone float32) {
		s := box(x, y, 1.92, 0.94, 0.36)
		c.shadow(s, 0.2, 0.5)
		c.solid(s, khaki.times(tone), 0.4)
		c.wash(box(x+0.72, y, 0.05, 0.6, 0.02), ink, 0.3)
	}
	for _, s := range sides() {
		bag(s, -0.5, 0.9)
		bag(s, 0.5, 0.82)
	}
	bag(0, 0, 1.12)
	c.weather(panel(), 14, 0.14)
}

// doorPanel is one leaf of a sliding door, which meets the other at +X.
func doorPanel(c *canvas) {
	c.fill(panel(), ink)
	c.solid(box(0, 0, 1.96, 1.8, 0.05), 0xc8823c, 0.35)
	c.fill(box(-0.2, 0, 1.2, 0.5, 0.05), 0x8a5426)
	c.fill(box(0.82, 0, 0.24, 1.6, 0), hazard)
}

// shingles overlap towards +Y, which is down the slope.
func shingles(c *canvas) {
	c.fill(panel(), primer.times(0.5))
	for row := 5; row >= -1; row-- {
		for i := -1; i <= 5; i++ {
			x, y := 0.4*float32(i)-1+0.2*float32(row&1), 0.5*float32(row)-1
			s := box(x, y, 0.38, 0.7, 0.12)
			c.shadow(s.moved(0, 0.03), 0.07, 0.4)
			c.fill(s, primer.times(0.86+0.2*hash((i+5)%5, (row+4)%4, 67)))
		}
	}
}

func planks(c *canvas) {
	c.fill(panel(), leather.times(0.6))
	for row := -1; row <= 8; row++ {
		for i := -1; i <= 1; i++ {
			wrapped := (row + 8) % 8
			x, y := 2*(float32(i)+hash(wrapped, 0, 69)-0.5), 0.25*float32(row)-0.875
			s := box(x, y, 1.98, 0.23, 0.01)
			c.fill(s, timber.times(0.92+0.3*hash(wrapped, 1, 69)))
			c.mist(s, leather, func(u, v float32) float32 { return 0.4 * noise((u-x)*2, (v-y)*40, 256, wrapped) })
		}
	}
}

func tiles(c *canvas) {
	c.fill(panel(), primer.times(0.5))
	for i := range 36 {
		column, row := i%6, i/6
		tone := 0.8 + 0.17*float32((column+row)%2) + 0.06*hash(column%4, row%4, 71)
		c.fill(box(0.5*float32(column)-1.25, 0.5*float32(row)-1.25, 0.47, 0.47, 0.02), primer.times(tone))
	}
}

func stripes(c *canvas) {
	c.fill(panel(), rubber)
	for i := range 5 {
		x := float32(i) - 3
		c.fill(polygon(x, 1.5, x+0.5, 1.5, x+2, -1.5, x+1.5, -1.5), white)
	}
}

func helipad(c *canvas) {
	c.wash(circle(0, 0, 1), ink, 0.45)
	c.wash(circle(0, 0, 0.8).outline(0.07), white, 0.85)
	c.wash(box(-0.25, 0, 0.12, 0.8, 0).plus(box(0.25, 0, 0.12, 0.8, 0)).plus(box(0, 0, 0.5, 0.12, 0)), white, 0.85)
	for i := range 8 {
		c.tube(circle(0.93, 0, 0.018).turned(float32(i)/8), white, 0.06)
	}
}

func rubble(c *canvas) {
	c.mist(circle(0, 0, 1.1), 0x6a6460, func(x, y float32) float32 { return 0.7 * ease(1, 0.3, length(x, y)+0.6*(clouds(x*3, y*3, 73)-0.4)) })
	for i := range 34 {
		far := 1 - float32(i)/34
		x, y := polar(0.382*float32(i), 0.9*far)
		size := 0.06 + 0.2*hash(i, 0, 73)*(1.1-far)
		c.solid(box(0, 0, 1.5*size, size, 0.01).turned(hash(i, 1, 73)).moved(x, y), [...]rgb{0x9a9aa2, 0x7c7c88, 0xa86a50}[i%3], 0.04)
	}
}
