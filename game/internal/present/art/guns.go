package art

import "hypersomnia/game/internal/sim/rules"

// Gun is how a gun looks, is held and fires. Distances run along the aim, in metres.
type Gun struct {
	// Grip is measured from the holder, Foregrip and Muzzle from the grip.
	Grip, Foregrip, Muzzle float64
	Kick, Flash, Tracer    float64
	// Sidearm guns are held straight ahead, and others at the shoulder.
	Sidearm bool
	// Casing and Glow are the colours, as 0xRRGGBB, of its spent rounds and of its pickup.
	Casing, Glow uint32

	// Held is seen from above, with the grip at the origin. Side is the pickup: outlines differ most from there.
	Held, Side, Icon ID

	above func(*canvas)
	side  func() profile
}

const brass = 0xffc64a

// guns has a row for each weapon that is a gun. Their sprites are numbered after all others.
var guns = func() [rules.WeaponCount]Gun {
	rows := [rules.WeaponCount]Gun{
		rules.Pistol: {
			Grip: 0.6, Foregrip: 0.02, Muzzle: 0.32, Kick: 0.1, Flash: 0.45, Tracer: 0.3, Sidearm: true,
			Casing: brass, Glow: brass, above: heldPistol, side: pistolProfile,
		},
		rules.Rifle: {
			Grip: 0.36, Foregrip: 0.36, Muzzle: 0.77, Kick: 0.07, Flash: 0.62, Tracer: 0.3,
			Casing: brass, Glow: brass, above: heldRifle, side: rifleProfile,
		},
		rules.Shotgun: {
			Grip: 0.36, Foregrip: 0.34, Muzzle: 0.66, Kick: 0.2, Flash: 0.95, Tracer: 0.22,
			Casing: 0xff5a48, Glow: brass, above: heldShotgun, side: shotgunProfile,
		},
		rules.Marksman: {
			Grip: 0.36, Foregrip: 0.4, Muzzle: 1.06, Kick: 0.22, Flash: 0.9, Tracer: 0.5,
			Casing: brass, Glow: 0xff5ad0, above: heldMarksman, side: marksmanProfile,
		},
	}
	for w := range rules.WeaponCount {
		if w.IsGun() && rows[w].above == nil {
			rows[w] = rows[rules.Rifle]
			if w.Slot() == rules.Sidearm {
				rows[w] = rows[rules.Pistol]
			}
		}
	}
	next := firstGun
	for i := range rows {
		if g := &rows[i]; g.above != nil {
			g.Held, g.Side, g.Icon, next = next, next+1, next+2, next+3
		}
	}
	return rows
}()

// GunOf returns a weapon's look, which is for reading. What is no gun has the pistol's.
func GunOf(w rules.Weapon) *Gun {
	if !w.IsGun() {
		w = rules.Pistol
	}
	return &guns[w]
}

func gunRecipes() (all []recipe) {
	for _, g := range guns {
		if g.above != nil {
			side := g.side()
			all = append(all, recipe{float32(2*g.Muzzle + 0.4), 0.5, Density, g.above}, recipe{2, 1, Density, side.paint}, recipe{2, 1, Density, side.icon})
		}
	}
	return all
}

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
