package art

func grenades(c *canvas) {
	for _, s := range sides() {
		x, y := s*0.2, 0.05+s*0.04
		c.solid(box(x, y-0.22, 0.13, 0.14, 0.02).plus(line(x, y-0.27, x+0.19, y-0.14, 0.05)), steel, 0.03)
		c.solid(line(x, y-0.02, x, y+0.06, 0.36), olive.times(1.4), 0.16)
		c.tube(box(x, y+0.02, 0.34, 0.05, 0.01), white, 0.08)
	}
}

func cross(span, width float32) shape {
	return box(0, 0, span, width, width/6).plus(box(0, 0, width, span, width/6))
}

func medkit(c *canvas) {
	c.solid(box(0, -0.3, 0.3, 0.14, 0.05).outline(0.05), slate, 0.02)
	c.solid(box(0, 0, 0.8, 0.6, 0.09), ceramic, 0.09)
	c.fill(box(0, 0, 0.52, 0.48, 0.06), rubber)
	c.tube(cross(0.38, 0.13), white, 0.1)
}

func vest(c *canvas) {
	plate := symmetric(0.4, 0.2, 0.32, 0.34, -0.06, 0.36, -0.16, 0.25, -0.38, 0.27, -0.38, 0.14, -0.24, 0.07).turned(0.25)
	c.solid(plate, steel, 0.1)
	for _, s := range sides() {
		c.solid(box(s*0.15, 0.24, 0.2, 0.14, 0.02), gunmetal, 0.04)
	}
	c.tube(symmetric(0.13, 0, -0.02, 0.2, -0.12, 0.2, 0, 0).turned(0.25), white, 0.1)
}

// pickupPad is four corners and no floor, so that it is what lies there that catches the eye.
func pickupPad(c *canvas) {
	c.tube(box(0, 0, 1.5, 1.5, 0.2).outline(0.04).minus(cross(2, 0.9)), white, 0.1)
}
