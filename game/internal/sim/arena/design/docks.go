package design

import (
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// quayLevel leaves room to dig a dry dock that stays above the water.
const quayLevel terrain.Centimetres = 300

// docks is a harbour at dusk, 96 x 68 m, and made for the bomb: it has no vehicles and no core. Three lanes lead from the
// Resistance's yard in the east to two sites, and alleys join them. A spoil heap blinds the middle
// lane, but whoever climbs it sees both ways. The southern site lies out of sight in a dry dock.
func docks() (*arena.Map, error) {
	p, err := newMap("docks", 96, 68, terrain.Concrete, arena.Setting{Time: arena.Dusk, Backdrop: arena.Rocks})
	if err != nil {
		return nil, err
	}
	p.m.Terrain.Fill(quayLevel, terrain.Concrete)
	p.box(arena.Wall, -480, -340, 480, -332, unlit)
	p.sides(func(p pen, team arena.Team) {
		colour := teamNeon(team)
		p.box(arena.Wall, -480, -340, -472, 340, colour)
		p.at(-440, 0, 0).spawns(team, 2, 8)
		p.down(arena.Wall, -400, colour, -85, 85)
		p.light(-435, -70, 170, colour.dim())
		p.light(-435, 70, 170, colour.dim())
		p.put(arena.Health, -455, -200)
		p.put(arena.Armour, -455, 200)
	})
	harbour(p)
	customs(p)
	stackYard(p)
	dryDock(p)
	sheds(p)
	northLane(p)
	quay(p)
	return p.m, nil
}

// harbour is the water along the south, behind a railing.
func harbour(p pen) {
	field := p.m.Terrain
	for y := field.Height() - 3; y < field.Height(); y++ {
		for x := range field.Width() {
			field.Set(x, y, -150)
		}
	}
	p.box(arena.Planks, -472, 274, 472, 300, unlit)
	p.across(arena.Fence, 295, unlit, -472, 472)
}

// customs stands between the defenders' spawns and the court that joins both sites.
func customs(p pen) {
	p.pave(terrain.Asphalt, -390, -20, -130, 20)
	p.pave(terrain.Asphalt, -235, -130, -195, 120)
	p.house(-355, -125, -275, -25, "wgdw", arena.Tiles, navy)
	p.house(-355, 25, -275, 115, "dgww", arena.Planks, slate)
	p.shape(arena.Table, -330, -95, 0, 0, straw)
	p.put(arena.Bench, -325, 102)
	p.across(arena.RoadLine, 0, chalk, -385, -240, -190, -130)
	p.across(arena.Wall, -122, unlit, -275, -235, -200, -130)
	p.across(arena.Wall, 112, unlit, -275, -235, -200, -130)
	p.round(arena.Silo, -215, 0, 26, straw)
	p.put(arena.Crate, -150, -105, -161, -108, -262, 98)
	p.put(arena.Barrel, -145, 100, -265, -108)
	p.put(arena.Grenades, -250, -60)
	p.light(-215, -60, 190, lamp)
	p.light(-215, 60, 190, lamp)
	p.light(-320, 0, 130, cyan.dim())
	p.light(-410, -210, 220, moon)
	p.light(-410, 200, 220, moon)
}

// stackYard is the northern site, among containers.
func stackYard(p pen) {
	p.pave(terrain.Dirt, -290, -325, -70, -135)
	p.round(arena.BombSite, -212, -178, 100, unlit)
	p.container(-195, -250, 90, 55, brick)
	p.container(-295, -200, 90, 62, moss)
	p.container(-260, -305, 0, 62, straw)
	p.container(-115, -290, 0, 50, straw)
	p.put(arena.Crate, -140, -205, -129, -208, -255, -140)
	p.put(arena.Barrel, -160, -320, -151, -322)
	p.put(arena.Block, -235, -255)
	p.strew(arena.Puddle, 44, unlit, -155, -165, -240, -215, -95, -250)
	p.down(arena.Wall, -60, unlit, -332, -300, -268, -215, -183, -150)
	p.put(arena.Shotgun, -320, -290)
	p.light(-150, -240, 220, amber)
	p.light(-250, -230, 190, crimson)
	p.light(-95, -185, 150, lamp)
}

// dryDock is the southern site.
func dryDock(p pen) {
	const x, y = -190, 188
	p.pave(terrain.Rock, x-95, y-70, x+95, y+70)
	for along := -40; along <= 40; along += 20 {
		p.mound(x+along, y, 72, -75)
	}
	p.round(arena.BombSite, x-10, y-22, 100, unlit)
	p.shape(arena.Wreck, x+5, y+26, 0, 0, rust)
	p.strew(arena.Rubble, 26, unlit, x-50, y+10, x+45, y-15)
	p.round(arena.Silo, -305, 170, 24, moss)
	p.container(-315, 250, 90, 50, navy)
	p.put(arena.Crate, -280, 275, -269, 278, -100, 135)
	p.put(arena.Barrel, -72, 282)
	p.down(arena.Wall, -45, unlit, 160, 185, 217, 255, 285, 292)
	p.put(arena.Rifle, -350, 160)
	p.light(x+40, y, 200, mint)
	p.light(x-70, y, 200, violet)
}

// sheds part the lanes. The southern one can be fought through.
func sheds(p pen) {
	p.box(arena.Building, -130, -150, 35, -75, unlit)
	for i, paint := range []neon{chalk, rust, chalk} {
		p.round(arena.Silo, 103+67*i, -112, 70, paint)
	}
	p.box(arena.Building, 105, 75, 270, 160, amber)

	p.across(arena.Wall, 78, lime, -130, -20, 8, 70)
	p.across(arena.Wall, 157, lime, -62, 25, 52, 70)
	p.down(arena.Wall, -127, lime, 81, 115)
	p.across(arena.Wall, 118, lime, -130, -62)
	p.down(arena.Wall, -65, lime, 121, 154)
	p.down(arena.Wall, 67, lime, 81, 105, 131, 154)
	p.across(arena.Door, 78, lime, -20, 8)
	p.across(arena.Door, 157, lime, 25, 52)
	p.down(arena.Door, 67, lime, 105, 131)
	p.box(arena.Planks, -65, 78, 67, 157, unlit)
	p.box(arena.Planks, -127, 78, -65, 118, unlit)
	p.box(arena.Roof, -68, 75, 70, 160, rust)
	p.put(arena.Crate, -10, 120, 1, 122)
	p.put(arena.Health, -100, 98)
	p.light(0, 118, 150, lime.dim())

	p.pave(terrain.Asphalt, -130, -20, 390, 20)
	p.patch(terrain.Dirt, 20, 0, 80)
	p.mound(20, 0, 105, 290)
	p.put(arena.Marksman, 20, 0)
	p.down(arena.Sandbags, -109, unlit, -55, -20)
	p.strew(arena.Rubble, 30, unlit, -25, 30, 60, -35)
	p.round(arena.Helipad, 335, 0, 90, straw)
	p.container(190, 28, 0, 50, brick)
	p.put(arena.Crate, 150, -62, 161, -60)
	p.light(20, 0, 240, moon)
	p.light(-100, 0, 170, violet)
	p.light(190, -25, 200, magenta)
	p.light(52, -115, 110, lamp)
	p.light(88, 120, 110, lamp)
	p.light(335, 0, 240, lamp)
}

// northLane winds between containers.
func northLane(p pen) {
	p.pave(terrain.Asphalt, -55, -262, 390, -218)
	p.across(arena.RoadLine, -240, straw, -50, 385)
	p.strew(arena.Puddle, 40, unlit, 85, -205, 340, -290)
	p.container(30, -245, 90, 62, moss)
	p.container(140, -300, 90, 62, brick)
	p.container(175, -182, 90, 62, straw)
	p.container(290, -255, 15, 62, navy)
	p.put(arena.Crate, -20, -320, -9, -318, 100, -165)
	p.put(arena.Barrel, 235, -320, 245, -322)
	p.put(arena.Rifle, 215, -290)
	p.light(-15, -240, 190, crimson)
	p.light(100, -235, 200, amber)
	p.light(230, -235, 200, violet)
	p.light(390, -215, 220, moon)
}

// quay is the long lane, with cranes' legs for cover and a gravel bank half way.
func quay(p pen) {
	p.pave(terrain.Asphalt, -40, 225, 390, 270)
	p.patch(terrain.Sand, 175, 215, 45)
	p.mound(175, 215, 65, 230)
	for _, x := range []int{30, 85, 270, 325} {
		p.down(arena.Stripes, x, amber, 224, 267)
		p.round(arena.Pillar, x, 215, 18, amber)
		p.round(arena.Pillar, x, 276, 18, amber)
	}
	p.put(arena.Block, 0, 250)
	p.put(arena.Grenades, 298, 245)
	p.light(55, 240, 210, amber)
	p.light(175, 240, 190, moon)
	p.light(298, 240, 210, amber)
	p.light(400, 190, 200, moon)
}
