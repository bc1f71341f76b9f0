package paint

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/ui/display"
)

// rgba is a premultiplied colour.
type rgba [4]float32

func premultiply(c display.Colour) rgba {
	alpha := float32(c&0xff) / 255
	return rgba{float32(c>>24) / 255 * alpha, float32(c>>16&0xff) / 255 * alpha, float32(c>>8&0xff) / 255 * alpha, alpha}
}

func mix(from, to display.Colour, share float32) rgba {
	a, b := premultiply(from), premultiply(to)
	for i := range a {
		a[i] += (b[i] - a[i]) * share
	}
	return a
}

// mesh gathers triangles, in pixels. Each shape is first traced as a clockwise path.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
	path     []display.Point
}

func (m *mesh) vertex(at display.Point, c rgba) {
	m.vertices = append(m.vertices, ebiten.Vertex{
		DstX: at.X, DstY: at.Y, SrcX: 1.5, SrcY: 1.5, ColorR: c[0], ColorG: c[1], ColorB: c[2], ColorA: c[3],
	})
}

func (m *mesh) bevelled(r display.Rect, cut float32) {
	cut = max(min(cut, r.W/2, r.H/2), 0)
	m.path = slices.Compact(append(m.path[:0],
		display.Point{X: r.X, Y: r.Y + cut}, display.Point{X: r.X + cut, Y: r.Y},
		display.Point{X: r.Right(), Y: r.Y},
		display.Point{X: r.Right(), Y: r.Bottom() - cut}, display.Point{X: r.Right() - cut, Y: r.Bottom()},
		display.Point{X: r.X, Y: r.Bottom()}))
}

func (m *mesh) ellipse(centre display.Point, rx, ry float32) {
	m.path = m.path[:0]
	sides := min(max(int(rx*2), 10), 64)
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		m.path = append(m.path, display.Point{X: centre.X + rx*float32(cos), Y: centre.Y + ry*float32(sin)})
	}
}

// fill fills the path, which is convex, with hard edges.
func (m *mesh) fill(shade func(display.Point) rgba) {
	first := uint32(len(m.vertices))
	for i, at := range m.path {
		m.vertex(at, shade(at))
		if i >= 2 {
			m.indices = append(m.indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// smoothFill fills the path and feathers its edge.
func (m *mesh) smoothFill(colour display.Colour) {
	if len(m.path) < 3 {
		return
	}
	if a, b, c := m.path[0], m.path[1], m.path[2]; (b.X-a.X)*(c.Y-b.Y) < (b.Y-a.Y)*(c.X-b.X) {
		slices.Reverse(m.path)
	}
	shade := premultiply(colour)
	m.fill(func(display.Point) rgba { return shade })
	m.band(true, stop{0, colour}, stop{1, colour.Fade(0)})
}

// stroke draws along the path, feathered over a pixel on each side.
func (m *mesh) stroke(closed bool, width float32, colour display.Colour) {
	core, none := max(width-1, 0)/2, colour.Fade(0)
	m.band(closed, stop{-core - 1, none}, stop{-core, colour}, stop{core, colour}, stop{core + 1, none})
}

// halo lays soft light along the path, and round its ends.
func (m *mesh) halo(closed bool, reach float32, colour display.Colour) {
	bright, soft, none := colour.Fade(0.5), colour.Fade(0.14), colour.Fade(0)
	m.band(closed, stop{-reach, none}, stop{-reach * 0.45, soft}, stop{0, bright}, stop{reach * 0.45, soft}, stop{reach, none})
	n := len(m.path)
	if closed || n < 2 {
		return
	}
	const spokes = 7
	for _, end := range [][2]display.Point{{m.path[1], m.path[0]}, {m.path[n-2], m.path[n-1]}} {
		side, first := normal(end[0], end[1]), uint32(len(m.vertices))
		for i := range spokes {
			sin, cos := math.Sincos(math.Atan2(float64(side.Y), float64(side.X)) + math.Pi*float64(i)/(spokes-1))
			m.rib(end[1], display.Point{X: float32(cos), Y: float32(sin)}, stop{0, bright}, stop{reach * 0.45, soft}, stop{reach, none})
		}
		m.join(first, spokes, 3, false)
	}
}

// stop is the colour of a band at some distance outside its path.
type stop struct {
	out    float32
	colour display.Colour
}

// band shades a ribbon that follows the path, with mitred corners.
func (m *mesh) band(closed bool, stops ...stop) {
	n := len(m.path)
	if n < 2 {
		return
	}
	first := uint32(len(m.vertices))
	for i, at := range m.path {
		before, after := normal(m.path[(i+n-1)%n], at), normal(at, m.path[(i+1)%n])
		if !closed && i == 0 {
			before = after
		}
		if !closed && i == n-1 {
			after = before
		}
		// The floor keeps a sharp corner's mitre from shooting off.
		stretch := 1 / max(1+before.X*after.X+before.Y*after.Y, 0.6)
		m.rib(at, display.Point{X: (before.X + after.X) * stretch, Y: (before.Y + after.Y) * stretch}, stops...)
	}
	m.join(first, n, len(stops), closed)
}

func (m *mesh) rib(at, out display.Point, stops ...stop) {
	for _, s := range stops {
		m.vertex(display.Point{X: at.X + out.X*s.out, Y: at.Y + out.Y*s.out}, premultiply(s.colour))
	}
}

// join spans each rib and the next with triangles.
func (m *mesh) join(first uint32, ribs, stops int, closed bool) {
	for i := range ribs {
		if i == ribs-1 && !closed {
			return
		}
		a, b := first+uint32(i*stops), first+uint32((i+1)%ribs*stops)
		for s := range uint32(stops - 1) {
			m.indices = append(m.indices, a+s, b+s, a+s+1, b+s, b+s+1, a+s+1)
		}
	}
}

// normal is the unit vector that points out of a clockwise path between a and b.
func normal(a, b display.Point) display.Point {
	length := max(float32(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y))), 1e-6)
	return display.Point{X: (b.Y - a.Y) / length, Y: (a.X - b.X) / length}
}
