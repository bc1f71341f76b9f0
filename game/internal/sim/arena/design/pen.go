package design

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// neon is a colour, as 0xRRGGBB.
type neon uint32

const (
	unlit   neon = 0
	cyan    neon = 0x28d2ff
	orange  neon = 0xff7a2e
	magenta neon = 0xff3cc8
	violet  neon = 0x9a5cff
	lime    neon = 0x8cff50
	mint    neon = 0x3cffb4
	amber   neon = 0xffbe46
	crimson neon = 0xff3c50
	lamp    neon = 0xffdcb4
	moon    neon = 0x8caaff

	// These are paints, for roofs, floors and road marks.
	chalk neon = 0xe6e6dc
	brick neon = 0xb4553c
	slate neon = 0x5a6e8c
	moss  neon = 0x5f8250
	straw neon = 0xc8aa64
	rust  neon = 0x96502d
	navy  neon = 0x2d5a96
)

// dim returns the colour at half its brightness. Where a team gathers, its
// light is dim, or its players would vanish into a floor of their own colour.
func (n neon) dim() neon { return n >> 1 & 0x7f7f7f }

func teamNeon(team arena.Team) neon {
	if team == arena.Metropolis {
		return cyan
	}
	return orange
}

// wallThickness is in decimetres, like every length given to a pen.
const wallThickness = 6

// pen draws on a map in decimetres, about an origin of its own and turned by
// an angle of its own, so that one drawing serves both teams.
type pen struct {
	m      *arena.Map
	origin fixed.Vec
	angle  fixed.Angle
}

// newMap returns a pen at the centre of a new flat map, whose size is in metres.
func newMap(name string, width, height int, ground terrain.Ground, setting arena.Setting) (pen, error) {
	const streetLevel = 100
	field, err := terrain.New(width, height)
	if err != nil {
		return pen{}, err
	}
	field.Fill(streetLevel, ground)
	m := &arena.Map{Name: name, Terrain: field, Setting: setting}
	return pen{m: m, origin: m.Size().MulDiv(1, 2)}, nil
}

func decimetres(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Centimetres(10 * x), Y: fixed.Centimetres(10 * y)}
}

func (p pen) point(x, y int) fixed.Vec { return p.origin.Add(decimetres(x, y).Rotate(p.angle)) }

// at returns a pen moved to (x, y) and then turned.
func (p pen) at(x, y, degrees int) pen {
	return pen{m: p.m, origin: p.point(x, y), angle: p.angle + fixed.Degrees(degrees)}
}

// shape adds an object centred on (x, y).
func (p pen) shape(kind arena.Kind, x, y, length, width int, colour neon) {
	p.m.Objects = append(p.m.Objects, arena.Object{
		Kind: kind, Pos: p.point(x, y), Angle: p.angle, Size: kind.Fit(decimetres(length, width)),
		Colour: [3]uint8{uint8(colour >> 16), uint8(colour >> 8), uint8(colour)},
	})
}

// put adds an object of a kind that has one size at each x, y pair.
func (p pen) put(kind arena.Kind, coordinates ...int) {
	for i := 0; i < len(coordinates); i += 2 {
		p.shape(kind, coordinates[i], coordinates[i+1], 0, 0, unlit)
	}
}

func (p pen) owned(kind arena.Kind, team arena.Team, x, y int) {
	p.put(kind, x, y)
	p.m.Objects[len(p.m.Objects)-1].Team = team
}

func (p pen) round(kind arena.Kind, x, y, diameter int, colour neon) {
	p.shape(kind, x, y, diameter, diameter, colour)
}

func (p pen) light(x, y, diameter int, colour neon) { p.round(arena.Light, x, y, diameter, colour) }

// box adds an object that fills a rectangle.
func (p pen) box(kind arena.Kind, left, top, right, bottom int, colour neon) {
	p.shape(kind, left, top, right-left, bottom-top, colour)
	p.m.Objects[len(p.m.Objects)-1].Pos = p.point(left, top).Add(p.point(right, bottom)).MulDiv(1, 2)
}

// across lays something long, such as a wall or a door, along X at y for each from, to pair.
func (p pen) across(kind arena.Kind, y int, colour neon, spans ...int) {
	for i := 0; i < len(spans); i += 2 {
		p.box(kind, spans[i], y-wallThickness/2, spans[i+1], y+wallThickness/2, colour)
	}
}

// down is across along Y.
func (p pen) down(kind arena.Kind, x int, colour neon, spans ...int) {
	p.at(x, 0, 90).across(kind, 0, colour, spans...)
}

// house adds a room with a floor and a roof. Its plan has a letter for each side, clockwise from the
// top: d for a door in the middle, g for glass there, and anything else for a plain wall.
func (p pen) house(left, top, right, bottom int, plan string, floor arena.Kind, paint neon) {
	const opening, inset = 11, wallThickness / 2
	p.box(floor, left, top, right, bottom, chalk)
	p.box(arena.Roof, left, top, right, bottom, paint)
	p.light((left+right)/2, (top+bottom)/2, max(right-left, bottom-top), lamp.dim())
	half := [2]int{(right - left) / 2, (bottom - top) / 2}
	for i, letter := range plan {
		side, y, end := p.at((left+right)/2, (top+bottom)/2, 90*i), inset-half[1-i%2], half[i%2]-i%2*wallThickness
		switch letter {
		case 'd':
			side.across(arena.Door, y, paint, -opening, opening)
		case 'g':
			side.across(arena.Glass, y, unlit, -opening, opening)
		default:
			side.across(arena.Wall, y, unlit, -end, end)
			continue
		}
		side.across(arena.Wall, y, unlit, -end, -opening, opening, end)
	}
}

// container adds a shipping container, turned about its middle.
func (p pen) container(x, y, degrees, length int, paint neon) {
	p.at(x, y, degrees).shape(arena.Container, 0, 0, length, 25, paint)
}

// strew adds an object of one size at each x, y pair, each turned another way.
func (p pen) strew(kind arena.Kind, size int, colour neon, coordinates ...int) {
	for i := 0; i < len(coordinates); i += 2 {
		x, y := coordinates[i], coordinates[i+1]
		p.at(x, y, 7*x+13*y).shape(kind, 0, 0, size, size*2/3, colour)
	}
}

// spawns adds a block of a team's spawns, 1.8 m apart, centred on the pen and facing its +X.
func (p pen) spawns(team arena.Team, columns, rows int) {
	for column := range columns {
		for row := range rows {
			p.owned(arena.Spawn, team, 9*(2*column-columns+1), 9*(2*row-rows+1))
		}
	}
}

// pave sets the ground of a rectangle.
func (p pen) pave(ground terrain.Ground, left, top, right, bottom int) {
	lo, hi := decimetres(left, top), decimetres(right, bottom)
	p.at((left+right)/2, (top+bottom)/2, 0).samples((right-left+bottom-top)/2, func(x, y int, _ fixed.Vec) {
		local := metres(x, y).Sub(p.origin).Rotate(-p.angle)
		if local.X >= lo.X && local.X <= hi.X && local.Y >= lo.Y && local.Y <= hi.Y {
			p.m.Terrain.SetGround(x, y, ground)
		}
	})
}

// patch sets the ground of a disc.
func (p pen) patch(ground terrain.Ground, x, y, radius int) {
	p.at(x, y, 0).samples(radius, func(x, y int, _ fixed.Vec) { p.m.Terrain.SetGround(x, y, ground) })
}

// mound raises a round hill, or digs a hollow if rise is negative.
func (p pen) mound(x, y, radius int, rise terrain.Centimetres) {
	reach := int64(decimetres(radius, 0).X)
	p.at(x, y, 0).samples(radius, func(x, y int, offset fixed.Vec) {
		share := fixed.One - smoothstep(fixed.Fraction(int64(offset.Len()), reach))
		p.m.Terrain.Set(x, y, p.m.Terrain.At(x, y)+terrain.Centimetres(share.Of(int32(rise))))
	})
}

// samples visits the terrain's samples within radius of the pen, each with its offset from there.
func (p pen) samples(radius int, visit func(x, y int, offset fixed.Vec)) {
	reach := decimetres(radius, 0).X
	lo, hi := p.origin.Sub(fixed.Vec{X: reach, Y: reach}), p.origin.Add(fixed.Vec{X: reach, Y: reach})
	for y := max(int(lo.Y/fixed.Metre), 0); y <= min(int(hi.Y/fixed.Metre), p.m.Terrain.Height()-1); y++ {
		for x := max(int(lo.X/fixed.Metre), 0); x <= min(int(hi.X/fixed.Metre), p.m.Terrain.Width()-1); x++ {
			if metres(x, y).Within(p.origin, reach) {
				visit(x, y, metres(x, y).Sub(p.origin))
			}
		}
	}
}

func metres(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(x) * fixed.Metre, Y: fixed.Metres(y) * fixed.Metre}
}

// smoothstep clamps t to 0..1 and rounds off both ends.
func smoothstep(t fixed.Ratio) fixed.Ratio {
	t = min(max(t, 0), fixed.One)
	return t.Mul(t).Mul(3*fixed.One - 2*t)
}

// sides calls draw for each team: Metropolis with p, and the Resistance with p turned half round.
func (p pen) sides(draw func(p pen, team arena.Team)) {
	draw(p, arena.Metropolis)
	draw(p.at(0, 0, 180), arena.Resistance)
}

// objective adds the core for Metropolis, and the extraction point for the Resistance.
func (p pen) objective(team arena.Team, x, y int) {
	if team == arena.Metropolis {
		p.put(arena.Core, x, y)
		return
	}
	p.round(arena.Extraction, x, y, 80, unlit)
}
