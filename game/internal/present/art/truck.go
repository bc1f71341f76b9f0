package art

// truckHull is the outline of the bodywork, 5 x 2.4 m with its wheel arches.
func truckHull() shape {
	return symmetric(2.36, 0.72, 2.1, 1.02, 0.95, 1.06, -2.36, 1.06).grown(0.06)
}

// truck has no roof, so that all four riders show.
func truck(c *canvas) {
	const paint rgb = 0x8791a6
	c.solid(box(2.38, 0, 0.24, 1.7, 0.1), gunmetal, 0.08)
	c.solid(box(-2.4, 0, 0.2, 2, 0.06), gunmetal, 0.06)
	c.solid(truckHull(), paint, 0.2)
	for _, s := range sides() {
		for _, axle := range []float32{1.55, -1.5} {
			c.solid(polygon(axle+0.62, s*0.92, axle+0.44, s*1.16, axle-0.46, s*1.16, axle-0.62, s*0.92), gunmetal, 0.07)
			c.livery(box(axle, s*1.04, 0.7, 0.08, 0.03), 1, 0.02)
		}
		c.solid(line(0.95, s*1.05, 0.87, s*1.3, 0.1), gunmetal, 0.04)
	}
	truckBonnet(c, paint)
	truckCab(c)
	truckBed(c)
	c.weather(truckHull(), 3, 0.14)
}

func truckBonnet(c *canvas, paint rgb) {
	c.solid(symmetric(2.33, 0.5, 2.1, 0.78, 1.55, 0.84), paint.times(1.18), 0.14)
	for _, s := range sides() {
		c.livery(polygon(2.3, s*0.3, 2.24, s*0.52, 1.6, s*0.62, 1.6, s*0.38), 0.85, 0.03)
		c.solid(line(2.36, s*0.62, 2.22, s*0.9, 0.15), white, 0.05)
		c.solid(line(2.5, s*0.34, 2.38, s*0.34, 0.08), steel, 0.03)
	}
	c.solid(symmetric(2.18, 0.18, 1.72, 0.25), gunmetal, 0.06)
	for i := range 3 {
		c.fill(box(1.83+0.12*float32(i), 0, 0.05, 0.3, 0.02), ink)
	}
}

func truckCab(c *canvas) {
	c.solid(box(0.82, 0, 1.3, 1.86, 0.12), rubber.times(1.4), 0.1)
	for _, s := range sides() {
		c.solid(box(0.74, s*0.5, 0.62, 0.64, 0.14), 0x7a4a3c, 0.14)
		c.solid(box(0.38, s*0.5, 0.2, 0.7, 0.09), 0x8f5a48, 0.08)
		c.livery(box(0.02, s*1.03, 1.5, 0.08, 0.03), 0.7, 0.02)
	}
	c.solid(box(0.8, 0, 0.8, 0.16, 0.05), gunmetal, 0.05)
	c.solid(box(1.22, -0.5, 0.12, 0.42, 0.06).outline(0.05), steel, 0.02)
	screen := symmetric(1.64, 0.4, 1.54, 0.88, 1.32, 0.9, 1.4, 0.4)
	c.solid(screen, 0x2f6488, 0.05)
	c.wash(line(1.6, -0.5, 1.37, -0.2, 0.12).plus(line(1.62, -0.25, 1.42, 0, 0.04)).within(screen), ceramic, 0.4)
}

func truckBed(c *canvas) {
	c.solid(box(-1.16, 0, 2.28, 1.8, 0.06), gunmetal.times(0.8), 0.12)
	for i := range 7 {
		c.solid(box(-1.16, 0.22*float32(i-3), 2.08, 0.1, 0.04), gunmetal.times(1.15), 0.04)
	}
	c.wash(hexagon(0.5).outline(0.06).moved(-1.7, 0), hazard, 0.55)
	c.solid(line(0.1, -0.98, 0.1, 0.98, 0.13), ceramic, 0.07)
	for _, s := range sides() {
		c.solid(box(-0.62, s*0.6, 0.6, 0.52, 0.12), 0x7a4a3c, 0.12)
		c.solid(box(-2.38, s*0.84, 0.1, 0.34, 0.03), 0xd02838, 0.03)
		c.tube(box(0.1, s*0.28, 0.06, 0.34, 0.02), white, 0.14)
	}
}

// truckDamage is soot, scrapes and bullet holes.
func truckDamage(c *canvas) {
	hull := truckHull()
	c.mist(hull, ink, func(x, y float32) float32 { return 0.8 * ease(0.45, 0.8, clouds(x*1.6, y*1.6, 9)+0.07*x) })
	for i := range 26 {
		x, y := 4.4*hash(i, 0, 4)-2.1, 1.9*hash(i, 1, 4)-0.95
		if i%3 == 0 {
			c.wash(line(x, y, x+0.4, y+0.3*hash(i, 2, 4)-0.15, 0.03).within(hull), ceramic, 0.7)
			continue
		}
		c.fill(circle(x, y, 0.06), steel)
		c.fill(circle(x, y, 0.04), ink)
	}
}

func truckWreck(c *canvas) {
	const char, rust rgb = 0x3a3638, 0x6e4330
	c.solid(box(0, 0, 0.85, 0.36, 0.1).turned(0.08).moved(1.6, 1.15), rubber, 0.1)
	c.solid(box(-1.5, -1.08, 0.85, 0.36, 0.1), rubber, 0.1)
	hull := truckHull().minus(polygon(2.6, -0.2, 2.1, -0.5, 1.8, -1.3, 2.6, -1.3)).minus(circle(-2.3, 1.1, 0.4))
	c.solid(hull, char, 0.2)
	c.mist(hull, rust, func(x, y float32) float32 { return ease(0.45, 0.75, clouds(x*2, y*2, 2)) })
	c.solid(box(0.3, 0, 1.4, 1.8, 0.12), ink, 0.1)
	c.solid(box(-1.38, 0, 1.6, 1.66, 0.06), rubber, 0.1)
	c.solid(box(1.6, 0.05, 0.8, 1, 0.1), ink, 0.1)
	c.solid(polygon(1.15, -0.9, 1.9, -0.62, 1.6, -0.1, 1.1, -0.2), slate.times(0.8), 0.1)
	for _, s := range sides() {
		c.solid(box(0.2, s*0.5, 0.6, 0.56, 0.1).outline(0.06), rust, 0.03)
		c.solid(line(-2.1, s*0.4, -0.6, s*0.3, 0.1), char, 0.05)
	}
	c.solid(line(-0.44, -0.98, -0.7, 0.1, 0.12).plus(line(-0.7, 0.1, -0.4, 0.98, 0.12)), slate, 0.06)
	for i := range 12 {
		c.tube(circle(3.6*hash(i, 0, 7)-1.7, 1.3*hash(i, 1, 7)-0.65, 0.02+0.03*hash(i, 2, 7)), ember, 0.2)
	}
}

func wheel(c *canvas) {
	c.solid(box(0, 0, 0.92, 0.38, 0.12), rubber.times(1.5), 0.12)
	for i := range 6 {
		c.fill(box(0.14*float32(i)-0.35, 0, 0.04, 0.34, 0.01), ink)
	}
}
