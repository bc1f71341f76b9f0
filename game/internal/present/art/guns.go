package art

import "hypersomnia/game/internal/sim/rules"

// Gun is how a gun, or anything else that is held, looks and fires. Distances run along the aim, in metres.
type Gun struct {
	// Grip is measured from the holder, Foregrip and Muzzle from the grip.
	Grip, Foregrip, Muzzle float64
	Kick, Flash, Tracer    float64
	Hold                   Hold
	// Casing and Glow are the colours, as 0xRRGGBB, of its spent rounds and of its outline on the ground.
	// A gun that leaves no casings has 0.
	Casing, Glow uint32

	// Held is seen from above, with the grip at the origin. Side lies on the ground: outlines differ most from there.
	Held, Side, Icon ID

	model func() model
}

// Hold is a way of holding something.
type Hold uint8

// The holds.
const (
	AtShoulder Hold = iota
	AtArmsLength
	InOneHand
	OnShoulder
)

// A gun on the ground glows in the colour of its class.
const (
	sidearmGlow = 0xe4ecff
	quickGlow   = 0xc8f050
	rifleGlow   = 0xffc64a
	shotgunGlow = 0xff8a30
	scopedGlow  = 0xff5ad0
	heavyGlow   = 0xa884ff

	brass, redShell = 0xffc64a, 0xff5a48
)

// guns has a row for each weapon that can be held. Their sprites are numbered after all others.
var guns = func() [rules.WeaponCount]Gun {
	sidearm := func(muzzle, kick, flash, tracer float64, casing uint32, m func() model) Gun {
		return Gun{Grip: 0.62, Foregrip: 0.02, Muzzle: muzzle, Kick: kick, Flash: flash, Tracer: tracer, Hold: AtArmsLength, Casing: casing, Glow: sidearmGlow, model: m}
	}
	long := func(muzzle, kick, flash, tracer float64, casing, glow uint32, m func() model) Gun {
		return Gun{Grip: 0.38, Foregrip: min(0.38, muzzle*0.55), Muzzle: muzzle, Kick: kick, Flash: flash, Tracer: tracer, Casing: casing, Glow: glow, model: m}
	}
	tool := func(reach float64, glow uint32, m func() model) Gun {
		return Gun{Grip: 0.46, Muzzle: reach, Hold: InOneHand, Glow: glow, model: m}
	}
	rows := [rules.WeaponCount]Gun{
		rules.Pistol:        sidearm(0.32, 0.1, 0.45, 0.3, brass, pistol),
		rules.Revolver:      sidearm(0.48, 0.22, 0.75, 0.42, 0, revolver),
		rules.MachinePistol: sidearm(0.36, 0.05, 0.45, 0.2, brass, machinePistol),
		rules.SawnOff:       sidearm(0.42, 0.26, 1.05, 0.2, 0, sawnOff),

		rules.Submachine:  long(0.5, 0.04, 0.48, 0.24, brass, quickGlow, submachine),
		rules.Suppressed:  long(0.84, 0.03, 0.14, 0.16, brass, quickGlow, suppressed),
		rules.Rifle:       long(0.77, 0.07, 0.62, 0.3, brass, rifleGlow, rifle),
		rules.Carbine:     long(0.6, 0.06, 0.55, 0.3, brass, rifleGlow, carbine),
		rules.BattleRifle: long(0.95, 0.14, 0.8, 0.4, brass, rifleGlow, battleRifle),
		rules.Shotgun:     long(0.66, 0.2, 0.95, 0.22, redShell, shotgunGlow, shotgun),
		rules.AutoShotgun: long(0.64, 0.13, 0.8, 0.2, redShell, shotgunGlow, autoShotgun),
		rules.MachineGun:  long(0.98, 0.08, 0.85, 0.36, brass, heavyGlow, machineGun),
		rules.Marksman:    long(1.06, 0.22, 0.9, 0.5, brass, scopedGlow, marksman),
		rules.Sniper:      long(1.32, 0.3, 1.2, 0.66, brass, scopedGlow, sniper),
		rules.Launcher:    {Grip: 0.3, Foregrip: 0.26, Muzzle: 0.85, Kick: 0.25, Flash: 1.1, Tracer: 0.6, Hold: OnShoulder, Glow: heavyGlow, model: launcher},
		rules.Turret:      {Grip: 0.45, Muzzle: 1.45, Kick: 0.09, Flash: 1.05, Tracer: 0.44, Hold: AtArmsLength, Casing: brass, Glow: heavyGlow, model: turret},

		rules.Knife: tool(0.5, sidearmGlow, knife),
		rules.Blast: tool(0.2, 0xff2840, fragGrenade),
		rules.Smoke: tool(0.2, 0x8fb8ff, smokeGrenade),
		rules.Flash: tool(0.2, 0xfff0a0, flashGrenade),
	}
	next := firstGun
	for i := range rows {
		if g := &rows[i]; g.model != nil {
			g.Held, g.Side, g.Icon, next = next, next+1, next+2, next+3
		}
	}
	return rows
}()

// GunOf returns a weapon's look, which is for reading. What can't be held has the pistol's.
func GunOf(w rules.Weapon) *Gun {
	if !w.Held() {
		w = rules.Pistol
	}
	return &guns[w]
}

func gunRecipes() (all []recipe) {
	for _, g := range guns {
		if g.model != nil {
			m := g.model()
			all = append(all, m.above.recipe(m.above.paint), m.side.recipe(m.side.paint), m.side.recipe(m.side.silhouette))
		}
	}
	return all
}

// model is a weapon from above and from the side.
type model struct{ above, side parts }

// part is a raised piece in one paint, or a strip of neon.
type part struct {
	shape
	paint rgb
}

// neon is the paint of a part that is a light.
const neon rgb = 0

// parts are painted in order.
type parts []part

// recipe gives the parts a canvas that just holds them.
func (ps parts) recipe(paint func(*canvas)) recipe {
	const margin = 0.08
	r := recipe{density: Density, paint: paint}
	for _, p := range ps {
		r.width, r.height = max(r.width, 2*(max(-p.x0, p.x1)+margin)), max(r.height, 2*(max(-p.y0, p.y1)+margin))
	}
	return r
}

func (ps parts) paint(c *canvas) {
	for _, p := range ps {
		if p.paint == neon {
			c.tube(p.shape, white, 0.05)
		} else {
			c.solid(p.shape, p.paint, 0.04)
		}
	}
}

func (ps parts) silhouette(c *canvas) {
	for _, p := range ps {
		if p.paint == neon {
			c.each(p.shape, 0, func(i int, _, _, d float32) { c.over(i, texel{}, c.cover(d)) })
		} else {
			c.fill(p.grown(0.006), white)
		}
	}
}

// bar is a part that runs from one X to another.
func bar(from, to, y, thickness float32, paint rgb) part {
	return part{box((from+to)/2, y, to-from, thickness, min(thickness, to-from)/5), paint}
}

// plate is a part with corners, given as for polygon.
func plate(paint rgb, xy ...float32) part { return part{polygon(xy...), paint} }

// grip is a pistol grip with its trigger guard, seen from the side.
func grip(x float32, paint rgb) part {
	return part{polygon(x, 0, x+0.13, 0, x+0.06, 0.25, x-0.07, 0.23).plus(box(x+0.17, 0.05, 0.15, 0.12, 0.05).outline(0.025)), paint}
}
