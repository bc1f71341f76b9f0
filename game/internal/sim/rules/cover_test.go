package rules

import (
	"math"
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// profileMap is a yard whose height depends on X alone. It runs straight between x, height pairs, and is level beyond them.
func profileMap(t testing.TB, points ...[2]int) *arena.Map {
	t.Helper()
	m := yardMap(t)
	sculpt(m, func(x, _ int) (terrain.Centimetres, terrain.Ground) {
		i := slices.IndexFunc(points, func(p [2]int) bool { return p[0] > x })
		if i <= 0 {
			return terrain.Centimetres(points[(i+len(points))%len(points)][1]), terrain.Asphalt
		}
		from, to := points[i-1], points[i]
		return terrain.Centimetres(from[1] + (to[1]-from[1])*(x-from[0])/(to[0]-from[0])), terrain.Asphalt
	})
	return m
}

// hills is rolling ground with no cliffs, strewn with walls and crates.
func hills(t testing.TB, seed uint64) *arena.Map {
	t.Helper()
	m, random := yardMap(t), fixed.Rand(seed)
	phase := float64(random.Between(0, 600)) / 100
	sculpt(m, func(x, y int) (terrain.Centimetres, terrain.Ground) {
		u, v := float64(x), float64(y)
		return terrain.Centimetres(500 + 150*math.Sin(u/4+phase)*math.Cos(v/5) + 90*math.Sin((u+v)/7+2*phase)), terrain.Grass
	})
	for i := range 16 {
		o := arena.NewObject([]arena.Kind{arena.Wall, arena.Pillar, arena.Crate, arena.Crate}[i%4], inHills(&random))
		o.Angle = fixed.Angle(random.Uint64())
		m.Objects = append(m.Objects, o)
	}
	return m
}

func inHills(random *fixed.Rand) fixed.Vec {
	return at(float64(random.Between(4000, 8000))/100, float64(random.Between(2000, 6000))/100)
}

// clearance returns the centimetres by which the line between two people's eyes passes over the ground.
// It shares no code with the rules.
func clearance(f *terrain.Field, a, b fixed.Vec) float64 {
	const steps = 200
	from, to, least := float64(f.Sample(a).Height+150), float64(f.Sample(b).Height+150), math.Inf(1)
	for i := range int64(steps) {
		least = min(least, from+(to-from)*float64(i)/steps-float64(f.Sample(a.Add(b.Sub(a).MulDiv(i, steps))).Height))
	}
	return least
}

// rounding is the centimetres of a crest that can lie between two of the rules' samples, in hills.
const rounding = 15

func TestSightIsMutualAndFollowsTheGround(t *testing.T) {
	var seen, behindHills, inSmoke int
	for seed := range uint64(5) {
		y, random := playOn(t, hills(t, seed), Deathmatch), fixed.Rand(seed+100)
		for range 3 {
			y.smokes.Add(smoke{Pos: inHills(&random)})
		}
		y.run(Second)
		for range 4000 {
			a, b := inHills(&random), inHills(&random)
			inSight, sees, over := y.Setup.InSight(a, b), y.Sees(a, b), clearance(y.Setup.Map.Terrain, a, b)
			if inSight != y.Setup.InSight(b, a) || sees != y.Sees(b, a) {
				t.Fatalf("seed %d: only one of %v and %v sees the other", seed, a, b)
			}
			switch {
			case inSight && over < -rounding, !inSight && over > rounding && y.Setup.Scene.Clear(a, b, arena.LayerTall) && y.Setup.Scene.Clear(b, a, arena.LayerTall):
				t.Fatalf("seed %d: in sight is %v between %v and %v, %.0f cm over the ground", seed, inSight, a, b, over)
			case sees:
				seen++
			case inSight:
				inSmoke++
			case over < 0:
				behindHills++
			}
		}
	}
	if min(seen, behindHills, inSmoke) < 1000 {
		t.Errorf("%d pairs in sight, %d behind hills and %d behind smoke prove little", seen, behindHills, inSmoke)
	}
}

func TestShadowsAreWherePeopleAreHidden(t *testing.T) {
	s, random, shaded := playOn(t, hills(t, 1), Deathmatch).Setup, fixed.Rand(1), 0
	for range 500 {
		eye, direction := inHills(&random), fixed.Angle(random.Uint64())
		spans := s.Shadows(nil, eye, direction, 30*fixed.Metre)
		for far := fixed.Metre; far < 30*fixed.Metre; far += fixed.Metre {
			dark := slices.ContainsFunc(spans, func(s Span) bool { return far >= s.From && far < s.To })
			if over := clearance(s.Map.Terrain, eye, eye.Add(fixed.Polar(direction, far))); dark && over > rounding || !dark && over < -rounding {
				t.Fatalf("from %v along %d: shadow is %v at %.0f m, %.0f cm over the ground", eye, direction, dark, far.Float(), over)
			}
			if dark {
				shaded++
			}
		}
	}
	if shaded < 500 {
		t.Errorf("only %d places were in shadow", shaded)
	}
}

// Everybody runs about and fires straight at an enemy, hidden or not.
func TestNoDirectShotHitsSomeoneWhoWasHiddenAllAlong(t *testing.T) {
	const players, ticks = 12, 20 * Second
	var hits, blind int
	for seed := range uint64(6) {
		y, random := playOn(t, hills(t, seed), Deathmatch), fixed.Rand(seed)
		y.Setup.Tuning.Person.Health = 30000
		for i := range players {
			y.add(arena.Metropolis+arena.Team(i%2), inHills(&random))
		}
		var places [][players]fixed.Vec
		fired := map[[2]uint32]int{} // by player and serial: an index into places
		for tick := range int(ticks) {
			for id := range PlayerID(players) {
				if (tick+int(id))%30 == 0 {
					y.arm(id, allGuns()[random.Between(0, int32(len(allGuns())-1))])
					way := inHills(&random).Sub(y.pos(id))
					y.frame.Inputs[id] = Input{Move: MoveOf(int(way.X), int(way.Y)), Buttons: Fire}
				}
				y.aim(id, y.pos((id+1+2*PlayerID(tick/120))%players))
			}
			events := Step(y.World, &y.frame)
			places = append(places, [players]fixed.Vec{})
			for id := range PlayerID(players) {
				places[tick][id] = y.pos(id)
			}
			for _, e := range events {
				switch key := [2]uint32{uint32(e.Player), e.Serial}; {
				case e.Kind == Shot:
					if fired[key] = tick; !y.Setup.InSight(e.Pos, y.pos((e.Player+1+2*PlayerID(tick/120))%players)) {
						blind++
					}
				case e.Kind == Hit && e.Bounces == 0 && e.Pellet < 16: // neither a ricochet nor a rocket's blast
					hits++
					muzzle := places[fired[key]][e.Player]
					if !slices.ContainsFunc(places[fired[key]:], func(then [players]fixed.Vec) bool {
						return y.Setup.InSight(muzzle, then[e.Victim]) && clearance(y.Setup.Map.Terrain, muzzle, then[e.Victim]) > -rounding
					}) {
						t.Fatalf("seed %d: the victim was never in sight: %+v", seed, e)
					}
				}
			}
		}
	}
	if hits < 500 || blind < 500 {
		t.Errorf("%d hits and %d shots at hidden people prove little", hits, blind)
	}
}

func TestNothingHurtsAnybodyAcrossTheRidge(t *testing.T) {
	ridge, _, err := arena.Load("testdata/ridge.hsmap")
	if err != nil {
		t.Fatal(err)
	}
	for _, weapon := range append(allGuns(), Knife, Blast, Flash) {
		for _, x := range []float64{1, 2, 4, 6, 8.4} {
			y := playOn(t, ridge, Deathmatch)
			west, east := y.add(arena.Metropolis, at(x, 12)), y.add(arena.Resistance, at(20.6, 12))
			y.give(west, Gun{Weapon: weapon, Loaded: 1})
			y.switchTo(west, weapon.Slot())
			y.run(drawTime)
			y.hold(west, 0, 0, Fire)
			y.run(2 * Second)
			if len(y.events(Shot))+len(y.events(Thrown))+len(y.events(Slashed)) == 0 {
				t.Fatalf("the %s was never used", weapon)
			}
			if y.Player(east).Health < 100 || y.Blindness(east) > 0 || y.CanSee(west, y.pos(east)) {
				t.Errorf("the %s got over from %.0f m: %+v", weapon, x, y.events(Hit))
			}
		}
	}
}

func TestACrestOrADitchHidesAndHighGroundSeesMore(t *testing.T) {
	crest := profileMap(t, [2]int{30, 100}, [2]int{34, 320}, [2]int{38, 100})
	ditch := profileMap(t, [2]int{36, 400}, [2]int{39, 130}, [2]int{42, 130}, [2]int{45, 400})
	hill := profileMap(t, [2]int{10, 800}, [2]int{20, 100}, [2]int{30, 100}, [2]int{34, 320}, [2]int{38, 100})
	for _, c := range []struct {
		name     string
		m        *arena.Map
		from, to float64
		seen     bool
	}{
		{"behind a crest", crest, 22, 42, false},
		{"on a crest", crest, 22, 34, true},
		{"in a ditch", ditch, 22, 40, false},
		{"beyond a ditch", ditch, 22, 48, true},
		{"in a ditch, from its edge", ditch, 36, 40, true},
		{"behind a crest, from a hill", hill, 10, 42, true},
	} {
		y := playOn(t, c.m, Deathmatch)
		shooter, target := y.add(arena.Metropolis, at(c.from, 20)), y.add(arena.Resistance, at(c.to, 20))
		y.arm(shooter, Marksman)
		y.tap(shooter, Fire)
		y.run(Second)
		if seen, hit := y.Setup.InSight(y.pos(shooter), y.pos(target)), len(y.events(Hit)) > 0; seen != c.seen || hit != c.seen {
			t.Errorf("%s: seen %v, hit %v", c.name, seen, hit)
		}
	}
}

func TestABulletPassesOverSomeoneInADitchAndEndsInAHill(t *testing.T) {
	y := playOn(t, profileMap(t, [2]int{36, 400}, [2]int{39, 130}, [2]int{42, 130}, [2]int{45, 400}, [2]int{52, 400}, [2]int{60, 1100}), Deathmatch)
	shooter, _, beyond := y.add(arena.Metropolis, at(22, 20)), y.add(arena.Resistance, at(40, 20)), y.add(arena.Resistance, at(48, 20))
	y.arm(shooter, Marksman)
	y.tap(shooter, Fire)
	y.run(2 * Second)
	if hits := y.events(Hit); len(hits) != 1 || hits[0].Victim != beyond {
		t.Fatalf("hits: %+v", hits)
	}
	y.put(shooter, at(22, 40))
	y.tap(shooter, Fire)
	y.run(Second)
	if ends := y.events(Impact); len(ends) != 1 || ends[0].Surface != Earth || !ends[0].Pos.Within(at(66, 40), 8*fixed.Metre) {
		t.Errorf("impacts: %+v", ends)
	}
}

func TestACrestStopsABlast(t *testing.T) {
	y := playOn(t, profileMap(t, [2]int{30, 100}, [2]int{32, 290}, [2]int{34, 100}), Deathmatch)
	open, covered := y.add(arena.Resistance, at(25, 20)), y.add(arena.Resistance, at(34, 20))
	y.detonate(blast{cause: Event{Player: Nobody, Weapon: Blast, Pos: at(29.5, 20)}, tuning: y.Setup.Tuning.Grenade.Blast})
	if y.Player(open).Health == 100 || y.Player(covered).Health < 100 {
		t.Errorf("health is %d in the open and %d behind the crest", y.Player(open).Health, y.Player(covered).Health)
	}
}
