package art

import "math"

// shape is a region of the plane: the signed distance to its edge, negative inside, and a box around it.
type shape struct {
	distance       func(x, y float32) float32
	x0, y0, x1, y1 float32
}

func circle(cx, cy, r float32) shape {
	return shape{func(x, y float32) float32 { return length(x-cx, y-cy) - r }, cx - r, cy - r, cx + r, cy + r}
}

// box is a rectangle given by its centre and full extents, with corners of the given radius.
func box(cx, cy, w, h, corner float32) shape {
	hw, hh := w/2-corner, h/2-corner
	return shape{func(x, y float32) float32 {
		dx, dy := abs(x-cx)-hw, abs(y-cy)-hh
		if dx > 0 && dy > 0 {
			return length(dx, dy) - corner
		}
		return greater(dx, dy) - corner
	}, cx - w/2, cy - h/2, cx + w/2, cy + h/2}
}

// line is a stroke with round ends.
func line(ax, ay, bx, by, width float32) shape {
	dx, dy, r := bx-ax, by-ay, width/2
	inverse := 1 / (dx*dx + dy*dy)
	return shape{func(x, y float32) float32 {
		x, y = x-ax, y-ay
		t := unit((x*dx + y*dy) * inverse)
		return length(x-dx*t, y-dy*t) - r
	}, min(ax, bx) - r, min(ay, by) - r, max(ax, bx) + r, max(ay, by) + r}
}

// polygon joins corners given as x, y, x, y and so on. It need not be convex.
func polygon(xy ...float32) shape {
	s := shape{x0: xy[0], y0: xy[1], x1: xy[0], y1: xy[1]}
	for i := 2; i < len(xy); i += 2 {
		s.x0, s.y0, s.x1, s.y1 = min(s.x0, xy[i]), min(s.y0, xy[i+1]), max(s.x1, xy[i]), max(s.y1, xy[i+1])
	}
	s.distance = func(x, y float32) float32 {
		nearest, sign := float32(math.MaxFloat32), float32(1)
		ax, ay := xy[len(xy)-2], xy[len(xy)-1]
		for i := 0; i+1 < len(xy); i += 2 {
			bx, by := xy[i], xy[i+1]
			dx, dy, px, py := bx-ax, by-ay, x-ax, y-ay
			t := unit((px*dx + py*dy) / (dx*dx + dy*dy))
			if ex, ey := px-dx*t, py-dy*t; ex*ex+ey*ey < nearest {
				nearest = ex*ex + ey*ey
			}
			if (ay > y) != (by > y) && (px*dy < py*dx) == (dy > 0) {
				sign = -sign
			}
			ax, ay = bx, by
		}
		return sign * sqrt(nearest)
	}
	return s
}

// symmetric is a polygon given by its corners on the +Y side, from front to back, and mirrored about the X axis.
func symmetric(xy ...float32) shape {
	all := append([]float32(nil), xy...)
	for i := len(xy) - 2; i >= 0; i -= 2 {
		if xy[i+1] != 0 {
			all = append(all, xy[i], -xy[i+1])
		}
	}
	return polygon(all...)
}

// star has its points at the outer radius, the first on +X, and its notches at the inner one.
func star(points int, outer, inner float32) shape {
	var xy []float32
	for i := range points {
		x, y := polar(float32(i)/float32(points), outer)
		u, v := polar((float32(i)+0.5)/float32(points), inner)
		xy = append(xy, x, y, u, v)
	}
	return polygon(xy...)
}

// hexagon has a corner on +X.
func hexagon(r float32) shape { return star(3, r, r) }

// grown moves the edge outwards, rounding corners, or inwards if by is negative.
func (s shape) grown(by float32) shape {
	return shape{func(x, y float32) float32 { return s.distance(x, y) - by }, s.x0 - by, s.y0 - by, s.x1 + by, s.y1 + by}
}

// outline is a stroke along the edge.
func (s shape) outline(width float32) shape {
	edge := s
	edge.distance = func(x, y float32) float32 { return abs(s.distance(x, y)) }
	return edge.grown(width / 2)
}

func (s shape) moved(dx, dy float32) shape {
	return shape{func(x, y float32) float32 { return s.distance(x-dx, y-dy) }, s.x0 + dx, s.y0 + dy, s.x1 + dx, s.y1 + dy}
}

// turned rotates about the origin by a share of a full turn.
func (s shape) turned(turns float32) shape {
	cos, sin := polar(turns, 1)
	cx, cy, w, h := (s.x0+s.x1)/2, (s.y0+s.y1)/2, (s.x1-s.x0)/2, (s.y1-s.y0)/2
	cx, cy, w, h = cx*cos-cy*sin, cx*sin+cy*cos, w*abs(cos)+h*abs(sin), w*abs(sin)+h*abs(cos)
	return shape{func(x, y float32) float32 { return s.distance(x*cos+y*sin, y*cos-x*sin) }, cx - w, cy - h, cx + w, cy + h}
}

func (s shape) plus(t shape) shape {
	return shape{func(x, y float32) float32 { return -greater(-s.distance(x, y), -t.distance(x, y)) },
		min(s.x0, t.x0), min(s.y0, t.y0), max(s.x1, t.x1), max(s.y1, t.y1)}
}

func (s shape) minus(t shape) shape {
	return shape{func(x, y float32) float32 { return greater(s.distance(x, y), -t.distance(x, y)) }, s.x0, s.y0, s.x1, s.y1}
}

func (s shape) within(t shape) shape {
	return shape{func(x, y float32) float32 { return greater(s.distance(x, y), t.distance(x, y)) },
		max(s.x0, t.x0), max(s.y0, t.y0), min(s.x1, t.x1), min(s.y1, t.y1)}
}

// sides lists the signs of Y on the left and on the right, for parts that come in pairs.
func sides() [2]float32 { return [2]float32{-1, 1} }

func polar(turns, r float32) (x, y float32) {
	sin, cos := math.Sincos(2 * math.Pi * float64(turns))
	return r * float32(cos), r * float32(sin)
}

func sqrt(v float32) float32      { return float32(math.Sqrt(float64(v))) }
func length(x, y float32) float32 { return sqrt(x*x + y*y) }
func abs(v float32) float32       { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// greater is max without the care for NaN that slows the built-in.
func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// unit clamps to between 0 and 1.
func unit(v float32) float32 {
	if v > 1 {
		return 1
	}
	return greater(v, 0)
}

// ease rises smoothly from 0 at lo to 1 at hi.
func ease(lo, hi, v float32) float32 {
	t := unit((v - lo) / (hi - lo))
	return t * t * (3 - 2*t)
}
