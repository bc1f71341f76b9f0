package scene

import (
	"math"

	"hypersomnia/cosmos/fixed"
)

// Vec is a point or an offset in metres, or on a screen in pixels. X grows to the right and Y downwards.
type Vec struct{ X, Y float64 }

// VecOf converts from the cosmos's units.
func VecOf(v fixed.Vec) Vec { return Vec{v.X.Float(), v.Y.Float()} }

// Polar returns the vector of the given length that points along an angle in radians.
func Polar(angle, length float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos * length, sin * length}
}

// Fixed converts to the cosmos's units.
func (v Vec) Fixed() fixed.Vec { return fixed.Vec{X: fixed.FromFloat(v.X), Y: fixed.FromFloat(v.Y)} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Cross returns the cross product, which is positive if w lies at a greater angle than v.
func (v Vec) Cross(w Vec) float64 { return v.X*w.Y - v.Y*w.X }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec) Unit() Vec { return v.Scale(1 / max(v.Len(), 1e-12)) }

// Across returns v turned a quarter, from +X to +Y.
func (v Vec) Across() Vec { return Vec{-v.Y, v.X} }

// Angle returns the direction of v in radians.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Along returns v turned and scaled so that (1, 0) becomes axis.
func (v Vec) Along(axis Vec) Vec { return Vec{v.X*axis.X - v.Y*axis.Y, v.X*axis.Y + v.Y*axis.X} }

// Towards returns the point that lies a share of the way from v to w.
func (v Vec) Towards(w Vec, share float64) Vec { return v.Add(w.Sub(v).Scale(share)) }

// Box is an upright rectangle.
type Box struct{ Min, Max Vec }

// Around returns the square that reaches the given distance from a point.
func Around(centre Vec, reach float64) Box { return Box{centre, centre}.Grown(reach) }

// Grown returns b with every side moved outwards.
func (b Box) Grown(by float64) Box { return Box{b.Min.Sub(Vec{by, by}), b.Max.Add(Vec{by, by})} }

// Holds reports whether p lies in b.
func (b Box) Holds(p Vec) bool { return b.Touches(Box{p, p}) }

// Touches reports whether the boxes share a point.
func (b Box) Touches(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Pose is a place and a heading in radians.
type Pose struct {
	Pos   Vec
	Angle float64
}

// At returns the place of a point that is fixed to the pose, with +X ahead.
func (p Pose) At(local Vec) Vec { return p.Pos.Add(local.Along(Polar(p.Angle, 1))) }

// turn returns the shortest turn from one heading to another.
func turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }
