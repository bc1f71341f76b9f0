package draft

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Group is some objects, off the map: a selection being changed, or a clipboard.
// Its methods return new groups, so a drag can start from the same one every
// frame and gather no rounding errors.
type Group []arena.Object

// With returns the group with a change made to each object.
func (g Group) With(change func(o *arena.Object)) Group {
	g = slices.Clone(g)
	for i := range g {
		change(&g[i])
	}
	return g
}

func (g Group) extent(of func(arena.Object) (lo, hi fixed.Vec)) (lo, hi fixed.Vec) {
	for i, o := range g {
		a, b := of(o)
		if i == 0 {
			lo, hi = a, b
		}
		lo, hi = fixed.Vec{X: min(lo.X, a.X), Y: min(lo.Y, a.Y)}, fixed.Vec{X: max(hi.X, b.X), Y: max(hi.Y, b.Y)}
	}
	return lo, hi
}

// Frame is a turned rectangle around a group.
type Frame struct {
	Centre, Size fixed.Vec
	Angle        fixed.Angle
}

// Frame returns one object's own rectangle, or an upright one around several.
func (g Group) Frame() Frame {
	if len(g) == 1 {
		return Frame{g[0].Pos, g[0].Size, g[0].Angle}
	}
	lo, hi := g.extent(func(o arena.Object) (lo, hi fixed.Vec) { return Body(o).Bounds() })
	return Frame{Centre: lo.Add(hi).MulDiv(1, 2), Size: hi.Sub(lo)}
}

// Grip names a side or a corner of a frame: X and Y are each -1, 0 or 1.
type Grip struct{ X, Y fixed.Metres }

// At returns where a grip is.
func (f Frame) At(grip Grip) fixed.Vec {
	return f.Centre.Add(fixed.Vec{X: grip.X * f.Size.X / 2, Y: grip.Y * f.Size.Y / 2}.Rotate(f.Angle))
}

// Moved returns the group shifted.
func (g Group) Moved(by fixed.Vec) Group {
	return g.With(func(o *arena.Object) { o.Pos = o.Pos.Add(by) })
}

// pivot is the mean of the objects' centres, which turning and scaling leave where it is.
func (g Group) pivot() fixed.Vec {
	var x, y int64
	for _, o := range g {
		x, y = x+int64(o.Pos.X), y+int64(o.Pos.Y)
	}
	return fixed.Vec{X: fixed.Metres(fixed.DivRound(x, int64(len(g)))), Y: fixed.Metres(fixed.DivRound(y, int64(len(g))))}
}

// Turned returns the group turned about its middle.
func (g Group) Turned(by fixed.Angle) Group {
	pivot := g.pivot()
	return g.With(func(o *arena.Object) { o.Pos, o.Angle = pivot.Add(o.Pos.Sub(pivot).Rotate(by)), o.Angle+by })
}

// Mirrored returns the group with left and right exchanged.
func (g Group) Mirrored() Group {
	pivot := g.pivot()
	return g.With(func(o *arena.Object) { o.Pos.X, o.Angle = 2*pivot.X-o.Pos.X, fixed.HalfTurn-o.Angle })
}

// Scaled returns the group grown or shrunk about its middle.
func (g Group) Scaled(by fixed.Ratio) Group {
	pivot := g.pivot()
	by = min(max(by, fixed.One/16), 16*fixed.One)
	return g.With(func(o *arena.Object) {
		o.Pos, o.Size = pivot.Add(o.Pos.Sub(pivot).Scale(by)), o.Kind.Fit(o.Size.Scale(by))
	})
}

// Stretched returns the group with a grip of its frame pulled to p. One box
// keeps its opposite side where it is; anything else scales about its middle.
func (g Group) Stretched(grip Grip, p fixed.Vec, grid Grid) Group {
	f := g.Frame()
	local := p.Sub(f.Centre).Rotate(-f.Angle)
	if len(g) > 1 {
		return g.Scaled(fixed.Fraction(int64(local.Len()), int64(max(f.At(grip).Sub(f.Centre).Len(), fixed.Metre/2))))
	}
	return g.With(func(o *arena.Object) {
		if o.Kind.Form() == arena.Round {
			o.Size = o.Kind.Fit(fixed.Vec{X: grid.Length(2 * local.Len())})
			return
		}
		if grip.X != 0 {
			o.Size.X = grid.Length(grip.X*local.X + f.Size.X/2)
		}
		if grip.Y != 0 {
			o.Size.Y = grid.Length(grip.Y*local.Y + f.Size.Y/2)
		}
		o.Size = o.Kind.Fit(o.Size)
		o.Pos = Frame{f.Centre, o.Size.Sub(f.Size), f.Angle}.At(grip)
	})
}

// Drawn returns o as placed by a drag: a wall runs from one end to the other, a
// building fills the box, a round thing reaches to the end, and the rest face it.
func Drawn(o arena.Object, from, to fixed.Vec) arena.Object {
	way := to.Sub(from)
	switch {
	case o.Kind.Is(arena.Linear):
		o.Pos, o.Angle, o.Size.X = from.Add(way.MulDiv(1, 2)), way.Angle(), way.Len()
	case o.Kind.Resizable() && o.Kind.Form() != arena.Round && o.Kind != arena.Arrow:
		o.Pos, o.Angle, o.Size = from.Add(way.MulDiv(1, 2)), 0, fixed.Vec{X: way.X.Abs(), Y: way.Y.Abs()}
	case o.Kind.Resizable() && o.Kind.Form() == arena.Round:
		o.Pos, o.Size.X = from, 2*way.Len()
	default:
		o.Pos, o.Angle = from, way.Angle()
	}
	o.Size = o.Kind.Fit(o.Size)
	return o
}

// Grid is the spacing that positions and sizes snap to. With 0 nothing snaps.
type Grid fixed.Metres

// Length returns the nearest multiple of the spacing.
func (g Grid) Length(length fixed.Metres) fixed.Metres {
	if g == 0 {
		return length
	}
	return fixed.Metres(fixed.DivRound(int64(length), int64(g))) * fixed.Metres(g)
}

// Point returns the nearest point of the grid.
func (g Grid) Point(p fixed.Vec) fixed.Vec { return fixed.Vec{X: g.Length(p.X), Y: g.Length(p.Y)} }

// Angle returns the nearest multiple of 15 degrees.
func (g Grid) Angle(a fixed.Angle) fixed.Angle {
	if g == 0 {
		return a
	}
	return fixed.Degrees(15 * int(fixed.DivRound(int64(a)*24, 1<<16)))
}
