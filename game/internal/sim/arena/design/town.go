package design

import (
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// The centre lines of the town's streets, either side of its middle, and half their width.
const (
	innerAvenue = 170
	outerAvenue = 500
	crossStreet = 360
	halfStreet  = 40
)

// town is a market town by day, 160 x 120 m. Its street grid is the same for both teams, but its
// blocks differ, so that a player can tell where they are: Metropolis has the
// container yard, and the Resistance the park.
func town() (*arena.Map, error) {
	p, err := newMap("town", 160, 120, terrain.Concrete, arena.Setting{Time: arena.Day, Backdrop: arena.Forest})
	if err != nil {
		return nil, err
	}
	p.sides(func(p pen, team arena.Team) {
		p.box(arena.Wall, -800, -600, -792, 600, unlit)
		p.box(arena.Wall, -792, -600, 792, -592, unlit)
		streets(p)
		depot(p, team)
		outskirts(p, team)
		plaza(p)
	})
	p.put(arena.BombSite, -335, -180, -275, 130)
	p.round(arena.Pillar, 0, 0, 50, cyan)
	containerYard(p.at(-335, -180, 0))
	park(p.at(335, 180, 0))
	shops(p.at(-335, 180, 0), magenta, lime)
	shops(p.at(335, -180, 180), violet, crimson)
	market(p.at(0, 240, 0))
	hall(p.at(0, -240, 0))
	return p.m, nil
}

func streets(p pen) {
	p.pave(terrain.Asphalt, -outerAvenue-halfStreet, -592, -outerAvenue+halfStreet, 592)
	p.pave(terrain.Asphalt, -innerAvenue-halfStreet, -592, -innerAvenue+halfStreet, 592)
	p.pave(terrain.Asphalt, -792, -crossStreet-halfStreet, 792, -crossStreet+halfStreet)
	p.pave(terrain.Asphalt, -600, -halfStreet, -innerAvenue, halfStreet)
	for _, y := range []int{-crossStreet, 0, crossStreet} {
		p.across(arena.RoadLine, y, chalk, -420, -250)
		for _, x := range []int{-outerAvenue + 58, -innerAvenue - 58} {
			p.shape(arena.Crossing, x, y, 26, 2*halfStreet-8, chalk)
		}
		p.put(arena.Manhole, -350, y+18)
		p.light(-outerAvenue, y, 230, lamp)
		p.light(-innerAvenue, y, 230, lamp)
		p.light(-335, y, 200, moon)
		// Cover on alternate kerbs breaks up each long street.
		p.box(arena.Planter, -420, y-48, -385, y-38, unlit)
		p.round(arena.Tree, -270, y+44, 56, unlit)
		p.put(arena.Crate, -284, y+44)
	}
	for _, y := range []int{-500, -180, 180, 500} {
		p.light(-outerAvenue, y, 200, amber)
		p.light(-innerAvenue, y, 200, violet)
		p.at(-outerAvenue-42, y-32, 90).shape(arena.Wreck, 0, 0, 0, 0, []neon{navy, brick, straw}[(y+500)%3])
		p.down(arena.RoadLine, -outerAvenue, chalk, y-85, y+85)
		p.down(arena.RoadLine, -innerAvenue, chalk, y-85, y+85)
		p.put(arena.Barrel, -innerAvenue-42, y+60)
	}
	p.across(arena.RoadLine, -crossStreet, chalk, -120, 120)
	p.light(0, -crossStreet, 220, mint)
	p.put(arena.Marksman, 0, -crossStreet-48)
}

// depot is a team's base: a yard with three gates, and a covered room to spawn in.
func depot(p pen, team arena.Team) {
	colour := teamNeon(team)
	p.pave(terrain.Asphalt, -690, -crossStreet, -610, crossStreet)
	p.down(arena.Wall, -560, colour, -233, -45, 45, 233)
	p.across(arena.Wall, -230, colour, -792, -695, -605, -563)
	p.across(arena.Wall, 230, colour, -792, -695, -605, -563)

	p.at(-758, 0, 0).spawns(team, 2, 10)
	p.box(arena.Tiles, -792, -107, -715, 107, slate)
	p.down(arena.Stripes, -560, amber, -45, 45)
	p.shape(arena.Arrow, -595, 0, 30, 15, chalk)
	p.down(arena.Wall, -712, colour, -113, -70, -46, 46, 70, 113)
	p.across(arena.Wall, -110, colour, -760, -715)
	p.across(arena.Wall, 110, colour, -760, -715)
	p.light(-730, -58, 160, colour.dim())
	p.light(-730, 58, 160, colour.dim())

	p.at(-650, -150, -90).owned(arena.Truck, team, 0, 0)
	p.owned(arena.Truck, team, -640, 0)
	p.at(-650, 150, 90).owned(arena.GunTruck, team, 0, 0)
	p.at(-590, -185, -90).owned(arena.Buggy, team, 0, 0)
	p.objective(team, -725, 172)
	p.put(arena.Rifle, -700, -28, -700, 28)
	p.put(arena.Health, -765, -165)
	p.put(arena.Armour, -765, -195)
	p.put(arena.Crate, -574, -70, -574, -81, -585, -72, -574, 120, -574, 131)
	p.put(arena.Barrel, -574, 218, -584, 219, -720, -218)
	for _, y := range []int{-160, 0, 160} {
		p.light(-605, y, 220, colour.dim())
	}

	p.box(arena.Building, -792, -310, -705, -233, colour)
	p.box(arena.Building, -792, 233, -705, 310, colour)
	p.light(-650, -330, 220, lamp)
	p.light(-650, 330, 220, lamp)
}

// outskirts lines the town's long side with houses, and alleys that join behind them.
func outskirts(p pen, team arena.Team) {
	signs := []neon{magenta, mint, amber, violet, crimson, lime, cyan}
	roofs := []neon{brick, slate, straw, brick, moss, rust, navy}
	fronts := [][3]int{ // left, right, and how far back from the street
		{-765, -670, 10}, {-640, -555, 0}, {-445, -345, 0}, {-318, -225, 25},
		{-115, -20, 20}, {10, 115, 20}, {225, 330, 0}, {357, 445, 30}, {555, 660, 15}, {690, 765, 0},
	}
	for i, front := range fronts {
		sign := signs[(i+3*int(team))%len(signs)]
		left, right, street := front[0], front[1], -415-front[2]
		back, plan := -555+i%3*15, []string{"dgdw", "gwdg", "wddg"}[i%3]
		p.house(left, back, right, street, plan, []arena.Kind{arena.Planks, arena.Tiles}[i%2], roofs[(i+3*int(team))%len(roofs)])
		p.shape(arena.Table, left+25, back+28, 0, 0, straw)
		p.strew(arena.Flowers, 16, sign, left+18, street+8, right-18, street+8)
		p.light((left+right)/2, street+12, 130, sign)
		p.light(right+14, -565, 150, sign)
		p.put(arena.Crate+arena.Kind(i%2), left+25, -584)
	}
	p.put(arena.Health, -5, -572, 343, -500)
	p.put(arena.Grenades, -331, -500)
}

// plaza draws half of the square in the middle, which trucks can cross beside the fountain.
func plaza(p pen) {
	p.box(arena.Tiles, -125, -140, 0, 140, straw)
	p.put(arena.Armour, 0, -42)
	p.light(-45, 0, 200, cyan.dim())
	for _, y := range []int{-105, 105} {
		p.put(arena.Bench, -88, y*7/9)
		p.round(arena.Tree, -88, y, 50, unlit)
		p.light(-55, y*4/5, 150, magenta.dim())
	}
	p.box(arena.Planter, -120, -75, -110, -45, unlit)
	p.box(arena.Planter, -120, 45, -110, 75, unlit)
	p.across(arena.Wall, -125, magenta, -25, 25)
	p.put(arena.Block, -48, 128)
	p.put(arena.Crate, -38, -125)
}

func containerYard(p pen) {
	p.pave(terrain.Dirt, -110, -125, 110, 125)
	for i, at := range [][3]int{
		{-70, -105, 0}, {45, -108, 0}, {-95, -25, 90}, {-25, -45, 0}, {70, -35, 90},
		{10, 25, 20}, {-65, 60, 0}, {85, 70, 90}, {-20, 110, 0},
	} {
		p.container(at[0], at[1], at[2], 62, []neon{straw, brick, navy, moss}[i%4])
	}
	p.put(arena.Crate, -20, -100, -9, -104, 30, -60, 40, 80, 51, 82, 44, 91, -100, 105)
	p.put(arena.Barrel, -65, -20, -62, -10, 100, -80, 100, 15)
	p.put(arena.Block, -85, 25)
	p.strew(arena.Puddle, 36, unlit, 10, -75, -45, 88)
	p.put(arena.Shotgun, -35, 0)
	p.put(arena.Health, 15, 70)
	p.light(-45, -75, 150, amber)
	p.light(35, -15, 160, crimson)
	p.light(-50, 15, 130, amber)
	p.light(20, 75, 160, mint)
}

func park(p pen) {
	p.pave(terrain.Grass, -110, -125, 110, 125)
	p.pave(terrain.Dirt, -110, -35, 110, -20)
	p.pave(terrain.Dirt, -50, -125, -35, 125)
	p.mound(35, 50, 85, -175)
	p.patch(terrain.Sand, 35, 50, 52)
	p.mound(45, -80, 60, 110)
	for i, at := range [][2]int{{-85, -100}, {-80, 5}, {-88, 55}, {-75, 105}, {-10, -105}, {90, -105}, {95, 0}, {92, 110}, {-15, 112}} {
		p.round(arena.Tree, at[0], at[1], 44+i%3*9, unlit)
	}
	p.at(-80, -58, 20).shape(arena.Boulder, 0, 0, 36, 26, unlit)
	p.at(-12, -2, 100).shape(arena.Boulder, 0, 0, 34, 24, unlit)
	p.at(75, -58, 200).shape(arena.Boulder, 0, 0, 30, 24, unlit)
	p.put(arena.Bench, -18, -45, 30, -14)
	p.strew(arena.Bush, 28, unlit, 20, -75, -68, 30, 98, 60, -18, 82, -100, -75)
	p.strew(arena.Flowers, 22, magenta, -62, -95, 62, -8, -62, 80)
	p.strew(arena.Flowers, 20, amber, 60, -105, -22, 25)
	p.put(arena.Shotgun, 45, -85)
	p.put(arena.Health, -42, 55)
	p.light(-42, -28, 170, lime)
	p.light(35, 50, 190, cyan)
	p.light(50, -75, 150, mint)
	p.light(-55, 85, 140, violet)
}

// shops is a block cut by two alleys, with a bar that can be fought through.
func shops(p pen, sign, inside neon) {
	p.house(-110, -125, -20, -30, "gwdg", arena.Tiles, brick)
	p.box(arena.Building, -110, 0, -45, 125, amber)
	p.box(arena.Building, -15, 55, 110, 125, cyan)

	p.across(arena.Wall, -122, inside, 10, 45, 70, 110)
	p.across(arena.Wall, 22, inside, 10, 70, 95, 110)
	p.down(arena.Wall, 13, inside, -119, -30, -5, 19)
	p.down(arena.Wall, 107, inside, -119, -75, -50, 19)
	p.across(arena.Door, -122, inside, 45, 70)
	p.across(arena.Door, 22, inside, 70, 95)
	p.down(arena.Door, 13, inside, -30, -5)
	p.down(arena.Door, 107, inside, -75, -50)
	p.box(arena.Planks, 13, -122, 107, 22, unlit)
	p.box(arena.Roof, 10, -125, 110, 25, slate)
	p.box(arena.Barrier, 38, -90, 44, -45, unlit)
	p.shape(arena.Table, 72, -25, 0, 0, brick)
	p.put(arena.Grenades, 27, -70)
	p.put(arena.Barrel, 96, -110, 87, -112, 24, 10)
	p.light(65, -80, 130, inside)
	p.light(50, -10, 110, sign.dim())

	p.put(arena.Rifle, -20, 25)
	p.put(arena.Crate, -38, 8)
	p.light(-15, 15, 140, sign)
	p.light(-65, -138, 130, sign)
	p.light(-30, 110, 110, amber)
}

func market(p pen) {
	p.pave(terrain.Dirt, -115, -60, 115, 60)
	for i := range 8 {
		x, y := -96+i%4*58+i/4*18, -35+i/4*70
		colour := []neon{amber, crimson, lime, magenta, mint}[i%5]
		p.shape(arena.Container, x, y, 32, 24, colour)
		p.light(x, y/3, 100, colour.dim())
		p.put(arena.Crate+arena.Kind(i%2), x, y*55/35)
	}
	p.put(arena.Health, 0, 0)
}

// hall is a colonnade with a door on each side.
func hall(p pen) {
	p.box(arena.Tiles, -112, -62, 112, 62, chalk)
	p.box(arena.Roof, -115, -65, 115, 65, moss)
	for _, half := range []pen{p, p.at(0, 0, 180)} {
		half.across(arena.Wall, -62, violet, -115, -75, -50, -14, 14, 50, 75, 115)
		half.across(arena.Glass, -62, unlit, -14, 14)
		half.down(arena.Wall, -112, violet, -59, -14, 14, 59)
		for _, x := range []int{-70, -24, 24, 70} {
			half.round(arena.Pillar, x, -22, 14, violet)
		}
		half.put(arena.Crate, -100, -50)
		half.light(-55, 0, 180, magenta.dim())
	}
	p.put(arena.Health, 0, 0)
}
