package art

func glow(c *canvas) {
	c.mist(circle(0, 0, 1), white, func(x, y float32) float32 {
		fade := unit(1 - length(x, y))
		return fade * fade * (0.45 + 0.55*fade*fade)
	})
}

func ring(c *canvas) {
	c.mist(circle(0, 0, 1.1), white, func(x, y float32) float32 {
		r := length(x, y)
		return ease(1.04, 1, r) * (0.3*ease(0.6, 1, r)*ease(0.6, 1, r) + 0.7*ease(0.93, 0.98, r))
	})
}

// tubeProfile is the brightness across a neon tube whose halo reaches to 1.
func tubeProfile(across float32) float32 {
	fade := unit(1 - abs(across))
	return greater(ease(0.2, 0.08, abs(across)), 0.42*fade*fade)
}

func beam(c *canvas) { c.mist(panel(), white, func(_, y float32) float32 { return tubeProfile(y) }) }

// streak is a tracer: a bright head at +X and a tail that thins away.
func streak(c *canvas) {
	c.mist(panel(), white, func(x, y float32) float32 {
		along := (x + 1) / 2
		return tubeProfile(y/(0.4+0.6*along)) * along * ease(1, 0.9, x)
	})
}

func flash(c *canvas) {
	flame := symmetric(1.9, 0, 0.8, 0.17, 1.1, 0.55, 0.42, 0.24, 0.34, 0.75, 0.04, 0.1)
	c.mist(circle(0.8, 0, 1.2), white, func(x, y float32) float32 {
		d := flame.distance(x, y)
		return greater(ease(0.05, -0.12, d), 0.3*ease(0.22, -0.1, d))
	})
}

func burst(c *canvas) {
	rays := star(4, 0.95, 0.12).plus(star(4, 0.55, 0.12).turned(0.125))
	c.mist(circle(0, 0, 1), white, func(x, y float32) float32 {
		return ease(0.04, -0.06, rays.distance(x, y)) + 0.6*ease(0.5, 0, length(x, y))
	})
}

func smoke(c *canvas) {
	c.mist(circle(0, 0, 1), white, func(x, y float32) float32 {
		billow := clouds(x*2.6, y*2.6, 4)
		return ease(0.95, 0.25, length(x, y)+0.45*(0.75-billow)) * (0.55 + 0.45*billow)
	})
	c.weather(circle(0, 0, 1), 3.5, 0.2)
}

func scorch(c *canvas) {
	c.mist(circle(0, 0, 1), white, func(x, y float32) float32 {
		r := length(x, y) + 0.001
		return ease(0.5+0.5*clouds(6*x/r, 6*y/r, 6), 0.1, r) * (0.7 + 0.4*clouds(x*9, y*9, 1))
	})
}

func splat(c *canvas) {
	for i := range 22 {
		far := float32(i) / 22
		x, y := polar(hash(i, 0, 12), 0.85*far)
		c.fill(circle(x, y*0.75, 0.03+0.36*(1-far)*(1-far)*hash(i, 1, 12)), white)
	}
}

func casing(c *canvas) {
	c.fill(box(0, 0, 0.15, 0.06, 0.015), white)
	c.fill(box(-0.06, 0, 0.03, 0.07, 0), steel)
}

func hitMark(c *canvas) {
	for i := range 4 {
		c.fill(symmetric(1.25, 0.11, 0.5, 0.04).turned(0.125+float32(i)/4), white)
	}
}

func chevron(c *canvas) { c.fill(symmetric(0.8, 0, -0.6, 0.8, -0.2, 0).grown(0.05), white) }
