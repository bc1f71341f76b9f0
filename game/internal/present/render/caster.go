package render

import (
	"math"
	"slices"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// maxEdges bounds the work of one cast, on a map that heaps walls up. Further walls cast no shadow, though they
// still hide whoever is behind them, since that is the scene's decision.
const maxEdges = 1024

// blocker is the convex outline of something that stops light and sight.
type blocker struct {
	bounds  scene.Box
	corners []vec // in order of rising angle
}

// edge is a side of a blocker, relative to a source, with the angle rising from a to b.
type edge struct{ a, b vec }

// ray is a direction from a source, and how far it is clear.
type ray struct {
	heading vec
	reach   float64
}

// caster finds the area that can be seen from a point.
type caster struct {
	blockers []blocker
	corners  []vec
	edges    []edge
	angles   []float64
	rays     []ray
}

// setBlockers takes the outlines of those objects that are tall, and of doors.
func (c *caster) setBlockers(objects []*arena.Object) {
	c.blockers, c.corners = c.blockers[:0], c.corners[:0]
	for _, o := range objects {
		if o.Kind.Role() != arena.Tall && o.Kind != arena.Door {
			continue
		}
		start, at := len(c.corners), placed(scene.VecOf(o.Pos), o.Angle.Radians(), 1)
		switch o.Kind.Form() {
		case arena.Round:
			radius := o.Radius().Float()
			sides := min(6+int(radius*6), 24)
			for i := range sides {
				c.corners = append(c.corners, at.at(scene.Polar(2*math.Pi*float64(i)/float64(sides), radius)))
			}
		case arena.Boxy:
			q := boxOf(o).quad(unitSquare())
			c.corners = append(c.corners, q[:]...)
		case arena.Faceted:
			for _, corner := range o.Corners() {
				c.corners = append(c.corners, at.at(scene.VecOf(corner)))
			}
		}
		c.blockers = append(c.blockers, blocker{boundsOf(o), c.corners[start:]})
	}
}

// cast returns rays from a source, in order of rising angle, whose ends outline what it reaches within a radius.
// Rays stop at a blocker's far side, so that the blocker itself is lit.
func (c *caster) cast(source vec, radius float64) []ray {
	const spokes, nudge = 16, 1e-5
	c.edges, c.angles, c.rays = c.edges[:0], c.angles[:0], c.rays[:0]
	for i := range spokes {
		c.angles = append(c.angles, 2*math.Pi*(float64(i)/spokes)-math.Pi)
	}
	area := scene.Around(source, radius)
	for _, b := range c.blockers {
		if !area.Touches(b.bounds) || len(c.edges) >= maxEdges {
			continue
		}
		for i := range b.corners {
			corner := func(step int) vec { return b.corners[(i+step)%len(b.corners)].Sub(source) }
			here := corner(1)
			farBefore, farAfter := corner(0).Cross(here) > 0, here.Cross(corner(2)) > 0
			if farAfter {
				c.edges = append(c.edges, edge{here, corner(2)})
				c.addCrossings(here, corner(2), radius)
			}
			if farBefore != farAfter {
				c.angles = append(c.angles, here.Angle()-nudge, here.Angle()+nudge)
			} else if farAfter {
				c.angles = append(c.angles, here.Angle()+nudge)
			}
		}
	}
	c.addJunctions()
	slices.Sort(c.angles)
	for _, angle := range c.angles {
		r := ray{scene.Polar(angle, 1), radius}
		for _, e := range c.edges {
			if before, after := e.a.Cross(r.heading), r.heading.Cross(e.b); before >= 0 && after >= 0 {
				r.reach = min(r.reach, e.a.Cross(e.b)/(before+after))
			}
		}
		c.rays = append(c.rays, r)
	}
	return c.rays
}

// addCrossings aims a ray at each place where an edge crosses the rim.
func (c *caster) addCrossings(a, b vec, radius float64) {
	along := b.Sub(a).Unit()
	nearest := a.Sub(along.Scale(a.Dot(along)))
	if half := radius*radius - nearest.Dot(nearest); half > 0 {
		for _, t := range [2]float64{-math.Sqrt(half), math.Sqrt(half)} {
			if t > a.Dot(along) && t < b.Dot(along) {
				c.angles = append(c.angles, nearest.Add(along.Scale(t)).Angle())
			}
		}
	}
}

// addJunctions aims a ray at each place where two edges cross, as those of overlapping walls do.
func (c *caster) addJunctions() {
	for i, e := range c.edges {
		along := e.b.Sub(e.a)
		for _, f := range c.edges[:i] {
			from, to := along.Cross(f.a.Sub(e.a)), along.Cross(f.b.Sub(e.a))
			if from*to >= 0 || len(c.angles) >= 4*maxEdges {
				continue
			}
			if at := f.a.Towards(f.b, from/(from-to)); at.Sub(e.a).Dot(at.Sub(e.b)) < 0 {
				c.angles = append(c.angles, at.Angle())
			}
		}
	}
}
