package art

// Metropolis's troopers are all corners and pale plate. The Resistance are round: a hood, a poncho and a scarf.

func trooperTorso(c *canvas) {
	c.solid(box(-0.31, 0, 0.3, 0.52, 0.04), slate, 0.06)
	for _, s := range sides() {
		c.tube(box(-0.39, s*0.13, 0.07, 0.15, 0.02), white, 0.12)
	}
	c.solid(symmetric(0.24, 0.14, 0.14, 0.34, -0.2, 0.34, -0.26, 0.16), steel, 0.1)
	for _, s := range sides() {
		c.solid(polygon(0.2, s*0.25, 0.22, s*0.44, 0.1, s*0.56, -0.26, s*0.58, -0.18, s*0.25), ceramic, 0.06)
		c.livery(polygon(0.13, s*0.34, 0.14, s*0.42, 0.07, s*0.5, -0.17, s*0.51, -0.13, s*0.34), 1, 0.03)
	}
}

func trooperHead(c *canvas) {
	c.solid(symmetric(0.22, 0.08, 0.11, 0.18, -0.11, 0.18, -0.19, 0.09).grown(0.025), ceramic, 0.11)
	c.fill(box(-0.06, 0, 0.26, 0.07, 0.02), slate)
	visor := symmetric(0.235, 0.085, 0.11, 0.185, 0.05, 0.16, 0.13, 0.06)
	c.fill(visor.grown(0.018), ink)
	c.tube(visor, white, 0.1)
}

func trooperArm(c *canvas) {
	c.solid(line(0, 0, 0.48, 0, 0.16), gunmetal, 0.06)
	c.solid(box(0.32, 0, 0.27, 0.18, 0.04), ceramic, 0.07)
}

const canvasCloth rgb = 0x9ca35e

func rebelTorso(c *canvas) {
	c.livery(polygon(-0.2, 0.02, -0.5, 0.1, -0.8, 0.06, -0.66, 0.19, -0.76, 0.33, -0.45, 0.29, -0.15, 0.2), 0.8, 0.05)
	c.solid(box(-0.3, -0.08, 0.32, 0.42, 0.12), leather, 0.1)
	c.solid(line(-0.45, -0.26, -0.47, 0.04, 0.15), olive, 0.07)
	poncho := line(-0.02, -0.28, -0.02, 0.28, 0.5)
	c.solid(poncho, canvasCloth, 0.17)
	c.weather(poncho, 12, 0.2)
	for _, s := range sides() {
		c.livery(line(-0.08, s*0.39, 0.05, s*0.4, 0.27), 1, 0.06)
	}
	c.livery(circle(-0.04, 0, 0.22), 0.8, 0.05)
}

func rebelHead(c *canvas) {
	c.solid(circle(0.1, 0, 0.135), rubber, 0.05)
	hood := circle(0, 0, 0.205).plus(circle(-0.1, 0, 0.15)).minus(circle(0.27, 0, 0.17))
	c.solid(hood, 0xe6d2a6, 0.13)
	c.solid(circle(0.27, 0, 0.2).outline(0.06).within(circle(0, 0, 0.225)), leather, 0.03)
	for _, s := range sides() {
		c.tube(circle(0.18, s*0.06, 0.04), white, 0.08)
	}
}

func rebelArm(c *canvas) {
	c.solid(line(0.2, 0, 0.48, 0, 0.14), 0xd49a6e, 0.06)
	c.solid(line(0, 0, 0.2, 0, 0.2), canvasCloth, 0.08)
}

func glove(c *canvas) { c.solid(circle(0, 0, 0.075), gunmetal, 0.06) }

// leg has its boot at the origin and trails back towards the hip.
func leg(trousers, boot rgb) func(*canvas) {
	return func(c *canvas) {
		c.solid(box(0.06, 0, 0.34, 0.19, 0.08), boot, 0.07)
		c.solid(line(-0.3, 0, -0.04, 0, 0.21), trousers, 0.09)
	}
}

// sprawl paints the limbs of someone lying face down.
func sprawl(c *canvas, trousers, sleeves, boots rgb) {
	c.shadow(line(-0.7, 0, 0.5, 0, 0.6), 0.25, 0.4)
	for _, limb := range [][6]float32{{-0.15, -0.12, -0.55, -0.3, -0.95, -0.22}, {-0.15, 0.12, -0.48, 0.36, -0.78, 0.58}} {
		c.solid(line(limb[4], limb[5], limb[4]-0.04, limb[5]*1.25, 0.19), boots, 0.07)
		c.solid(line(limb[0], limb[1], limb[2], limb[3], 0.24).plus(line(limb[2], limb[3], limb[4]+0.06, limb[5], 0.2)), trousers, 0.09)
	}
	for _, limb := range [][6]float32{{0.35, -0.28, 0.52, -0.6, 0.86, -0.56}, {0.33, 0.28, 0.2, 0.6, -0.08, 0.7}} {
		c.solid(circle(limb[4], limb[5], 0.085), gunmetal, 0.06)
		c.solid(line(limb[0], limb[1], limb[2], limb[3], 0.18).plus(line(limb[2], limb[3], limb[4]*0.9, limb[5], 0.14)), sleeves, 0.07)
	}
}

func trooperCorpse(c *canvas) {
	sprawl(c, gunmetal, slate, steel)
	c.solid(symmetric(0.5, 0.3, 0.2, 0.3, -0.22, 0.2).grown(0.02), steel, 0.1)
	c.solid(box(0.16, 0, 0.4, 0.36, 0.04), slate, 0.06)
	for _, s := range sides() {
		c.livery(box(0.38, s*0.33, 0.26, 0.2, 0.03), 0.4, 0.04)
	}
	c.solid(hexagon(0.19).grown(0.02).moved(0.68, 0.05), steel, 0.1)
}

func rebelCorpse(c *canvas) {
	sprawl(c, gunmetal, olive, leather)
	c.solid(symmetric(0.44, 0.26, 0, 0.3, -0.3, 0).grown(0.07), olive, 0.14)
	c.solid(box(0.12, -0.04, 0.36, 0.32, 0.1), leather, 0.08)
	c.livery(line(0.48, -0.16, 0.48, 0.18, 0.13).plus(line(0.48, 0.18, 0.76, 0.56, 0.11)), 0.4, 0.04)
	c.solid(circle(0.68, -0.04, 0.2), khaki, 0.12)
}
