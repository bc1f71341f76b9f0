package art

func crate(c *canvas) {
	all := box(0, 0, 1, 1, 0.04)
	c.shadow(all, 0.16, 0.55)
	for i := range 5 {
		c.solid(box(0, 0.18*float32(i-2), 0.9, 0.17, 0.01), timber.times(0.8+0.25*hash(i, 0, 1)), 0.02)
	}
	c.solid(line(-0.38, 0.38, 0.38, -0.38, 0.14), timber.times(1.2), 0.03)
	c.solid(box(0, 0, 0.87, 0.87, 0).outline(0.13), timber.times(1.25), 0.04)
	c.weather(all, 9, 0.18)
	for i := range 4 {
		c.solid(polygon(0.5, 0.5, 0.24, 0.5, 0.24, 0.38, 0.38, 0.24, 0.5, 0.24).turned(float32(i)/4), steel, 0.03)
		c.fill(circle(0.41, 0.41, 0.025).turned(float32(i)/4), gunmetal)
	}
}

func barrel(c *canvas) {
	const paint rgb = 0x3f8f8a
	c.shadow(circle(0, 0, 0.4), 0.16, 0.55)
	c.solid(circle(0, 0, 0.39), paint, 0.1)
	c.solid(circle(0, 0, 0.36).outline(0.07), steel, 0.035)
	c.wash(circle(0, 0, 0.22).outline(0.02), ink, 0.4)
	c.fill(box(-0.04, 0, 0.13, 0.6, 0).within(circle(0, 0, 0.31)), hazard)
	c.solid(circle(0.17, -0.08, 0.06), steel, 0.04)
	c.weather(circle(0, 0, 0.4), 10, 0.25)
}

func block(c *canvas) {
	c.shadow(hexagon(0.8), 0.18, 0.55)
	c.solid(hexagon(0.79), 0x8e95a6, 0.24)
	c.solid(hexagon(0.52), 0xa8afbf, 0.04)
	for i := range 3 {
		c.fill(box(0, 0.58, 0.42, 0.09, 0.01).turned(float32(i)/3), hazard)
	}
	c.weather(hexagon(0.8), 7, 0.22)
	c.solid(circle(0, 0, 0.15).outline(0.06), gunmetal, 0.03)
}

func core(c *canvas) {
	c.shadow(circle(0, 0, 0.6), 0.18, 0.6)
	c.solid(circle(0, 0, 0.56), gunmetal, 0.14)
	c.tube(circle(0, 0, 0.43).outline(0.07), violet, 0.2)
	for i := range 6 {
		c.solid(symmetric(0.62, 0.12, 0.36, 0.07).turned(float32(i)/6), ceramic, 0.05)
	}
	c.tube(circle(0, 0, 0.24), violet, 0.22)
	c.tube(circle(0, 0, 0.12), white, 0.16)
}

func coreRotor(c *canvas) {
	c.tube(circle(0, 0, 0.31).outline(0.035).within(star(3, 0.9, 0.1)), white, 0.1)
}

func lamp(c *canvas) {
	c.solid(hexagon(0.24).grown(0.03), gunmetal, 0.06)
	c.tube(circle(0, 0, 0.13), white, 0.3)
}

// arrow points along +X and reaches as far as size from the origin.
func arrow(size float32) shape {
	return symmetric(size, 0, 0, 0.85*size, 0, 0.32*size, -0.85*size, 0.32*size)
}

func spawnPad(c *canvas) {
	c.wash(circle(0, 0, 0.92), ink, 0.45)
	c.tube(circle(0, 0, 0.88).outline(0.09).minus(cross(3, 0.3).turned(0.125)), white, 0.2)
	c.tube(arrow(0.5), white, 0.2)
}

func extraction(c *canvas) {
	c.wash(circle(0, 0, 1), ink, 0.3)
	c.tube(circle(0, 0, 0.985).outline(0.016), white, 0.05)
	for i := range 36 {
		c.tube(polygon(0.87, -0.05, 0.94, -0.01, 0.94, 0.06, 0.87, 0.02).turned(float32(i)/36), 0x707070, 0.015)
	}
	for i := range 4 {
		for j := range 2 {
			x := 0.5 + 0.12*float32(j)
			c.tube(symmetric(x+0.05, 0, x+0.14, 0.12, x+0.09, 0.12, x, 0).turned(float32(i)/4), 0xb0b0b0, 0.03)
		}
	}
	c.tube(hexagon(0.3).outline(0.025), white, 0.05)
	c.tube(circle(0, 0, 0.13).outline(0.02), 0xa0a0a0, 0.04)
}
