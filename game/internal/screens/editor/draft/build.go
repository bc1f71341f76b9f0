package draft

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// wallReach is how near to a wall a door or a pane must be put to go into it.
const wallReach = fixed.Metre / 2

// Place is Add for one object, but a door or a pane that is put on a wall or a fence cuts its own gap there.
func (d *Draft) Place(o arena.Object) error {
	var placed []int
	for _, o := range slices.Backward(d.withTwins(Group{o})) {
		pieces, wall := Group{o}, d.wallFor(o)
		if wall != arena.NoObject {
			pieces = pierce(d.Map.Objects[wall], o)
		}
		if err := d.admit(pieces); err != nil {
			return err
		}
		if wall != arena.NoObject {
			d.removeObject(wall)
		}
		placed = d.push(d.fitted(pieces))
	}
	d.selection = placed[:1]
	return nil
}

// Seated returns an object as Place would put it.
func (d *Draft) Seated(o arena.Object) arena.Object {
	if wall := d.wallFor(o); wall != arena.NoObject {
		return pierce(d.Map.Objects[wall], o)[0]
	}
	return o
}

// wallFor returns the index of the nearest wall that has room for an opening, or arena.NoObject.
func (d *Draft) wallFor(opening arena.Object) int {
	found, nearest := arena.NoObject, fixed.Metres(0)
	if opening.Kind.Role() != arena.Opening {
		return found
	}
	for i, o := range d.Map.Objects {
		if o.Kind != arena.Wall && o.Kind != arena.Fence || !opening.Pos.Within(o.Pos, o.Size.X+o.Size.Y) {
			continue
		}
		o = lengthwise(o)
		local := opening.Pos.Sub(o.Pos).Rotate(-o.Angle)
		fits := o.Size.X >= opening.Size.X && local.X.Abs() <= o.Size.X/2 && local.Y.Abs() <= o.Size.Y/2+wallReach
		if fits && (found == arena.NoObject || local.Y.Abs() < nearest) {
			found, nearest = i, local.Y.Abs()
		}
	}
	return found
}

// lengthwise returns the same box with its longer side along X.
func lengthwise(o arena.Object) arena.Object {
	if o.Size.Y > o.Size.X {
		o.Size, o.Angle = fixed.Vec{X: o.Size.Y, Y: o.Size.X}, o.Angle+fixed.QuarterTurn
	}
	return o
}

// pierce returns an opening set into a wall, followed by what is left of the wall. It moves over a stub too short to stand.
func pierce(wall, opening arena.Object) Group {
	wall = lengthwise(wall)
	half, stub := wall.Size.X/2, wall.Kind.Fit(fixed.Vec{}).X
	from := min(max(opening.Pos.Sub(wall.Pos).Rotate(-wall.Angle).X-opening.Size.X/2, -half), half-opening.Size.X)
	to := from + opening.Size.X
	if from+half < stub {
		from = -half
	}
	if half-to < stub {
		to = half
	}
	span := func(o arena.Object, from, to fixed.Metres) arena.Object {
		o.Pos, o.Angle, o.Size.X = wall.Pos.Add(fixed.Polar(wall.Angle, (from+to)/2)), wall.Angle, to-from
		return o
	}
	pieces := Group{span(opening, from, to), span(wall, -half, from), span(wall, to, half)}
	return slices.DeleteFunc(pieces, func(o arena.Object) bool { return o.Size.X == 0 })
}

// The sides that a house can have.
const (
	SmallestHouse = 4 * fixed.Metre
	LargestHouse  = 48 * fixed.Metre
)

// House returns a house between two corners: a floor, walls, a lamp and a roof of some paint. Its door is in
// the side, top or bottom, where the second corner is, and each other side has a window.
func House(from, to fixed.Vec, paint [3]uint8) Group {
	extent := func(way fixed.Metres) fixed.Metres {
		if way < 0 {
			return -min(max(-way, SmallestHouse), LargestHouse)
		}
		return min(max(way, SmallestHouse), LargestHouse)
	}
	way := fixed.Vec{X: extent(to.X - from.X), Y: extent(to.Y - from.Y)}
	centre, size, thick := from.Add(way.MulDiv(1, 2)), fixed.Vec{X: way.X.Abs(), Y: way.Y.Abs()}, arena.Wall.DefaultSize().Y
	part := func(kind arena.Kind, size fixed.Vec) arena.Object {
		o := arena.NewObject(kind, centre)
		o.Size = kind.Fit(size)
		return o
	}
	roof := part(arena.Roof, size.Add(fixed.Vec{X: thick, Y: thick}))
	roof.Colour = paint
	house := Group{part(arena.Planks, size), part(arena.Light, fixed.Vec{X: max(size.X, size.Y) * 5 / 4}), roof}
	for _, side := range []struct {
		offset  fixed.Vec
		angle   fixed.Angle
		length  fixed.Metres
		opening arena.Kind
	}{
		{fixed.Vec{Y: way.Y / 2}, 0, size.X + thick, arena.Door}, {fixed.Vec{Y: -way.Y / 2}, 0, size.X + thick, arena.Glass},
		{fixed.Vec{X: way.X / 2}, fixed.QuarterTurn, size.Y - thick, arena.Glass}, {fixed.Vec{X: -way.X / 2}, fixed.QuarterTurn, size.Y - thick, arena.Glass},
	} {
		wall := arena.Object{Kind: arena.Wall, Pos: centre.Add(side.offset), Angle: side.angle, Size: fixed.Vec{X: side.length, Y: thick}}
		house = append(house, pierce(wall, arena.NewObject(side.opening, wall.Pos))...)
	}
	return house
}
