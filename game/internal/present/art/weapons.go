package art

func heldPistol(c *canvas) {
	c.solid(box(0.13, 0, 0.38, 0.095, 0.02), steel, 0.04)
	c.fill(box(0.02, 0, 0.08, 0.06, 0), gunmetal)
	c.tube(box(0.2, 0, 0.14, 0.022, 0.01), white, 0.05)
}

func heldRifle(c *canvas) {
	c.solid(line(0.5, 0, 0.72, 0, 0.05), steel, 0.02)
	c.solid(box(0.72, 0, 0.1, 0.08, 0.01), gunmetal, 0.03)
	c.solid(box(-0.16, 0, 0.26, 0.09, 0.02), gunmetal, 0.03)
	c.solid(box(0.26, 0, 0.6, 0.125, 0.025), slate, 0.05)
	c.solid(box(0.1, 0, 0.18, 0.06, 0.01), rubber, 0.02)
	c.tube(box(0.4, 0, 0.24, 0.03, 0.01), white, 0.06)
}

func heldShotgun(c *canvas) {
	c.solid(box(-0.13, 0, 0.3, 0.11, 0.04), timber, 0.05)
	c.solid(box(0.36, 0, 0.24, 0.21, 0.05), timber, 0.06)
	for _, s := range sides() {
		c.solid(box(0.4, s*0.04, 0.52, 0.066, 0.015), steel, 0.035)
	}
	c.solid(box(0.1, 0, 0.22, 0.17, 0.03), gunmetal, 0.05)
	c.tube(box(0.12, 0, 0.05, 0.11, 0.01), white, 0.06)
}

func heldMarksman(c *canvas) {
	c.solid(line(0.5, 0, 1, 0, 0.045), steel, 0.02)
	c.solid(box(1.01, 0, 0.11, 0.11, 0.015), slate, 0.03)
	c.solid(box(0.16, 0, 0.9, 0.11, 0.035), ceramic, 0.05)
	c.solid(line(0.04, 0, 0.32, 0, 0.075).plus(box(0.35, 0, 0.1, 0.115, 0.02)), rubber, 0.04)
	for i := range 3 {
		c.tube(box(0.66+0.09*float32(i), 0, 0.03, 0.085, 0.01), white, 0.05)
	}
}

func grenade(c *canvas) {
	c.solid(circle(0, 0, 0.16), olive.times(1.3), 0.13)
	c.tube(circle(0, 0, 0.1).outline(0.03), white, 0.09)
	c.solid(line(0, 0, 0.17, 0, 0.06), steel, 0.03)
}

// profile is a gun seen from the side. It makes both the pickup and the icon.
type profile struct {
	furniture, barrel, receiver, lights []shape
	furniturePaint, receiverPaint       rgb
}

func (p profile) paint(c *canvas) {
	for _, s := range p.barrel {
		c.solid(s, steel, 0.03)
	}
	for _, s := range p.furniture {
		c.solid(s, p.furniturePaint, 0.05)
	}
	for _, s := range p.receiver {
		c.solid(s, p.receiverPaint, 0.05)
	}
	for _, s := range p.lights {
		c.tube(s, white, 0.07)
	}
}

func (p profile) icon(c *canvas) {
	for _, parts := range [][]shape{p.barrel, p.furniture, p.receiver} {
		for _, s := range parts {
			c.fill(s.grown(0.006), white)
		}
	}
	for _, s := range p.lights {
		c.each(s, 0, func(i int, _, _, d float32) { c.over(i, texel{}, c.cover(d)) })
	}
}

func pistolGrip(x float32) shape {
	return polygon(x, 0, x+0.13, 0, x+0.06, 0.25, x-0.07, 0.23).plus(box(x+0.17, 0.05, 0.15, 0.12, 0.05).outline(0.025))
}

func pistolProfile() profile {
	return profile{
		barrel:         []shape{box(0.36, -0.15, 0.1, 0.07, 0), box(0.28, -0.24, 0.04, 0.05, 0), box(-0.26, -0.24, 0.06, 0.05, 0)},
		furniture:      []shape{polygon(-0.27, -0.08, -0.06, -0.08, -0.14, 0.28, -0.36, 0.26), box(0, 0, 0.2, 0.17, 0.06).outline(0.035)},
		receiver:       []shape{box(0.01, -0.14, 0.68, 0.17, 0.03)},
		lights:         []shape{box(0.12, -0.15, 0.3, 0.035, 0.01)},
		furniturePaint: slate, receiverPaint: steel,
	}
}

func rifleProfile() profile {
	return profile{
		barrel: []shape{box(0.58, -0.07, 0.3, 0.045, 0), box(0.71, -0.07, 0.1, 0.08, 0.01), box(-0.08, -0.19, 0.24, 0.06, 0.02), box(0.42, -0.17, 0.04, 0.1, 0)},
		furniture: []shape{polygon(-0.74, -0.13, -0.34, -0.12, -0.34, -0.02, -0.56, 0, -0.68, 0.13, -0.74, 0.13), pistolGrip(-0.28),
			polygon(0.02, 0, 0.16, 0, 0.18, 0.15, 0.25, 0.28, 0.12, 0.33, 0.04, 0.17)},
		receiver:       []shape{box(0.06, -0.065, 0.86, 0.16, 0.03)},
		lights:         []shape{box(0.28, -0.07, 0.3, 0.04, 0.015)},
		furniturePaint: slate, receiverPaint: steel,
	}
}

func shotgunProfile() profile {
	return profile{
		barrel: []shape{box(0.36, -0.1, 0.7, 0.075, 0.01), box(0.33, -0.01, 0.6, 0.06, 0.02)},
		furniture: []shape{polygon(-0.72, -0.04, -0.4, -0.06, -0.22, -0.12, -0.22, 0.03, -0.36, 0.08, -0.7, 0.21), box(0.34, 0.02, 0.32, 0.13, 0.05),
			box(-0.15, 0.07, 0.15, 0.12, 0.05).outline(0.025)},
		receiver:       []shape{box(-0.07, -0.05, 0.36, 0.18, 0.04)},
		lights:         []shape{box(-0.12, -0.05, 0.04, 0.1, 0.01), box(-0.04, -0.05, 0.04, 0.1, 0.01), box(0.04, -0.05, 0.04, 0.1, 0.01)},
		furniturePaint: timber, receiverPaint: slate,
	}
}

func marksmanProfile() profile {
	return profile{
		barrel: []shape{box(0.58, -0.04, 0.56, 0.04, 0), box(0.84, -0.04, 0.11, 0.09, 0.01), line(0.3, 0.02, 0.56, 0.1, 0.025)},
		furniture: []shape{pistolGrip(-0.4), box(-0.02, 0.08, 0.15, 0.16, 0.01), box(-0.12, -0.13, 0.16, 0.1, 0),
			polygon(-0.36, -0.24, 0, -0.23, 0.08, -0.27, 0.18, -0.27, 0.18, -0.13, 0.08, -0.13, 0, -0.16, -0.36, -0.15)},
		receiver:       []shape{polygon(-0.88, -0.1, -0.58, -0.11, -0.52, -0.07, 0.36, -0.09, 0.32, 0.02, -0.56, 0.04, -0.8, 0.16, -0.88, 0.16)},
		lights:         []shape{box(0.06, -0.03, 0.36, 0.03, 0.01), box(0.14, -0.2, 0.03, 0.08, 0.01)},
		furniturePaint: slate, receiverPaint: ceramic,
	}
}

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

func pickupPad(c *canvas) {
	c.wash(hexagon(0.7), ink, 0.6)
	for i := range 6 {
		c.tube(hexagon(0.72).outline(0.04).within(circle(0.72, 0, 0.25)).turned(float32(i)/6), white, 0.14)
	}
}
