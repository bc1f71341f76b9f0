package fixed

// Vec is a point, an offset or a velocity. X grows to the right and Y downwards.
type Vec struct{ X, Y Metres }

// Polar returns the vector of the given length that points along a.
func Polar(a Angle, length Metres) Vec { return Vec{length.Scale(a.Cos()), length.Scale(a.Sin())} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times r.
func (v Vec) Scale(r Ratio) Vec { return Vec{v.X.Scale(r), v.Y.Scale(r)} }

// MulDiv returns v times num/den, rounded once. A zero den gives the zero vector.
func (v Vec) MulDiv(num, den int64) Vec {
	return Vec{Metres(DivRound(int64(v.X)*num, den)), Metres(DivRound(int64(v.Y)*num, den))}
}

// Dot returns the dot product, in squared units of Metres.
func (v Vec) Dot(w Vec) int64 { return int64(v.X)*int64(w.X) + int64(v.Y)*int64(w.Y) }

// Cross returns the cross product, in squared units of Metres.
func (v Vec) Cross(w Vec) int64 { return int64(v.X)*int64(w.Y) - int64(v.Y)*int64(w.X) }

// Len returns the length of v, rounded down.
func (v Vec) Len() Metres { return Metres(Sqrt(v.Dot(v))) }

// Within reports whether w is at most reach away from v.
func (v Vec) Within(w Vec, reach Metres) bool {
	d := v.Sub(w)
	return d.Dot(d) <= int64(reach)*int64(reach)
}

// WithLen returns v stretched to the given length. The zero vector stays zero.
func (v Vec) WithLen(length Metres) Vec { return v.MulDiv(int64(length), int64(v.Len())) }

// Limit returns v, shortened to the given length if it is longer.
func (v Vec) Limit(length Metres) Vec {
	if v.Within(Vec{}, length) {
		return v
	}
	return v.WithLen(length)
}

// Rotate returns v turned by a.
func (v Vec) Rotate(a Angle) Vec {
	sin, cos, x, y := int64(a.Sin()), int64(a.Cos()), int64(v.X), int64(v.Y)
	return Vec{Metres(DivRound(x*cos-y*sin, int64(One))), Metres(DivRound(x*sin+y*cos, int64(One)))}
}

// Angle returns the direction of v, and 0 for the zero vector.
func (v Vec) Angle() Angle { return atan2(int64(v.Y), int64(v.X)) }
