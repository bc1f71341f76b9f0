package art

// puddle is kept flat and ragged, so that nobody takes it for cover.
func puddle(c *canvas) {
	level := func(x, y float32) float32 { return length(x, y*1.7) + 0.75*(noise(x*1.9, y*3, 256, 21)-0.5) }
	c.mist(circle(0, 0, 1.1), ink, func(x, y float32) float32 { return 0.3 * ease(0.92, 0.62, level(x, y)) * ease(1.1, 0.95, length(x, y)) })
	c.mist(circle(0, 0, 1.1), 0x8fb4e8, func(x, y float32) float32 {
		return ease(0.68, 0.64, level(x, y)) * ease(1.1, 0.95, length(x, y)) * (0.2 + 0.25*ease(0.5, 0.9, noise((x+y)*4, (x-y)*0.7, 256, 5)))
	})
}

func manhole(c *canvas) {
	c.solid(circle(0, 0, 0.46), gunmetal, 0.05)
	c.solid(circle(0, 0, 0.38), slate.times(0.85), 0.03)
	for i := range 5 {
		c.fill(box(0.12*float32(i-2), 0, 0.05, 1, 0).within(circle(0, 0, 0.3)), rubber)
	}
	c.weather(circle(0, 0, 0.46), 9, 0.25)
}

func tuft(c *canvas) {
	c.shadow(circle(0, 0, 0.2), 0.2, 0.35)
	for i := range 22 {
		reach := 0.5 - 0.012*float32(i) - 0.12*hash(i, 0, 1)
		c.fill(polygon(0, -0.035, reach*0.6, -0.02, reach, 0.08, 0, 0.035).turned(0.382*float32(i)), rgb(0x4f9660).times(0.8+0.025*float32(i)))
	}
}

func fern(c *canvas) {
	c.shadow(circle(0, 0, 0.35), 0.3, 0.4)
	for i := range 8 {
		reach, turn := 0.8-0.04*float32(i), 0.382*float32(i)
		for j := range 7 {
			x, span := reach*(0.15+0.12*float32(j)), 0.17-0.02*float32(j)
			c.fill(symmetric(x+0.05, 0, x+0.1, span, x-0.03, 0).grown(0.008).turned(turn), rgb(0x3c9470).times(0.8+0.05*float32(i)+0.04*float32(j)))
		}
	}
}

func blossoms(c *canvas) {
	for i := range 7 {
		x, y := polar(0.382*float32(i), 0.62*sqrt(hash(i, 0, 14)))
		c.wash(star(4, 0.16, 0.05).turned(hash(i, 1, 14)).moved(x, y), 0x4f9660, 0.9)
		c.tube(circle(x, y, 0.025+0.025*hash(i, 2, 14)), white, 0.2)
	}
}

func stones(c *canvas) {
	for i := range 5 {
		x, y := polar(0.382*float32(i), 0.11*float32(i))
		c.solid(star(3, 0.17-0.028*float32(i), 0.12-0.02*float32(i)).grown(0.02).turned(hash(i, 0, 15)).moved(x, y), 0x8a8c98, 0.1)
	}
}

// shrub is low and open, so that nobody takes it for cover.
func shrub(c *canvas) {
	c.shadow(circle(0, 0, 0.5), 0.3, 0.35)
	for i := range 40 {
		height := float32(i) / 40
		x, y := polar(0.382*float32(i), 0.68*sqrt(1-height))
		c.fill(line(x*0.8, y*0.8, x+0.02, y, 0.17), rgb(0x5a9a48).times(0.65+0.55*height+0.3*(0.6*x-0.8*y)))
	}
	for i := range 6 {
		x, y := polar(hash(i, 0, 16), 0.55*sqrt(hash(i, 1, 16)))
		c.fill(circle(x, y, 0.045), 0xf08aa0)
	}
}

func daisies(c *canvas) {
	for i := range 16 {
		x, y := polar(0.382*float32(i), 0.85*sqrt(hash(i, 0, 17)))
		c.fill(star(5, 0.1, 0.05).moved(x, y), white)
		c.fill(circle(x, y, 0.03), hazard)
	}
}

func driftwood(c *canvas) {
	branch := strokes(0.13, -0.8, 0.1, -0.1, -0.04, 0.75, 0.08).plus(line(-0.1, -0.04, 0.35, -0.38, 0.08)).plus(line(-0.45, 0.04, -0.2, 0.3, 0.06))
	c.solid(branch, 0xa89278, 0.06)
	c.weather(branch, 14, 0.25)
}

func shells(c *canvas) {
	c.solid(star(5, 0.2, 0.06).grown(0.02).moved(0.2, -0.1), 0xf08a5a, 0.06)
	for i := range 3 {
		c.solid(symmetric(0.07, 0.07, -0.06, 0).grown(0.02).moved(0.45, 0).turned(0.3+0.2*float32(i)), 0xf4e8dc, 0.05)
	}
}
