package arena

import (
	"strings"

	"hypersomnia/cosmos/fixed"
)

// Object is one thing placed on a map.
type Object struct {
	Kind Kind
	// Team owns a Spawn or a vehicle. With NoTeam, either team may use it.
	Team Team
	// Pos is the centre.
	Pos   fixed.Vec
	Angle fixed.Angle
	// Size holds the full extents, before turning. A Round kind has its diameter in both.
	Size fixed.Vec
	// Colour is the red, green and blue of a light or of neon trim, or of paint. Black means no trim, and the usual paint.
	Colour [3]uint8
	// Image is the index in Map.Images of what a Pictured kind shows, and 0 for other kinds.
	Image uint8
}

// NewObject returns an object of the kind's default size. A light is warm white.
func NewObject(kind Kind, pos fixed.Vec) Object {
	o := Object{Kind: kind, Pos: pos, Size: kind.DefaultSize()}
	if kind == Light {
		o.Colour = [3]uint8{255, 214, 170}
	}
	return o
}

// Radius returns the radius of the part of a Round object that collides: for a tree, its trunk.
func (o Object) Radius() fixed.Metres {
	if o.Kind.Is(Trunked) {
		return max(o.Size.X/10, fixed.Metre/4)
	}
	return o.Size.X / 2
}

// Corners returns the convex outline of a Boxy or Faceted object, about its
// centre and before turning, in order of rising angle. It is nil for a Round one.
func (o Object) Corners() []fixed.Vec {
	var percents [][2]fixed.Metres
	switch o.Kind.Form() {
	case Boxy:
		percents = [][2]fixed.Metres{{50, 50}, {-50, 50}, {-50, -50}, {50, -50}}
	case Faceted:
		percents = [][2]fixed.Metres{{50, 6}, {28, 43}, {-14, 50}, {-48, 22}, {-45, -24}, {-6, -50}, {37, -37}}
	case Round:
		return nil
	}
	corners := make([]fixed.Vec, len(percents))
	for i, p := range percents {
		corners[i] = fixed.Vec{X: o.Size.X * p[0] / 100, Y: o.Size.Y * p[1] / 100}
	}
	return corners
}

// Bounds returns the corners of an upright box around the whole object.
func (o Object) Bounds() (lo, hi fixed.Vec) {
	half := o.Size.MulDiv(1, 2)
	if o.Kind.Form() != Round {
		a, b := half.Rotate(o.Angle), fixed.Vec{X: half.X, Y: -half.Y}.Rotate(o.Angle)
		half = fixed.Vec{X: max(a.X.Abs(), b.X.Abs()), Y: max(a.Y.Abs(), b.Y.Abs())}
	}
	return o.Pos.Sub(half), o.Pos.Add(half)
}

// Title names the object for a person, with its team if it has one.
func (o Object) Title() string {
	if o.Team == NoTeam {
		return o.Kind.String()
	}
	return o.Team.String() + " " + strings.ToLower(o.Kind.String())
}
