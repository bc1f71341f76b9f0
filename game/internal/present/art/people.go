package art

import "hypersomnia/game/internal/sim/arena"

// A person reads as one from above by a round head on broad shoulders of another tone. Metropolis wears dark blue with
// square packs, which stands out from its own pale lights. The Resistance wears sand and olive, with a scarf.

// Each faction has so many heads and torsos. The counts share no factor, so fifteen players all differ.
const heads, torsos = 5, 3

// Outfit is how one player looks.
type Outfit struct {
	Torso, Head, Arm, Leg ID
	// Back is the torso of someone who lies face down, with the hips at the origin.
	Back ID
	// Sleeves and Trousers are the colours, as 0xRRGGBB, for Limb.
	Sleeves, Trousers uint32
}

// OutfitOf returns the look of a team's player by their number.
func OutfitOf(team arena.Team, player int) Outfit {
	torso, head := ID(player%torsos), ID(player%heads)
	if team == arena.Resistance {
		return Outfit{firstRebel + torso, firstRebel + torsos + head, RebelArm, RebelLeg, RebelBack, uint32(sandCloth), uint32(olive)}
	}
	return Outfit{firstTrooper + torso, firstTrooper + torsos + head, TrooperArm, TrooperLeg, TrooperBack, uint32(uniform), uint32(navy)}
}

const (
	uniform   rgb = 0x27479e
	navy      rgb = 0x1b2a5c
	sandCloth rgb = 0xa39a5c

	paleSkin, tanSkin, darkSkin rgb = 0xf2c49c, 0xd1925e, 0x96603c
)

func peopleRecipes() (all []recipe) {
	for _, paint := range []func(*canvas){
		trooperTorso(radioPack), trooperTorso(airTanks), trooperTorso(fieldPack),
		trooperHelmet, beret, cappedHead(0xe8eefc, darkSkin), headset, bareHead(0xb5502a, paleSkin, ponytail()),
		rebelTorso(bedroll), rebelTorso(satchel), rebelTorso(jerrycan),
		hoodedHead, bandanna, brimmedHat, mohawk, bareHead(0x2a1c18, tanSkin, ponytail()),
	} {
		size := float32(1)
		if len(all)%(torsos+heads) < torsos {
			size = 1.6
		}
		all = append(all, recipe{size, 0.8 * size, Density, paint})
	}
	return all
}

func trooperTorso(pack func(*canvas)) func(*canvas) {
	return func(c *canvas) {
		shoulders := box(-0.02, 0, 0.4, 1.06, 0.11)
		c.fill(shoulders.grown(0.045), ink)
		pack(c)
		c.solid(shoulders, uniform, 0.16)
		c.solid(box(-0.02, 0, 0.5, 0.52, 0.12), navy, 0.08)
		for _, s := range sides() {
			c.livery(box(-0.02, s*0.41, 0.3, 0.17, 0.05), 1, 0.04)
		}
	}
}

func radioPack(c *canvas) {
	c.solid(line(-0.4, 0.15, -0.72, 0.26, 0.025), steel, 0.01)
	c.solid(box(-0.33, 0, 0.28, 0.48, 0.04), gunmetal, 0.06)
	c.livery(box(-0.39, -0.04, 0.07, 0.26, 0.02), 0.9, 0.02)
}

func airTanks(c *canvas) {
	for _, s := range sides() {
		c.solid(circle(-0.35, s*0.14, 0.14), steel, 0.12)
		c.livery(circle(-0.37, s*0.14, 0.055), 0.9, 0.02)
	}
}

func fieldPack(c *canvas) {
	c.solid(box(-0.36, 0, 0.36, 0.6, 0.09), navy.times(1.3), 0.1)
	for _, s := range sides() {
		c.livery(box(-0.4, s*0.15, 0.24, 0.05, 0.01), 0.8, 0.01)
	}
}

func rebelTorso(pack func(*canvas)) func(*canvas) {
	return func(c *canvas) {
		poncho := line(0, -0.2, 0, 0.2, 0.56)
		c.fill(poncho.grown(0.04), ink)
		c.livery(polygon(-0.2, 0.02, -0.48, 0.1, -0.8, 0.04, -0.67, 0.21, -0.78, 0.4, -0.45, 0.33, -0.15, 0.2), 0.8, 0.05)
		pack(c)
		c.solid(poncho, sandCloth, 0.17)
		c.weather(poncho, 12, 0.2)
		for _, s := range sides() {
			c.livery(line(-0.05, s*0.37, 0.05, s*0.37, 0.19), 1, 0.05)
		}
		c.livery(circle(-0.04, 0, 0.25), 0.7, 0.05)
	}
}

func bedroll(c *canvas) {
	c.solid(box(-0.3, -0.08, 0.32, 0.42, 0.12), leather, 0.1)
	c.solid(line(-0.45, -0.28, -0.47, 0.04, 0.17), olive, 0.07)
}

func satchel(c *canvas) { c.solid(line(-0.3, -0.34, -0.33, -0.16, 0.28), timber, 0.1) }

func jerrycan(c *canvas) {
	c.solid(box(-0.36, -0.1, 0.26, 0.4, 0.04), olive, 0.06)
	c.solid(line(-0.4, -0.22, -0.4, 0, 0.05), steel, 0.02)
}

// face paints a bare skull with its nose and ears, which hair or a hat then covers from behind.
func face(c *canvas, skin rgb) {
	c.solid(circle(0.03, 0, 0.185).plus(circle(0.215, 0, 0.04)).plus(line(0, -0.18, 0, 0.18, 0.07)), skin, 0.1)
}

func hair() shape { return circle(-0.04, 0, 0.19).minus(circle(0.3, 0, 0.2)) }

func ponytail() shape { return hair().plus(line(-0.2, 0, -0.36, -0.05, 0.11)) }

func bareHead(colour, skin rgb, style shape) func(*canvas) {
	return func(c *canvas) {
		face(c, skin)
		c.solid(style, colour, 0.12)
		c.weather(style, 30, 0.25)
	}
}

func trooperHelmet(c *canvas) {
	face(c, tanSkin)
	c.solid(circle(-0.04, 0, 0.215), 0x9db4e0, 0.18)
	c.fill(box(-0.05, 0, 0.38, 0.08, 0.02), navy)
	c.tube(circle(-0.04, 0, 0.2).outline(0.05).within(circle(0.22, 0, 0.2)), white, 0.06)
}

func beret(c *canvas) {
	face(c, paleSkin)
	c.livery(circle(-0.06, 0.04, 0.195), 0.85, 0.12)
	c.solid(circle(0.04, -0.07, 0.035), hazard, 0.02)
}

func cappedHead(cloth, skin rgb) func(*canvas) {
	return func(c *canvas) {
		face(c, skin)
		c.solid(box(0.15, 0, 0.24, 0.27, 0.1), rubber.times(1.5), 0.04)
		c.solid(circle(-0.02, 0, 0.175), cloth, 0.14)
	}
}

func headset(c *canvas) {
	bareHead(0xf0cc62, paleSkin, hair())(c)
	c.solid(box(-0.01, 0, 0.055, 0.4, 0.02), rubber, 0.02)
	for _, s := range sides() {
		c.livery(box(0, s*0.2, 0.13, 0.07, 0.03), 1, 0.02)
	}
}

func hoodedHead(c *canvas) {
	face(c, darkSkin)
	c.solid(circle(-0.01, 0, 0.21).plus(circle(-0.11, 0, 0.15)).minus(circle(0.27, 0, 0.17)), 0xf0dfb8, 0.13)
}

func bandanna(c *canvas) {
	face(c, tanSkin)
	c.solid(hair().plus(line(-0.2, 0, -0.34, -0.1, 0.07)).plus(line(-0.2, 0, -0.35, 0.05, 0.07)), 0xf4f0e6, 0.12)
	c.fill(circle(-0.08, 0, 0.11), 0x2a1c18)
}

func brimmedHat(c *canvas) {
	c.solid(circle(0, 0, 0.27), leather.times(1.25), 0.06)
	c.solid(line(-0.03, 0, 0.03, 0, 0.28), timber.times(1.25), 0.12)
}

func mohawk(c *canvas) {
	face(c, paleSkin)
	c.solid(line(-0.22, 0, 0.11, 0, 0.11), 0x8a1420, 0.05)
}

func trooperArm(c *canvas) {
	c.solid(line(0, 0, 0.46, 0, 0.2), uniform.times(1.15), 0.08)
	c.livery(box(0.37, 0, 0.05, 0.18, 0.01), 0.9, 0.01)
}

func rebelArm(c *canvas) {
	c.solid(line(0.2, 0, 0.48, 0, 0.15), tanSkin, 0.06)
	c.solid(line(0, 0, 0.2, 0, 0.21), sandCloth, 0.08)
}

func hand(c *canvas) { c.solid(circle(0, 0, 0.085), 0xe2ab7c, 0.06) }

// leg has its boot at the origin and trails back towards the hip.
func leg(trousers, boot rgb) func(*canvas) {
	return func(c *canvas) {
		c.solid(box(0.06, 0, 0.34, 0.19, 0.08), boot, 0.07)
		c.solid(line(-0.3, 0, -0.04, 0, 0.21), trousers, 0.09)
	}
}

func limb(c *canvas) { c.solid(line(0, 0, 0.45, 0, 0.23), white, 0.09) }

func trooperBack(c *canvas) {
	c.solid(symmetric(0.6, 0.25, 0.3, 0.22, -0.04, 0.15).grown(0.07), uniform, 0.14)
	c.solid(box(0.34, 0, 0.36, 0.34, 0.05), gunmetal, 0.06)
	for _, s := range sides() {
		c.livery(box(0.56, s*0.28, 0.18, 0.13, 0.05), 0.5, 0.04)
	}
}

func rebelBack(c *canvas) {
	c.solid(symmetric(0.6, 0.24, 0.2, 0.27, -0.08, 0.08).grown(0.07), sandCloth, 0.14)
	c.solid(box(0.3, -0.04, 0.34, 0.3, 0.1), leather, 0.08)
	c.livery(line(0.64, -0.16, 0.64, 0.18, 0.13).plus(line(0.64, 0.18, 0.8, 0.48, 0.11)), 0.5, 0.04)
}
