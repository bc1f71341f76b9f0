package design

import (
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// MinIslandSide is the side of the smallest island, in metres.
	MinIslandSide = 64
	// fortSide is the side from which an island has room for walled bases and a village.
	fortSide = 240
)

// island is a map being built from wild terrain.
type island struct {
	pen
	side   int
	random fixed.Rand
	works  *earthworks
	// fortified islands have forts, a village and outposts; smaller ones have two camps.
	fortified bool
	climate   climate
}

// climate is what grows on an island, and its light. Chances are in hundredths, for each square of seven metres.
type climate struct {
	time                    arena.TimeOfDay
	tree                    arena.Kind
	woods, boulders, bushes int
	litter                  arena.Kind
}

// The seed picks one.
var climates = []climate{
	{arena.Day, arena.Tree, 260, 7, 12, arena.Flowers},
	{arena.Dusk, arena.Tree, 90, 22, 6, arena.Rubble},
	{arena.Day, arena.Palm, 220, 7, 16, arena.Flowers},
	{arena.Dusk, arena.Palm, 320, 5, 22, arena.Puddle},
	{arena.Night, arena.Tree, 420, 9, 10, arena.Puddle},
}

// Island returns a playable island, side metres square: a base for each team,
// three roads between them, cover, pickups, vehicles, and every mode's objectives.
func Island(seed uint64, side int) (*arena.Map, error) {
	if side < MinIslandSide || side > terrain.MaxSide {
		return nil, fmt.Errorf("an island of %d m: the size must be %d to %d m", side, MinIslandSide, terrain.MaxSide)
	}
	field, err := terrain.Island(seed, side)
	if err != nil {
		return nil, err
	}
	m := arena.New(fmt.Sprintf("island %d", seed), field)
	s := &island{
		climate: climates[seed%uint64(len(climates))],
		pen:     pen{m: m, origin: metres(side/2, side/2)}, side: side,
		random: fixed.Rand(^seed), works: newEarthworks(field), fortified: side >= fortSide,
	}
	m.Time = s.climate.time
	west := s.at(-side*27/100*10, s.between(-side/20, side/20)*10, 0)
	east := s.at(side*27/100*10, s.between(-side/20, side/20)*10, 180)
	roads := s.layRoads(west, east)
	stations := s.surveyStations(west)
	outposts := s.surveyOutposts(roads, append([]pen{west, east}, stations...))
	s.level(west, east, stations, outposts)
	s.works.finish(terrain.Noise(s.random.Uint64()))

	if s.fortified {
		fort(west, arena.Metropolis)
		fort(east, arena.Resistance)
		s.sides(village)
	} else {
		camp(west, arena.Metropolis)
		camp(east, arena.Resistance)
		s.sides(func(p pen, _ arena.Team) { p.put(arena.Health, 0, -30) })
		for _, r := range roads[1:] {
			r.pen(m, len(r.points)/3).round(arena.BombSite, 0, 0, 2*roadRadius, unlit)
		}
	}
	for _, site := range stations {
		pumpingStation(site)
	}
	for i, site := range outposts {
		outpost(site, i)
	}
	s.raiseBanks(roads)
	s.lightRoads(roads)
	s.scatterNature()
	s.hideCaches(west.origin)
	return m, nil
}

func (s *island) between(lo, hi int) int { return int(s.random.Between(int32(lo), int32(hi))) }

// layRoads joins the bases' gates by a highway through the middle and a track
// either side of it. On a large island a fourth road crosses all three.
func (s *island) layRoads(west, east pen) []road {
	gate, flank := 60, 50
	if s.fortified {
		gate, flank = fortHalfLength, fortHalfWidth
	}
	stray := func(x, y int) fixed.Vec { // x and y are in hundredths of the side
		return s.point(x*s.side/10+s.between(-s.side, s.side)/4, y*s.side/10+s.between(-s.side, s.side)/4)
	}
	leg := gate + s.side/5
	street := min(villageRadius+s.side/8, s.side*3/2) // the straight part of the highway, either side of the middle
	roads := []road{newRoad(terrain.Asphalt,
		west.origin, west.point(leg, 0), s.point(-street, 0), s.origin, s.point(street, 0), east.point(leg, 0), east.origin)}
	leg = flank + s.side/3
	north, south := stray(0, -24), stray(0, 24)
	north.X, south.X = s.origin.X, s.origin.X
	for i, far := range []fixed.Vec{north, south} {
		sign := 2*i - 1
		roads = append(roads, newRoad(terrain.Dirt,
			west.origin, west.point(0, sign*leg), west.point(0, sign*(leg+s.side/3)), stray(-16, sign*24),
			far.Sub(metres(s.side/16, 0)), far.Add(metres(s.side/16, 0)),
			stray(16, sign*24), east.point(0, -sign*(leg+s.side/3)), east.point(0, -sign*leg), east.origin))
	}
	if s.fortified {
		roads = append(roads, newRoad(terrain.Dirt, north, south))
	}
	for i := len(roads) - 1; i >= 0; i-- { // the highway goes on top
		s.works.lay(roads[i])
	}
	return roads
}

// surveyStations puts a bomb site on either side of the highway, near enough to each other for the defenders to get across.
func (s *island) surveyStations(west pen) []pen {
	if !s.fortified {
		return nil
	}
	setBack := min(s.side*3/4, 240)
	between := west.at(fortHalfLength+s.side*3/4, 0, 0)
	return []pen{between.at(0, -setBack, 180), between.at(0, setBack, 0)}
}

// surveyOutposts picks sites beside the roads and away from those that are taken, each with a pen whose -Y faces its road.
func (s *island) surveyOutposts(roads []road, taken []pen) []pen {
	const spacing, setBack = 44, 135
	if !s.fortified {
		return nil
	}
	var sites []pen
	for _, r := range roads {
		for i := spacing / 2; i < len(r.points)-1; i += spacing + s.side/64 {
			site := r.pen(s.m, i).at(0, 0, 180*s.between(0, 1)).at(0, setBack, 0)
			free := !site.origin.Within(s.origin, decimetres(villageRadius+160, 0).X) && s.works.clearance(site.origin) > 7*fixed.Metre
			for _, other := range slices.Concat(taken, sites) {
				free = free && !site.origin.Within(other.origin, 38*fixed.Metre)
			}
			if free {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

func (s *island) level(west, east pen, stations, outposts []pen) {
	for _, site := range stations {
		s.works.clear(site, pumpRadius)
	}
	for _, site := range outposts {
		s.works.clear(site, 70)
	}
	if !s.fortified {
		s.works.clear(west, 110)
		s.works.clear(east, 110)
		return
	}
	s.works.flatten(west, 250)
	s.works.flatten(east, 250)
	s.works.flatten(s.pen, villageRadius)
}

// raiseBanks heaps earth beside the roads, now on one side and now on the other. A bank hides whoever is behind it, and can be climbed.
func (s *island) raiseBanks(roads []road) {
	const spacing, setBack, radius, rise = 29, 125, 70, 170
	for _, r := range roads {
		for i := spacing; i < len(r.points)-spacing; i += spacing {
			p := r.pen(s.m, i).at(0, 0, 180*s.between(0, 1)).at(0, setBack, 0)
			ends := []fixed.Vec{p.point(-radius, 0), p.origin, p.point(radius, 0)}
			if !slices.ContainsFunc(ends, func(at fixed.Vec) bool { return !s.suits(at) || s.works.clearance(at) < 7*fixed.Metre }) {
				p.mound(-radius/2, 0, radius, rise)
				p.mound(radius/2, 0, radius, rise)
			}
		}
	}
}

// lightRoads puts lamps along the roads, and now and then some cover on the verge.
func (s *island) lightRoads(roads []road) {
	const spacing = 17
	for n, r := range roads {
		colour := []neon{lamp, violet, mint, amber}[n]
		for i := spacing; i < len(r.points)-spacing/2; i += spacing {
			p := r.pen(s.m, i).at(0, 0, 180*(i/spacing%2))
			if s.works.built(p.origin) {
				continue
			}
			p.light(0, 25, 240, colour)
			if verge := p.at(0, 68, 0); s.works.clearance(verge.origin) > 2*fixed.Metre && s.suits(verge.origin) {
				verge.shape([]arena.Kind{arena.Sandbags, arena.Fence, arena.Wreck}[s.between(0, 2)], 0, 0, 36, 6, rust)
			}
		}
	}
}

// suits reports whether a place is dry, gentle, and not built on.
func (s *island) suits(p fixed.Vec) bool {
	x, y := int(p.X/fixed.Metre), int(p.Y/fixed.Metre)
	return s.m.Terrain.At(x, y) > 15 && s.m.Terrain.Rise(x, y) < 45 && !s.works.built(p)
}

// scatterNature grows woods and bushes and strews boulders, one to a square of a grid and
// clear of its sides, so that there is always a way between them.
func (s *island) scatterNature() {
	const square = 7
	woods := terrain.Noise(s.random.Uint64())
	corner := pen{m: s.m}
	for y := square / 2; y < s.side-square; y += square {
		for x := square / 2; x < s.side-square; x += square {
			p := corner.at(10*x+s.between(-17, 17), 10*y+s.between(-17, 17), s.between(0, 359))
			if !s.suits(p.origin) || s.works.clearance(p.origin) < 4*fixed.Metre {
				continue
			}
			c, ground := s.climate, s.m.Terrain.Ground(x, y)
			trees := 6 + int(max(woods.At(x, y, 55, 2), 0).Of(int32(c.woods)))
			switch luck := s.between(0, 99); {
			case luck < c.boulders:
				p.shape(arena.Boulder, 0, 0, s.between(20, 42), s.between(16, 30), unlit)
			case luck < c.boulders+c.bushes && ground == terrain.Grass:
				p.round(arena.Bush, 0, 0, s.between(24, 40), unlit)
			case luck < c.boulders+c.bushes+trees && (ground == terrain.Grass || c.tree == arena.Palm && ground == terrain.Sand):
				p.round(c.tree, 0, 0, s.between(36, 68), unlit)
			case luck > 91 && c.time == arena.Night:
				p.light(0, 0, s.between(160, 260), []neon{moon, mint, violet, magenta}[luck%4])
			case luck > 84 && ground != terrain.Sand:
				p.shape(c.litter, 0, 0, s.between(20, 40), 20, []neon{chalk, amber, magenta}[luck%3])
			}
		}
	}
}

// hideCaches rewards leaving the roads, wherever a player can walk to from home.
func (s *island) hideCaches(home fixed.Vec) {
	reach := arena.NewReach(s.m, fixed.Metre)
	reach.Spread(home)
	square := 36 + s.side/32
	corner := pen{m: s.m}
	for y := square / 2; y < s.side; y += square {
		for x := square / 2; x < s.side; x += square {
			p := corner.at(10*(x+s.between(-9, 9)), 10*(y+s.between(-9, 9)), 0)
			if s.suits(p.origin) && s.works.clearance(p.origin) > 6*fixed.Metre && reach.Gets(p.origin, 0) {
				p.put(arena.Health+arena.Kind(s.between(0, int(arena.Grenades-arena.Health))), 0, 0)
				p.light(0, 0, 130, amber)
			}
		}
	}
}
