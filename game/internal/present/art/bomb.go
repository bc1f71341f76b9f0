package art

func bomb(c *canvas) {
	c.shadow(box(0, 0, 0.8, 0.6, 0.05), 0.12, 0.6)
	for i := range 3 {
		c.solid(box(0, 0.2*float32(i-1), 0.84, 0.19, 0.07), crimson, 0.08)
	}
	for _, s := range sides() {
		c.solid(box(s*0.29, 0, 0.08, 0.62, 0.01), hazard, 0.02)
	}
	c.solid(box(0, 0, 0.4, 0.36, 0.04), rubber.times(1.4), 0.04)
	c.tube(box(0, -0.05, 0.26, 0.11, 0.01), white, 0.1)
	for i := range 3 {
		c.fill(box(0.1*float32(i-1), 0.09, 0.06, 0.06, 0.01), ceramic)
	}
}

// bombSite is a ring of hazard stripes, whose outer edge is the site's.
func bombSite(c *canvas) {
	c.tube(circle(0, 0, 0.99).outline(0.014), white, 0.04)
	for i := range 28 {
		c.wash(polygon(0.87, -0.07, 0.96, -0.01, 0.96, 0.09, 0.87, 0.03).turned(float32(i)/28), hazard, 0.6)
	}
}

// strokes joins points, given as x, y, x, y and so on, with lines of a width.
func strokes(width float32, xy ...float32) shape {
	s := line(xy[0], xy[1], xy[2], xy[3], width)
	for i := 2; i+3 < len(xy); i += 2 {
		s = s.plus(line(xy[i], xy[i+1], xy[i+2], xy[i+3], width))
	}
	return s
}

func letterA() shape {
	return strokes(0.14, -0.3, 0.38, 0, -0.38, 0.3, 0.38).plus(line(-0.18, 0.16, 0.18, 0.16, 0.12))
}

func letterB() shape {
	bowls := box(-0.1, -0.2, 0.6, 0.36, 0.18).outline(0.13).plus(box(-0.08, 0.18, 0.68, 0.4, 0.2).outline(0.13))
	return bowls.within(box(0.25, 0, 1, 1, 0)).plus(box(-0.24, 0, 0.14, 0.89, 0.02))
}

func bombIcon() shape {
	s := box(0, -0.12, 0.9, 0.17, 0.06).plus(box(0, 0.09, 0.9, 0.17, 0.06)).plus(box(0, 0.3, 0.9, 0.17, 0.06))
	timer := box(0, 0.09, 0.36, 0.3, 0.04)
	return s.minus(timer.grown(0.05)).plus(timer.outline(0.06).within(timer)).plus(strokes(0.05, 0, -0.1, 0.04, -0.34, 0.24, -0.4, 0.34, -0.3))
}

func defuserIcon() shape {
	half := strokes(0.11, -0.24, 0.42, -0.2, 0.16, 0, -0.06).plus(polygon(0, -0.02, 0.17, -0.16, 0.15, -0.34, 0.05, -0.46, 0.05, -0.2, -0.04, -0.12))
	return half.plus(shape{func(x, y float32) float32 { return half.distance(-x, y) }, -half.x1, half.y0, -half.x0, half.y1})
}
