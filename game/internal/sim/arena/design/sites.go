package design

import (
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// The sizes of an island's sites, in decimetres.
const (
	fortHalfLength = 180
	fortHalfWidth  = 150
	villageRadius  = 230
)

// fort is a walled base with a gate ahead and one to each side. Its roads meet in the yard.
func fort(p pen, team arena.Team) {
	const x, y = fortHalfLength, fortHalfWidth
	colour := teamNeon(team)
	p.pave(terrain.Concrete, -x, -y, x, y)
	p.pave(terrain.Asphalt, -40, -y, 40, y)
	p.pave(terrain.Asphalt, 0, -40, x, 40)
	p.down(arena.Wall, -x, colour, -y, -14, 14, y)
	p.down(arena.Wall, x, colour, -y, -55, 55, y)
	for _, side := range []int{-1, 1} {
		p.across(arena.Wall, side*y, colour, -x, -55, 55, x)
		p.round(arena.Pillar, -x, side*y, 30, colour)
		p.round(arena.Pillar, x, side*y, 30, colour)
		p.across(arena.Wall, side*82, colour, -150, -103)
		p.light(-116, side*45, 150, colour.dim())
		p.light(0, side*135, 220, colour.dim())
		p.put(arena.Rifle, -88, side*25)
		p.down(arena.Sandbags, x+28, unlit, side*80-15, side*80+15)
		p.across(arena.Stripes, side*y, amber, -55, 55)
	}
	p.at(-140, 0, 0).spawns(team, 2, 8)
	p.down(arena.Wall, -100, colour, -85, 85)

	p.owned(arena.Truck, team, 95, -20)
	p.at(-18, -85, -90).owned(arena.Truck, team, 0, 0)
	p.at(18, 85, 90).owned(arena.Truck, team, 0, 0)
	p.owned(arena.GunTruck, team, 95, 22)
	p.at(-62, -45, -90).owned(arena.Buggy, team, 0, 0)
	p.objective(team, 90, 100)
	p.across(arena.Sandbags, 58, unlit, 135, 160)
	p.house(75, -125, 150, -72, "wgdg", arena.Tiles, moss)
	p.down(arena.Stripes, x, amber, -55, 55)
	p.put(arena.Health, -130, -118)
	p.put(arena.Armour, -130, 118)
	p.put(arena.Crate, -75, -138, -86, -138, -80, -127, 168, 70, 168, 81)
	p.put(arena.Barrel, -72, 139, -82, 140, 62, -138)
	p.light(-20, 0, 240, moon)
	p.light(150, 0, 240, colour)
}

// camp is the open base of a small island.
func camp(p pen, team arena.Team) {
	colour := teamNeon(team)
	p.patch(terrain.Concrete, -20, 0, 85)
	p.at(-74, 0, 0).spawns(team, 3, 6)
	p.down(arena.Wall, -44, colour, -58, 58)
	p.owned(arena.Truck, team, 40, 0)
	p.objective(team, 0, 60)
	p.put(arena.Rifle, -32, -20)
	p.put(arena.Armour, -32, 20)
	p.put(arena.Crate, 60, -62, 71, -60)
	p.across(arena.Sandbags, -72, unlit, 5, 45)
	p.light(-74, 0, 160, colour.dim())
	p.light(10, -20, 200, colour)
}

// village draws half of the houses around the crossroads in an island's middle.
func village(p pen, team arena.Team) {
	sign, inside := magenta, amber
	if team == arena.Resistance {
		sign, inside = violet, lime
	}
	p.pave(terrain.Dirt, -160, -150, -50, -50)
	p.house(-170, -120, -115, -62, "gdgw", arena.Planks, straw)
	p.house(-100, -175, -52, -110, "wgdg", arena.Planks, rust)
	p.strew(arena.Flowers, 20, sign, -108, -122, -142, -54)
	p.put(arena.Crate, -100, -65, -65, -98)
	p.put(arena.Armour, -85, -85)
	p.light(-80, -75, 180, sign)

	p.house(-160, 57, -60, 143, "ddgd", arena.Planks, brick)
	p.put(arena.Shotgun, -110, 120)
	p.put(arena.Barrel, -146, 72, -74, 72)
	p.light(-110, 100, 140, inside)

	p.round(arena.Palm, -195, 80, 55, unlit)
	p.strew(arena.Bush, 28, unlit, -178, 128, -85, 162)
	p.round(arena.Palm, -130, -165, 48, unlit)
	p.light(-130, 0, 220, lamp)
	p.light(0, -60, 200, mint)
}

// outpost is a roadside place to fight from. There are four, taken in turn.
func outpost(p pen, number int) {
	switch number % 4 {
	case 0: // a bunker
		p.patch(terrain.Concrete, 0, 0, 50)
		p.across(arena.Sandbags, -32, unlit, -45, -13, 13, 45)
		p.down(arena.Wall, -42, crimson, -29, 30)
		p.down(arena.Wall, 42, crimson, -29, 30)
		p.across(arena.Wall, 33, crimson, -45, 10)
		p.put(arena.Marksman, -20, 10)
		p.light(0, 0, 200, crimson)
	case 1: // a depot
		p.patch(terrain.Dirt, 0, 0, 65)
		p.container(-30, 10, 80, 62, straw)
		p.container(28, 32, 10, 50, rust)
		p.put(arena.Crate, 20, -25, 31, -22, 25, -36)
		p.put(arena.Barrel, 50, -5, -5, -42)
		p.put(arena.Grenades, 8, 0)
		p.light(10, -8, 210, amber)
	case 2: // a ring of standing stones
		p.patch(terrain.Rock, 0, 0, 35)
		for i := range 6 {
			p.at(0, 0, 60*i).round(arena.Pillar, 48, 0, 18, violet)
		}
		p.put(arena.Health, 0, 0)
		p.light(0, 0, 240, violet)
	default: // a checkpoint
		p.patch(terrain.Concrete, 0, 0, 45)
		p.house(-22, 5, 28, 50, "dgwg", arena.Planks, slate)
		p.across(arena.Sandbags, -35, unlit, -45, -10, 15, 50)
		p.put(arena.Block, -45, 0)
		p.put(arena.Rifle, 0, -12)
		p.light(0, -15, 210, mint)
	}
}

// pumpRadius is the room that a pumping station takes, in decimetres.
const pumpRadius = 95

// pumpingStation is a bomb site whose -Y faces the highway.
func pumpingStation(p pen) {
	p.patch(terrain.Concrete, 0, 0, 75)
	p.put(arena.BombSite, 0, 0)
	p.round(arena.Silo, -18, 12, 28, chalk)
	p.box(arena.Generator, -35, 55, 35, 80, lime)
	p.down(arena.Wall, 68, lime, -45, -15, 15, 45)
	p.down(arena.Wall, -68, lime, -45, -5)
	p.across(arena.Sandbags, -59, unlit, -20, 20)
	p.strew(arena.Puddle, 34, unlit, 15, 32)
	p.put(arena.Crate, 28, -22, 30, -11)
	p.light(10, 0, 240, lime)
}
