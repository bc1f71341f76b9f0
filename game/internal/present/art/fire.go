package art

// Fire is painted as neon in its own colours, since it gives light and has no surface to shade.

// blaze sets the neon inside s from a heat between 0 and 1, which runs from dark red through orange to nearly white.
func (c *canvas) blaze(s shape, heat func(x, y float32) float32) {
	c.each(s, 0, func(i int, x, y, _ float32) {
		h := unit(heat(x, y))
		c.neon[i] = texel{ease(0, 0.6, h), 0.8 * h * ease(-0.4, 0.9, h), 0.5 * ease(0.65, 1.1, h), 0}
	})
}

// flame is a tongue of fire that rises from -X and frays towards +X.
func flame(c *canvas) {
	c.blaze(panel(), func(x, y float32) float32 {
		along := (x + 1) / 2
		y += 0.7 * along * (noise(x*2.2, 3, 256, 31) - 0.5)
		width := 0.95*sqrt(unit(along*3.2))*(1-0.8*along) + 0.001
		body := unit(1 - y*y/(width*width)*2.2)
		return (body*(1.15-0.75*along) - 0.55*along*clouds(x*2, y*9, 33)) * ease(0, 0.22, along) * ease(1, 0.85, along)
	})
}

// fireball is a turbulent burst, torn into streaks at its rim.
func fireball(c *canvas) {
	c.blaze(circle(0, 0, 1), func(x, y float32) float32 {
		r := length(x, y) + 0.001
		swirl := clouds(x*3.5, y*3.5, 41) - 0.5
		rays := clouds(3.2*x/r+swirl, 3.2*y/r-swirl, 43) - 0.5
		return (1.12 - 1.2*r + 0.75*swirl + 0.7*r*rays) * ease(1, 0.8, r)
	})
}

// cloud is a thick, soft heap of smoke, lit from the moon's side.
func cloud(c *canvas) {
	c.each(circle(0, 0, 1), 0, func(i int, x, y, _ float32) {
		heap := clouds(x*2.4, y*2.4, 51)
		light := 0.88 + 0.45*(noise(x*1.8, y*1.8, 256, 51)-noise(x*1.8+0.2, y*1.8-0.26, 256, 51)) + 0.12*(heap-0.5)
		c.over(i, white.texel().lit(min(light, 1)), ease(0.98, 0.55, length(x, y)+0.35*(0.8-heap)))
	})
}
