package design

import (
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// tightArena is a neon power plant by night. It is 72 x 46 m, and the same for both teams when turned half round.
// Trucks circle a ring road, whose long sides are the rifle lanes; the middle
// lane is a close fight from cover to cover, around a reactor with the armour.
func tightArena() (*arena.Map, error) {
	p, err := newMap("arena", 72, 46, terrain.Concrete, arena.Setting{Time: arena.Night, Backdrop: arena.Towers})
	if err != nil {
		return nil, err
	}
	p.sides(func(p pen, team arena.Team) {
		p.box(arena.Wall, -360, -230, -352, 230, teamNeon(team))
		p.box(arena.Wall, -352, -230, 0, -222, violet)
		p.box(arena.Wall, -352, 222, 0, 230, violet)
		arenaBase(p, team)
		arenaRing(p)
		arenaMiddle(p)
	})
	p.round(arena.BombSite, -140, -15, 56, unlit)
	p.round(arena.BombSite, -150, 96, 56, unlit)
	p.pave(terrain.Asphalt, -40, -50, 40, 50)
	p.round(arena.Silo, 0, 0, 36, magenta)
	return p.m, nil
}

func arenaBase(p pen, team arena.Team) {
	colour := teamNeon(team)
	p.at(-322, 0, 0).spawns(team, 2, 8)
	p.box(arena.Tiles, -352, -87, -278, 87, slate)
	p.down(arena.Stripes, -266, amber, -14, 14)
	p.down(arena.Wall, -275, colour, -93, -14, 14, 93)
	p.across(arena.Wall, -90, colour, -315, -278)
	p.across(arena.Wall, 90, colour, -315, -278)
	p.light(-298, -50, 150, colour.dim())
	p.light(-298, 50, 150, colour.dim())
	p.light(-240, 0, 170, colour)

	p.owned(arena.Truck, team, -305, -172)
	p.put(arena.Rifle, -296, -112)
	p.put(arena.Barrel, -343, -213, -334, -215, -344, -203)
	p.light(-305, -138, 170, lamp.dim())

	p.objective(team, -330, 112)
	p.down(arena.Sandbags, -280, unlit, 95, 145)
	p.put(arena.Health, -296, 195)
}

func arenaRing(p pen) {
	p.pave(terrain.Asphalt, -340, -200, 0, -140)
	p.pave(terrain.Asphalt, -260, 140, 0, 200)
	p.pave(terrain.Asphalt, -260, -200, -200, 200)

	p.across(arena.RoadLine, -170, chalk, -225, 0)
	p.across(arena.RoadLine, 170, chalk, -225, 0)
	p.at(-230, -95, -90).shape(arena.Arrow, 0, 0, 30, 15, chalk)
	p.at(-230, 95, -90).shape(arena.Arrow, 0, 0, 30, 15, chalk)
	p.put(arena.Manhole, -215, 30, -40, -155)
	p.strew(arena.Puddle, 36, unlit, -165, 185, -245, -45)

	// Cover keeps to the outer wall, which leaves trucks 6 m or more.
	p.box(arena.Wall, -153, -222, -147, -198, amber)
	p.put(arena.Crate, -138, -214, -127, -215, -70, -214)
	p.box(arena.Barrier, -44, -206, -14, -200, unlit)
	p.put(arena.Marksman, 0, -208)
	p.light(-190, -180, 190, amber)
	p.light(-85, -175, 180, magenta)
	p.light(0, -170, 150, moon)

	p.box(arena.Wall, -203, 198, -197, 222, mint)
	p.round(arena.Pillar, -110, 210, 20, mint)
	p.put(arena.Barrel, -188, 214, -179, 215)
	p.put(arena.Block, -60, 210)
	p.light(-200, 170, 180, violet)
	p.light(-95, 172, 180, mint)
}

func arenaMiddle(p pen) {
	// A solid block to the north, and a workshop with three doors to the south.
	p.box(arena.Building, -190, -130, -105, -75, magenta)
	p.across(arena.Wall, -127, violet, -75, -20)
	p.down(arena.Wall, -72, violet, -124, -85)
	p.put(arena.Grenades, -54, -108)
	p.put(arena.Crate, -30, -115)
	p.light(-42, -88, 130, violet)

	p.across(arena.Wall, 62, mint, -190, -128, -104, -85)
	p.across(arena.Wall, 127, mint, -190, -172, -148, -85)
	p.down(arena.Wall, -187, mint, 65, 82, 106, 124)
	p.down(arena.Wall, -88, mint, 65, 82, 106, 124)
	p.down(arena.Glass, -88, unlit, 82, 106)
	p.across(arena.Door, 62, mint, -128, -104)
	p.across(arena.Door, 127, mint, -172, -148)
	p.down(arena.Door, -187, mint, 82, 106)
	p.box(arena.Tiles, -187, 62, -88, 127, moss)
	p.put(arena.Shotgun, -108, 105)
	p.put(arena.Crate, -145, 72, -156, 72)
	p.light(-135, 96, 130, mint.dim())
	p.across(arena.Fence, 127, unlit, -55, -20)

	// This wall hides the spawn room's door from the middle.
	p.down(arena.Wall, -185, crimson, -32, 32)
	p.put(arena.Health, -172, 0)
	p.light(-150, -10, 170, crimson)
	p.at(-115, -32, 60).across(arena.Sandbags, 0, unlit, -16, 16)
	p.put(arena.Crate, -120, 22, -109, 24, -115, 11, -165, -62)
	p.put(arena.Barrel, -150, 50)

	p.shape(arena.Generator, -58, -45, 20, 16, cyan)
	p.down(arena.Stripes, -43, amber, -50, 50)
	p.at(-55, 52, 45).shape(arena.Wall, 0, 0, 40, 6, amber)
	p.put(arena.Block, -62, 2)
	p.put(arena.Armour, 0, -34)
	p.light(-34, 0, 170, magenta.dim())
	p.light(-50, 90, 150, amber.dim())
}
