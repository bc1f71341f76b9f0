package art

import "image"

// canvas is a sprite being painted. Its origin is its centre.
type canvas struct {
	size       image.Point
	density    float32 // pixels a metre
	body, neon []texel
}

// reset clears the canvas and gives it a new size in metres, keeping its memory.
func (c *canvas) reset(w, h, density float32) {
	c.size, c.density = image.Pt(roundUp(int(w*density), 2*grid), roundUp(int(h*density), 2*grid)), density
	n := c.size.X * c.size.Y
	c.body, c.neon = append(c.body[:0], make([]texel, n)...), append(c.neon[:0], make([]texel, n)...)
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// each visits the pixels within reach of s, with their index, place and distance.
func (c *canvas) each(s shape, reach float32, visit func(i int, x, y, d float32)) {
	pixel := 1 / c.density
	reach += pixel
	midX, midY := float32(c.size.X)/2, float32(c.size.Y)/2
	left, right := max(int((s.x0-reach)*c.density+midX), 0), min(int((s.x1+reach)*c.density+midX)+1, c.size.X)
	top, bottom := max(int((s.y0-reach)*c.density+midY), 0), min(int((s.y1+reach)*c.density+midY)+1, c.size.Y)
	for row := top; row < bottom; row++ {
		y := (float32(row) + 0.5 - midY) * pixel
		for column := left; column < right; column++ {
			x := (float32(column) + 0.5 - midX) * pixel
			if d := s.distance(x, y); d < reach {
				visit(row*c.size.X+column, x, y, d)
			} else {
				column += int((d - reach) * c.density) // nothing is nearer than d
			}
		}
	}
}

// cover is the share of a pixel that lies inside an edge at distance d.
func (c *canvas) cover(d float32) float32 { return unit(0.5 - d*c.density) }

// over lays paint on a pixel, which hides the neon beneath it too.
func (c *canvas) over(i int, paint texel, opacity float32) {
	c.body[i] = c.body[i].towards(paint, opacity)
	c.neon[i] = c.neon[i].lit(1 - opacity)
}

// wash lays flat, translucent paint.
func (c *canvas) wash(s shape, paint rgb, opacity float32) {
	t := paint.texel()
	c.each(s, 0, func(i int, _, _, d float32) { c.over(i, t, c.cover(d)*opacity) })
}

// fill lays flat paint.
func (c *canvas) fill(s shape, paint rgb) { c.wash(s, paint, 1) }

// shadow darkens beneath and around s.
func (c *canvas) shadow(s shape, blur, opacity float32) {
	black := texel{a: 1}
	c.each(s, blur, func(i int, _, _, d float32) { c.over(i, black, ease(blur, -blur/2, d)*opacity) })
}

// solid paints a raised part: a dark contour, a contact shadow, and edges that curve away over the bevel's width.
func (c *canvas) solid(s shape, paint rgb, bevel float32) {
	const contour, contact = 0.016, 0.06
	t, dark, step := paint.texel(), ink.texel(), 0.5/c.density
	c.each(s, contact, func(i int, x, y, d float32) {
		if d > -step {
			c.over(i, dark, greater(0.85*c.cover(d-contour), 0.3*ease(contact, 0, d)))
		}
		light := float32(1)
		if rim := 1 + d/bevel; rim > 0 && d < step {
			facing := (s.distance(x+0.6*step, y-0.8*step) - d) / step
			light += unit(rim) * (0.36*facing - 0.26*unit(rim))
		}
		c.over(i, t.lit(light), c.cover(d))
	})
}

// weather mottles what is already painted inside s.
func (c *canvas) weather(s shape, frequency, amount float32) {
	c.each(s, 0, func(i int, x, y, d float32) {
		c.body[i] = c.body[i].lit(1 + c.cover(d)*amount*2*(clouds(x*frequency, y*frequency, 3)-0.5))
	})
}

// tube adds a neon light in the shape of s, with a halo of the given width.
func (c *canvas) tube(s shape, paint rgb, halo float32) {
	t := paint.texel()
	c.each(s, halo, func(i int, _, _, d float32) {
		fade, inside := unit(1-d/halo), c.cover(d)
		c.body[i] = c.body[i].lit(1 - 0.8*inside)
		c.neon[i] = c.neon[i].towards(t, greater(inside, 0.42*fade*fade))
	})
}

// livery paints a raised part in the team's colour, which shows even in the dark.
func (c *canvas) livery(s shape, brightness, bevel float32) {
	c.solid(s, rubber, bevel)
	c.each(s, 0, func(i int, _, _, d float32) {
		rim := unit(1 + d/bevel)
		c.neon[i] = c.neon[i].towards(white.texel().lit(brightness*(1-0.5*rim*rim)), c.cover(d))
	})
}

// mist lays paint whose opacity is a function of place, inside s.
func (c *canvas) mist(s shape, paint rgb, opacity func(x, y float32) float32) {
	t := paint.texel()
	c.each(s, 0, func(i int, x, y, d float32) { c.over(i, t, unit(opacity(x, y))*c.cover(d)) })
}

// layer converts texels to an image whose origin is the canvas's centre, trimmed to the grid around what shows.
func (c *canvas) layer(texels []texel) *image.RGBA {
	lo, hi := c.size, image.Point{}
	for y := range c.size.Y {
		for x, t := range texels[y*c.size.X : (y+1)*c.size.X] {
			if t.r+t.g+t.b+t.a > 1.0/255 {
				lo, hi = image.Pt(min(lo.X, x), min(lo.Y, y)), image.Pt(max(hi.X, x+1), y+1)
			}
		}
	}
	if hi == (image.Point{}) {
		return nil
	}
	used := image.Rect(lo.X/grid*grid, lo.Y/grid*grid, roundUp(hi.X, grid), roundUp(hi.Y, grid))
	img := image.NewRGBA(used.Sub(c.size.Div(2)))
	for y := range used.Dy() {
		for x, t := range texels[(used.Min.Y+y)*c.size.X+used.Min.X:][:used.Dx()] {
			t.put(img.Pix[y*img.Stride+4*x:])
		}
	}
	return img
}

// layers returns the body and the neon, either of which may be nil. Neon has no alpha, so it adds to what is beneath.
func (c *canvas) layers() (body, neon *image.RGBA) {
	for i := range c.neon {
		c.neon[i].a = 0
	}
	return c.layer(c.body), c.layer(c.neon)
}
