package draft

import (
	"image"
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// Shape is a part of the terrain that a tool works on.
type Shape interface {
	// depth returns how many metres inside a sample lies, which is negative outside.
	depth(sample image.Point) float64
	// each visits the samples within bounds that are at most margin outside.
	each(bounds image.Rectangle, margin float64, visit func(sample image.Point, depth float64))
}

// point is a place in metres, or a way between two.
type point struct{ x, y float64 }

func pointOf(p fixed.Vec) point        { return point{p.X.Float(), p.Y.Float()} }
func pointAt(sample image.Point) point { return point{float64(sample.X), float64(sample.Y)} }
func (p point) to(q point) point       { return point{q.x - p.x, q.y - p.y} }
func (p point) dot(q point) float64    { return p.x*q.x + p.y*q.y }
func (p point) length() float64        { return math.Sqrt(p.dot(p)) }
func (p point) towards(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

// beside returns how far p is from a segment, and its place along it: 0 at a, 1 at b, and beyond those past the ends.
func (p point) beside(a, b point) (distance, along float64) {
	way := a.to(b)
	along = a.to(p).dot(way) / max(way.dot(way), 1e-9)
	return a.towards(b, clamp(along)).to(p).length(), along
}

func clamp(share float64) float64 { return min(max(share, 0), 1) }

// around returns a rectangle that holds every sample within reach of the points.
func around(reach float64, points ...point) (r image.Rectangle) {
	for _, p := range points {
		r = r.Union(image.Rect(int(math.Floor(p.x-reach)), int(math.Floor(p.y-reach)), int(p.x+reach)+1, int(p.y+reach)+1))
	}
	return r
}

// scan is each for a shape whose depth is a true distance. It leaps over what is far outside, so a long diagonal costs its length.
func scan(s Shape, area image.Rectangle, margin float64, visit func(image.Point, float64)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if depth := s.depth(image.Pt(x, y)); depth >= -margin {
				visit(image.Pt(x, y), depth)
			} else {
				x += max(int(-depth-margin)-1, 0)
			}
		}
	}
}

type disc struct {
	centre point
	radius float64
}

func (c *disc) depth(sample image.Point) float64 {
	return c.radius - c.centre.to(pointAt(sample)).length()
}

func (c *disc) each(bounds image.Rectangle, margin float64, visit func(image.Point, float64)) {
	scan(c, around(c.radius+margin, c.centre).Intersect(bounds), margin, visit)
}

// MaxCorners is the most points of a polygon or a road.
const MaxCorners = 256

// Polygon is the inside of a closed line. A sample on the line is inside.
type Polygon []fixed.Vec

// Box returns the upright rectangle between two opposite corners.
func Box(a, b fixed.Vec) Polygon { return Polygon{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}} }

// Line returns a strip with square ends.
func Line(from, to fixed.Vec, width float64) Polygon {
	// A strip is a little narrower than asked, or it would take the samples on both of its edges.
	side := fixed.Polar(to.Sub(from).Angle()+fixed.QuarterTurn, fixed.FromFloat(width/2))
	other := side.Sub(side.WithLen(fixed.Metre / 16))
	return Polygon{from.Add(side), to.Add(side), to.Sub(other), from.Sub(other)}
}

// Holds reports whether a place is inside, by the even-odd rule.
func (g Polygon) Holds(p fixed.Vec) (inside bool) {
	for i, a := range g {
		b := g[(i+1)%len(g)]
		if a.Y > p.Y != (b.Y > p.Y) && b.Sub(a).Cross(p.Sub(a)) > 0 == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

func (g Polygon) depth(sample image.Point) float64 {
	nearest := math.Inf(1)
	for i, a := range g {
		distance, _ := pointAt(sample).beside(pointOf(a), pointOf(g[(i+1)%len(g)]))
		nearest = min(nearest, distance)
	}
	if nearest < 1.0/256 {
		return 0
	}
	if g.Holds(placeOf(sample)) {
		return nearest
	}
	return -nearest
}

func (g Polygon) each(bounds image.Rectangle, margin float64, visit func(image.Point, float64)) {
	var area image.Rectangle
	for _, corner := range g {
		area = area.Union(around(margin, pointOf(corner)))
	}
	scan(g, area.Intersect(bounds), margin, visit)
}

// flood is the samples that a fill reached.
type flood struct {
	width int
	area  image.Rectangle
	rings []uint8 // for each sample of the map: 1 inside, one more for each metre outside, and 0 far outside
}

// Flood returns what a fill at p takes in. For Paint that is the patch of one ground, and otherwise the land within Tolerance of p's height.
func (d *Draft) Flood(b Brush, p fixed.Vec) Shape {
	field, start := d.Map.Terrain, d.nearest(sampleAt(p))
	f := &flood{width: field.Width(), rings: make([]uint8, field.Width()*field.Height())}
	height, ground := float64(field.At(start.X, start.Y)), field.Ground(start.X, start.Y)
	alike := func(s image.Point) bool {
		if b.Effect == Paint {
			return field.Ground(s.X, s.Y) == ground
		}
		return math.Abs(float64(field.At(s.X, s.Y))-height) <= 100*b.Tolerance
	}
	var shore, next []image.Point
	mark := func(s image.Point, ring uint8, list *[]image.Point) {
		f.rings[s.Y*f.width+s.X], *list = ring, append(*list, s)
		f.area = f.area.Union(image.Rectangle{Min: s, Max: s.Add(image.Pt(1, 1))})
	}
	spread := func(from []image.Point, reach func(image.Point)) {
		for _, s := range from {
			for _, step := range [4]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				if s := s.Add(step); s.In(d.bounds()) && f.rings[s.Y*f.width+s.X] == 0 {
					reach(s)
				}
			}
		}
	}
	for mark(start, 1, &next); len(next) > 0; {
		from := next
		next = nil
		spread(from, func(s image.Point) {
			if alike(s) {
				mark(s, 1, &next)
			} else {
				mark(s, 2, &shore)
			}
		})
	}
	for ring := 3; ring <= min(int(b.Edge)+2, math.MaxUint8); ring++ {
		from := shore
		shore = nil
		spread(from, func(s image.Point) { mark(s, uint8(ring), &shore) })
	}
	return f
}

func (f *flood) depth(sample image.Point) float64 {
	if ring := f.rings[sample.Y*f.width+sample.X]; ring > 0 {
		return 1 - float64(ring)
	}
	return -terrain.MaxSide
}

func (f *flood) each(_ image.Rectangle, margin float64, visit func(image.Point, float64)) {
	for y := f.area.Min.Y; y < f.area.Max.Y; y++ {
		for x := f.area.Min.X; x < f.area.Max.X; x++ {
			if depth := f.depth(image.Pt(x, y)); depth >= -margin {
				visit(image.Pt(x, y), depth)
			}
		}
	}
}
