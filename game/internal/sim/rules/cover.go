package rules

import "hypersomnia/cosmos/fixed"

// Terrain is cover by one rule: two people see each other if the line between their
// eyes stays above the ground. What is seen can be hit, so no pitch has to be aimed.

// Heights above the ground, in centimetres.
const (
	eyeHeight   = 150
	blastHeight = 60
)

// groundHeight returns the height of the ground, or of the water over it, in centimetres.
func (s *Setup) groundHeight(p fixed.Vec) int64 {
	const bits, metre = 10, int64(fixed.Metre)
	f, x, y := s.Map.Terrain, int(p.X>>bits), int(p.Y>>bits)
	u, v := int64(p.X)&(metre-1), int64(p.Y)&(metre-1)
	north, south := int64(f.At(x, y))*(metre-u)+int64(f.At(x+1, y))*u, int64(f.At(x, y+1))*(metre-u)+int64(f.At(x+1, y+1))*u
	return max((north*(metre-v)+south*v)>>(2*bits), 0)
}

// fall returns how much lower the ground is at the second place, or 0 in a ruleset whose blasts know no heights.
func (s *Setup) fall(from, to fixed.Vec) fixed.Metres {
	if !s.Has(TerrainCover) {
		return 0
	}
	return fixed.Centimetres(int(s.groundHeight(from) - s.groundHeight(to)))
}

// ordered returns two places in an order that doesn't depend on which is the viewer, so that rounding treats both alike.
func ordered(a, b fixed.Vec) (first, second fixed.Vec) {
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		return b, a
	}
	return a, b
}

// overGround reports whether the terrain leaves two people in sight of each other.
func (s *Setup) overGround(a, b fixed.Vec) bool {
	a, b = ordered(a, b)
	return s.lineClears(a, eyeHeight, b, eyeHeight)
}

// lineClears looks at the ground about once a metre, under a line between two points at some heights above it.
func (s *Setup) lineClears(a fixed.Vec, aboveA int64, b fixed.Vec, aboveB int64) bool {
	if !s.Has(TerrainCover) {
		return true
	}
	way := b.Sub(a)
	steps := int64(way.Len()/fixed.Metre) + 1
	from, to := s.groundHeight(a)+aboveA, s.groundHeight(b)+aboveB
	// The stride has 16 more bits than a length, so that its error doesn't add up.
	strideX, strideY := int64(way.X)<<16/steps, int64(way.Y)<<16/steps
	for i := int64(1); i < steps; i++ {
		at := fixed.Vec{X: a.X + fixed.Metres(strideX*i>>16), Y: a.Y + fixed.Metres(strideY*i>>16)}
		if s.groundHeight(at)*steps > from*(steps-i)+to*i {
			return false
		}
	}
	return true
}

// Span is a stretch of a ray, by its distances from the start.
type Span struct{ From, To fixed.Metres }

// Shadows appends the stretches of a ray, up to reach, in which the terrain hides a
// person from an eye. It is the rule of InSight, for a whole ray in one walk, and to the metre.
func (s *Setup) Shadows(dst []Span, eye fixed.Vec, direction fixed.Angle, reach fixed.Metres) []Span {
	if !s.Has(TerrainCover) {
		return dst
	}
	level, cos, sin := s.groundHeight(eye)+eyeHeight, int64(direction.Cos()), int64(direction.Sin())
	// The horizon is the steepest slope from the eye to the ground so far: rise centimetres in run metres.
	rise, run, hidden := int64(-1), int64(0), false
	for step := int64(1); step <= int64(reach/fixed.Metre)+1; step++ {
		far := step * int64(fixed.Metre)
		ground := s.groundHeight(fixed.Vec{X: eye.X + fixed.Metres(far*cos>>16), Y: eye.Y + fixed.Metres(far*sin>>16)}) - level
		was, edge := hidden, fixed.Metres(far)-fixed.Metre/2
		switch hidden = (ground+eyeHeight)*run < rise*step; {
		case hidden && !was && edge < reach:
			dst = append(dst, Span{edge, reach})
		case !hidden && was:
			dst[len(dst)-1].To = min(edge, reach)
		}
		if ground*run > rise*step {
			rise, run = ground, step
		}
	}
	return dst
}

// flight returns how far a bullet goes before the ground stops it: just past the last place where it could hit somebody.
func (w *World) flight(from fixed.Vec, direction fixed.Angle, reach fixed.Metres) fixed.Metres {
	w.spans = w.Setup.Shadows(w.spans[:0], from, direction, reach)
	if n := len(w.spans); n > 0 && w.spans[n-1].To == reach {
		return min(w.spans[n-1].From+fixed.Metre, reach)
	}
	return reach
}
