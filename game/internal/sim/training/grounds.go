package training

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// plan lays out a map, in metres.
type plan struct {
	*arena.Map
	posts []post
}

// post is where a target stands, or the middle of the beat that it walks.
type post struct {
	at   fixed.Vec
	beat fixed.Metres // to either side, along Y
}

func metres(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(x) * fixed.Metre, Y: fixed.Metres(y) * fixed.Metre}
}

func newPlan(name string, width, height int) (*plan, error) {
	field, err := terrain.New(width, height)
	if err != nil {
		return nil, err
	}
	field.Fill(100, terrain.Concrete)
	p := &plan{Map: &arena.Map{Name: name, Terrain: field, Setting: arena.Setting{Time: arena.Dusk, Backdrop: arena.OpenLand}}}
	for x := 8; x < width; x += 16 {
		p.put(arena.Light, x, height/2).Size = metres(26, 26)
	}
	return p, nil
}

func (p *plan) put(kind arena.Kind, x, y int) *arena.Object {
	p.Objects = append(p.Objects, arena.NewObject(kind, metres(x, y)))
	return &p.Objects[len(p.Objects)-1]
}

// line puts a wall, or something like one, from a place to one that is level with it or below it.
func (p *plan) line(kind arena.Kind, x, y, toX, toY int) {
	o, way := p.put(kind, 0, 0), metres(toX-x, toY-y)
	o.Pos, o.Angle, o.Size.X = metres(x+toX, y+toY).MulDiv(1, 2), way.Angle(), way.Len()
	if kind == arena.Wall {
		o.Colour = [3]uint8{45, 226, 255}
	}
}

// target gives a spawn only to one that stands. Those are all taken but the fallen's, so each comes back in its place.
func (p *plan) target(x, y, beat int) {
	if beat == 0 {
		p.put(arena.Spawn, x, y).Team = arena.Resistance
	}
	p.posts = append(p.posts, post{metres(x, y), fixed.Metres(beat) * fixed.Metre})
}

// The course runs east along y = lane. These are the places of its stations.
const (
	lane = 20

	startX, firstMarkX, secondMarkX = 24, 34, 56
	shootX, knifeX, pitX            = 68, 82, 102
	scopeX, farX                    = 112, 138
	truckX, finishX                 = 120, 196
)

func courseGrounds() (*plan, error) {
	p, err := newPlan("training course", 220, 2*lane)
	if err != nil {
		return nil, err
	}
	p.put(arena.Spawn, startX, lane).Team = arena.Metropolis
	p.line(arena.Wall, 16, lane-10, 16, lane+10)
	p.line(arena.Wall, 16, lane-10, scopeX, lane-10)
	p.line(arena.Wall, 16, lane+10, scopeX, lane+10)
	p.put(arena.Crate, 42, lane-4)
	p.put(arena.Crate, 43, lane-5)
	p.put(arena.Barrel, 48, lane+5)

	for y := lane - 4; y <= lane+4; y += 4 {
		p.target(shootX, y, 0)
	}
	p.target(knifeX, lane+4, 0)

	p.put(arena.Grenades, pitX-13, lane-2)
	p.target(pitX, lane-6, 0)
	p.put(arena.Barrel, pitX+1, lane-8)
	p.put(arena.Crate, pitX+2, lane-5)

	p.put(arena.Marksman, scopeX, lane)
	p.target(farX, lane, 0)

	p.put(arena.Truck, truckX, lane+6).Team = arena.Metropolis
	for i, x := range []int{152, 166, 180} {
		for y := range 3 {
			p.put(arena.Crate, x, lane+y-1+4*(i%2*2-1))
		}
	}
	return p, nil
}

func rangeGrounds() (*plan, error) {
	const line, middle = 30, 22
	p, err := newPlan("firing range", 96, 2*middle)
	if err != nil {
		return nil, err
	}
	p.put(arena.Spawn, line-2, middle).Team = arena.Metropolis
	p.line(arena.Barrier, line, middle-11, line, middle-3)
	p.line(arena.Barrier, line, middle+3, line, middle+11)
	p.line(arena.Wall, line+44, middle-14, line+44, middle+14)
	for i, kind := range []arena.Kind{arena.Health, arena.Armour, arena.Grenades} {
		p.put(kind, line-6, middle-3+3*i)
	}
	p.put(arena.GunTruck, line-10, middle-8).Team = arena.Metropolis
	p.put(arena.Buggy, line-10, middle+8).Team = arena.Metropolis

	p.target(line+6, middle-5, 0)
	p.target(line+12, middle+6, 0)
	p.target(line+17, middle, 4)
	p.target(line+28, middle-4, 0)
	p.target(line+36, middle+4, 5)
	p.target(line+14, middle-9, 0) // behind a crate, for rounds that pierce
	p.put(arena.Crate, line+12, middle-8)
	return p, nil
}
