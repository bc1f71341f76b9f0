package physics

import (
	"errors"
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
)

const (
	maxCorners = 8
	minRadius  = fixed.Metre / 32
	minSide    = fixed.Metre / 128
)

// Shape is a circle or a convex polygon about the origin of its body or wall.
// NewScene reports one that is malformed.
type Shape struct {
	radius  fixed.Metres // of a circle
	count   int          // of a polygon's corners, even if there are too many
	corners [maxCorners]fixed.Vec
}

// Circle returns a circle of the given radius.
func Circle(radius fixed.Metres) Shape { return Shape{radius: radius} }

// Box returns a rectangle of the given full width and height.
func Box(width, height fixed.Metres) Shape {
	x, y := max(width, 0)/2, max(height, 0)/2
	return Polygon(fixed.Vec{X: -x, Y: -y}, fixed.Vec{X: x, Y: -y}, fixed.Vec{X: x, Y: y}, fixed.Vec{X: -x, Y: y})
}

// Polygon returns a convex polygon of 3 to 8 corners, given in order, either
// way round. The origin must lie inside it.
func Polygon(corners ...fixed.Vec) Shape {
	s := Shape{count: len(corners)}
	n := copy(s.corners[:], corners)
	if s.corners[0].Cross(s.corners[1]) < 0 {
		slices.Reverse(s.corners[:n])
	}
	return s
}

// Corners returns a polygon's corners, turning from +X towards +Y, and nothing for a circle.
func (s *Shape) Corners() []fixed.Vec { return s.corners[:min(s.count, maxCorners)] }

// Radius returns the radius of the smallest circle about the origin that holds the shape.
func (s *Shape) Radius() fixed.Metres {
	radius := s.radius
	for _, corner := range s.Corners() {
		radius = max(radius, corner.Len()+1)
	}
	return radius
}

// validate refuses whatever would fail one of Chipmunk's assertions, which abort the process.
func (s *Shape) validate(most fixed.Metres) error {
	if s.count == 0 {
		if s.radius < minRadius || s.radius > most {
			return fmt.Errorf("a radius of %g m is outside %g to %g m", s.radius.Float(), minRadius.Float(), most.Float())
		}
		return nil
	}
	if s.count < 3 || s.count > maxCorners {
		return fmt.Errorf("a polygon has 3 to %d corners, not %d", maxCorners, s.count)
	}
	corners := s.Corners()
	for _, c := range corners {
		if limit(c, most) != c || !c.Within(fixed.Vec{}, most) {
			return fmt.Errorf("a corner is over %g m from the centre", most.Float())
		}
	}
	for i, from := range corners {
		edge := corners[(i+1)%s.count].Sub(from)
		if edge.Len() < minSide {
			return fmt.Errorf("a side is under %g m long", minSide.Float())
		}
		if from.Cross(edge) < int64(minRadius)*int64(edge.Len()) {
			return fmt.Errorf("the centre is not at least %g m inside every side", minRadius.Float())
		}
		for j := 2; j < s.count; j++ {
			if edge.Cross(corners[(i+j)%s.count].Sub(from)) <= 0 {
				return errors.New("the polygon is not convex")
			}
		}
	}
	return nil
}
