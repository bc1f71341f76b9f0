package art

// gunTruck is the truck's size, with armour in place of its bed and a ring for the turret, a metre behind the middle.
func gunTruck(c *canvas) {
	const paint rgb = 0x66755a
	hull := symmetric(2.34, 0.62, 1.95, 1.08, -2.1, 1.08, -2.4, 0.8).grown(0.05)
	c.solid(symmetric(2.6, 0, 2.42, 0.95, 2.2, 0.95), gunmetal, 0.08)
	c.solid(hull, paint, 0.22)
	c.solid(symmetric(2.22, 0.5, 1.92, 0.84, 1.5, 0.86), paint.times(1.25), 0.12)
	c.solid(box(0.78, 0, 1.1, 1.8, 0.1), rubber.times(1.4), 0.1)
	for _, s := range sides() {
		c.solid(box(0.72, s*0.5, 0.62, 0.62, 0.14), 0x4c4a3c, 0.14)
		c.solid(box(1.42, s*0.44, 0.12, 0.66, 0.03), 0x2f6488, 0.04)
		c.livery(polygon(2.16, s*0.06, 1.86, s*0.62, 1.66, s*0.62, 1.96, s*0.06), 0.9, 0.03)
		c.solid(line(2.34, s*0.6, 2.2, s*0.8, 0.14), white, 0.05)
		for i := range 3 {
			x := 1.3*float32(i) - 1.45
			c.solid(box(x, s*1.07, 1.16, 0.26, 0.04), paint.times(0.75), 0.07)
			c.livery(box(x, s*1.07, 0.7, 0.08, 0.03), 1, 0.02)
		}
		c.solid(box(-2.1, s*0.5, 0.34, 0.5, 0.04), khaki, 0.06)
	}
	c.solid(circle(-1, 0, 0.88), steel, 0.1)
	c.solid(circle(-1, 0, 0.68), rubber, 0.06)
	for i := range 12 {
		c.fill(box(0.78, 0, 0.12, 0.14, 0).turned(float32(i)/12).moved(-1, 0), hazard)
	}
	c.weather(hull, 3, 0.2)
}

// buggy is a light frame, 3.2 x 1.8 m with its wheels, with two seats side by side.
func buggy(c *canvas) {
	const paint rgb = 0xe8dcc0
	for _, axle := range []float32{1.05, -1} {
		c.solid(line(axle, -0.7, axle, 0.7, 0.1), steel, 0.04)
	}
	hull := symmetric(1.56, 0.16, 0.8, 0.42, 0.4, 0.74, -0.55, 0.74, -0.75, 0.42, -1.4, 0.36).grown(0.04)
	c.solid(hull, paint, 0.14)
	c.solid(box(-0.08, 0, 0.9, 1.36, 0.14), rubber.times(1.4), 0.08)
	c.solid(box(-1, 0, 0.56, 0.56, 0.06), gunmetal, 0.08)
	for _, s := range sides() {
		c.solid(box(-0.14, s*0.38, 0.58, 0.52, 0.14), 0x8a3434, 0.12)
		c.livery(polygon(1.54, s*0.04, 1.54, s*0.13, 0.56, s*0.3, 0.56, s*0.08), 1, 0.02)
		c.solid(line(-0.82, s*0.14, -1.2, s*0.14, 0.13), steel, 0.06)
		c.solid(circle(1.32, s*0.36, 0.1), white, 0.06)
	}
	c.solid(line(0.46, -0.62, 0.46, 0.62, 0.08).plus(line(-0.6, -0.68, -0.6, 0.68, 0.1)), steel, 0.04)
	c.solid(box(-1.46, 0, 0.28, 1.5, 0.04), gunmetal, 0.05)
	c.livery(box(-1.46, 0, 0.14, 1.3, 0.03), 0.9, 0.03)
	c.weather(hull, 4, 0.14)
}

// wreckOf burns a vehicle: it is charred, rusted and holed, and embers glow in it.
func wreckOf(whole func(*canvas), halfLength, halfWidth float32) func(*canvas) {
	return func(c *canvas) {
		whole(c)
		rust := rgb(0x6e4330).texel()
		c.each(box(0, 0, 2*halfLength+0.6, 2*halfWidth+0.4, 0), 0, func(i int, x, y, _ float32) {
			t, burn := c.body[i], clouds(x*1.8, y*1.8, 2)
			grey := 0.14 * (t.r + t.g + t.b)
			c.body[i], c.neon[i] = texel{grey, grey * 0.92, grey * 0.92, t.a}.towards(texel{}.towards(rust, t.a), 0.7*ease(0.5, 0.75, burn)), texel{}
			c.over(i, texel{}, ease(0.3, 0.26, burn)*ease(0.5, 0.8, abs(y)/halfWidth))
		})
		c.solid(star(7, 0.6*halfWidth, 0.36*halfWidth).moved(0.5*halfLength, 0.1), ink, 0.1)
		for i := range 10 {
			c.tube(circle(halfLength*(1.4*hash(i, 0, 7)-0.7), halfWidth*(hash(i, 1, 7)-0.5), 0.02+0.03*hash(i, 2, 7)), ember, 0.2)
		}
	}
}
