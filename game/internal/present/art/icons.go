package art

import "image"

func icon(s shape) recipe {
	return recipe{1, 1, Density, func(c *canvas) { c.fill(s, white) }}
}

func grenadeIcon() shape {
	shell := line(0, 0.08, 0, 0.18, 0.54).minus(box(0, 0.13, 1, 0.06, 0))
	return shell.plus(box(0, -0.3, 0.2, 0.16, 0.02)).plus(line(0, -0.38, 0.24, -0.3, 0.08)).plus(line(0.24, -0.3, 0.37, 0.02, 0.07)).
		plus(circle(-0.21, -0.32, 0.09).outline(0.045))
}

func armourIcon() shape {
	shield := symmetric(0.44, 0, 0.28, 0.24, 0.04, 0.36, -0.32, 0.37, -0.44, 0).turned(0.25)
	return shield.minus(shield.grown(-0.1).outline(0.045))
}

func skullIcon() shape {
	s := circle(0, -0.08, 0.37).plus(box(0, 0.26, 0.42, 0.34, 0.06)).minus(polygon(0, 0.08, 0.06, 0.2, -0.06, 0.2))
	for _, side := range sides() {
		s = s.minus(circle(side*0.16, -0.03, 0.105)).minus(box(side*0.07, 0.39, 0.04, 0.18, 0))
	}
	return s
}

func truckIcon() shape {
	s := polygon(-0.47, -0.06, -0.1, -0.06, -0.08, -0.28, 0.16, -0.28, 0.28, -0.08, 0.47, -0.03, 0.47, 0.17, -0.47, 0.17).
		minus(polygon(-0.01, -0.21, 0.12, -0.21, 0.2, -0.08, -0.02, -0.08))
	return wheeled(s, 0.26, 0.12)
}

// metropolisEmblem is three towers in a hexagon.
func metropolisEmblem() shape {
	frame := hexagon(0.43).turned(0.25)
	towers := box(0, 0.1, 0.13, 0.68, 0).plus(box(-0.18, 0.2, 0.12, 0.5, 0)).plus(box(0.18, 0.2, 0.12, 0.62, 0))
	return frame.outline(0.07).plus(towers.within(frame))
}

// resistanceEmblem is a star breaking out of a ring.
func resistanceEmblem() shape {
	s := star(5, 0.48, 0.19).turned(-0.25).moved(0, 0.02)
	return circle(0, 0.02, 0.37).outline(0.07).minus(s.grown(0.05)).plus(s)
}

// AppIcon returns the application's icon, a neon moon in a gunsight, with the given number of pixels a side.
// The number is rounded up to a multiple of 16.
func AppIcon(pixels int) *image.RGBA {
	const cyan, pink rgb = 0x28d6ff, 0xff4fa8
	pixels = roundUp(max(pixels, 1), 2*grid)
	var c canvas
	c.reset(1, 1, float32(pixels))
	plate := box(0, 0, 0.96, 0.96, 0.2)
	c.fill(plate, 0x0c0f24)
	c.mist(plate, 0x3a1a66, func(x, y float32) float32 { return ease(-0.6, 0.9, x+y) })
	c.tube(circle(0, 0, 0.33).outline(0.04).minus(cross(1, 0.13)), cyan, 0.1)
	c.tube(cross(0.82, 0.04).minus(circle(0, 0, 0.27)), cyan, 0.06)
	c.tube(crescent(0.21), pink, 0.14)
	c.tube(star(4, 0.085, 0.025).moved(0.09, -0.06), white, 0.06)
	img := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	for i, body := range c.body {
		n := c.neon[i].lit(body.a)
		texel{min(body.r+n.r, body.a), min(body.g+n.g, body.a), min(body.b+n.b, body.a), body.a}.put(img.Pix[4*i:])
	}
	return img
}

func wheeled(body shape, reach, radius float32) shape {
	for _, side := range sides() {
		body = body.minus(circle(side*reach, 0.2, radius+0.04)).plus(circle(side*reach, 0.2, radius-0.04).outline(0.08))
	}
	return body
}

func gunTruckIcon() shape {
	hull := polygon(-0.47, -0.08, 0.24, -0.08, 0.47, 0.02, 0.47, 0.19, -0.47, 0.19)
	return wheeled(hull.plus(box(-0.14, -0.22, 0.3, 0.2, 0.05)).plus(line(0, -0.24, 0.4, -0.28, 0.06)), 0.26, 0.12)
}

func buggyIcon() shape {
	frame := polygon(-0.3, 0, 0.16, 0, 0.46, 0.08, 0.3, 0.2, -0.3, 0.2).plus(strokes(0.05, -0.2, 0, -0.16, -0.22, 0.04, -0.22, 0.2, 0.02))
	return wheeled(frame.plus(strokes(0.05, -0.3, 0, -0.4, -0.16, -0.3, -0.16)), 0.3, 0.15)
}
