package ui

import (
	"math"
	"slices"

	"hypersomnia/game/internal/present/ui/display"
)

// Measurer says how wide a line of text is, in the units of size.
type Measurer interface {
	Width(text string, font display.Font, size float32) float32
}

// Canvas draws what the player cannot operate: shapes, text, bars and graphs.
type Canvas struct {
	list    display.List
	points  []Point
	measure Measurer
	clip    Rect
	opacity float32
	private bool
}

// NewCanvas returns an empty canvas.
func NewCanvas(m Measurer) *Canvas { return &Canvas{measure: m} }

// Reset empties the canvas and gives it a size.
func (c *Canvas) Reset(w, h float32) {
	c.list = display.List{W: w, H: h, Ops: c.list.Ops[:0]}
	c.points, c.clip, c.opacity = c.points[:0], Rect{W: w, H: h}, 1
}

// Drawn is what has been drawn since Reset, and is valid until the next.
func (c *Canvas) Drawn() *display.List { return &c.list }

// Bounds is the whole canvas.
func (c *Canvas) Bounds() Rect { return Rect{W: c.list.W, H: c.list.H} }

func (c *Canvas) add(op display.Op) {
	if op.Kind != display.Box && op.Kind != display.Sweep {
		op.To = op.Colour
	}
	op.Colour, op.To = op.Colour.Fade(c.opacity), op.To.Fade(c.opacity)
	op.Private = op.Private || c.private
	c.list.Ops = append(c.list.Ops, op)
}

// Clipped confines to r whatever draw draws.
func (c *Canvas) Clipped(r Rect, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(r)
	c.add(display.Op{Kind: display.Clip, Rect: c.clip})
	draw()
	c.clip = outer
	c.add(display.Op{Kind: display.Clip, Rect: outer})
}

// Faded multiplies the opacity of whatever draw draws.
func (c *Canvas) Faded(opacity float32, draw func()) {
	outer := c.opacity
	c.opacity *= min(opacity, 1)
	draw()
	c.opacity = outer
}

func (c *Canvas) privately(private bool, draw func()) {
	outer := c.private
	c.private = outer || private
	draw()
	c.private = outer
}

// Fill fills a rectangle.
func (c *Canvas) Fill(r Rect, colour Colour) { c.Box(r, 0, colour, colour) }

// Box fills a rectangle that has two corners bevelled by cut, shading it from top to bottom.
func (c *Canvas) Box(r Rect, cut float32, top, bottom Colour) {
	c.add(display.Op{Kind: display.Box, Rect: r, Cut: cut, Colour: top, To: bottom})
}

// Sweep fills a rectangle, shading it from left to right.
func (c *Canvas) Sweep(r Rect, left, right Colour) {
	c.add(display.Op{Kind: display.Sweep, Rect: r, Colour: left, To: right})
}

// Outline draws the edge of a Box.
func (c *Canvas) Outline(r Rect, cut float32, colour Colour) {
	c.add(display.Op{Kind: display.Outline, Rect: r, Cut: cut, Size: 1, Colour: colour})
}

// Glow spreads light outwards from the edge of a Box.
func (c *Canvas) Glow(r Rect, cut, reach float32, colour Colour) {
	c.add(display.Op{Kind: display.Glow, Rect: r, Cut: cut, Size: reach, Colour: colour})
}

// Disc fills a circle.
func (c *Canvas) Disc(centre Point, radius float32, colour Colour) {
	c.add(display.Op{Kind: display.Disc, Rect: display.Around(centre, radius), Colour: colour})
}

// Line joins the points.
func (c *Canvas) Line(width float32, colour Colour, points ...Point) {
	c.Tube(width, 0, colour, points...)
}

// Tube is a Line with a halo, like a neon tube.
func (c *Canvas) Tube(width, halo float32, colour Colour, points ...Point) {
	c.add(display.Op{Kind: display.Line, Size: width, Cut: halo, Colour: colour, Points: c.keep(points)})
}

// Polygon fills a convex polygon.
func (c *Canvas) Polygon(colour Colour, points ...Point) {
	c.add(display.Op{Kind: display.Polygon, Colour: colour, Points: c.keep(points)})
}

// Arc draws part of a circle. Angles are in radians, clockwise from +X.
func (c *Canvas) Arc(centre Point, radius, width float32, from, sweep float64, colour Colour) {
	var points [49]Point
	n := min(int(math.Abs(sweep)*8)+2, len(points)-1)
	for i := range n + 1 {
		points[i] = Towards(centre, from+sweep*float64(i)/float64(n), radius)
	}
	c.Line(width, colour, points[:n+1]...)
}

// Arrow draws an arrowhead that points along angle.
func (c *Canvas) Arrow(centre Point, radius float32, angle float64, colour Colour) {
	const wing = 2.3
	c.Polygon(colour, Towards(centre, angle, radius), Towards(centre, angle+wing, radius), Towards(centre, angle-wing, radius))
}

// Towards is the point at a distance from p along an angle.
func Towards(p Point, angle float64, distance float32) Point {
	sin, cos := math.Sincos(angle)
	return Point{X: p.X + distance*float32(cos), Y: p.Y + distance*float32(sin)}
}

func (c *Canvas) keep(points []Point) []Point {
	start := len(c.points)
	c.points = append(c.points, points...)
	return slices.Clip(c.points[start:])
}

// Image draws the painter's image of that name, as large as fits in r.
func (c *Canvas) Image(r Rect, name string) { c.Icon(r, name, White) }

// Icon is Image in a tint.
func (c *Canvas) Icon(r Rect, name string, tint Colour) {
	c.add(display.Op{Kind: display.Image, Rect: r, Text: name, Colour: tint})
}

// Plate is the dark backing for something shown over the world.
func (c *Canvas) Plate(r Rect) {
	c.Box(r, bevel, Smoke, Smoke)
	c.Outline(r, bevel, Edge.Fade(0.6))
}

// Progress draws a bar filled to share, which is between 0 and 1.
func (c *Canvas) Progress(r Rect, share float32, colour Colour) {
	c.Fill(r, Edge.Fade(0.45))
	if r.W *= min(share, 1); r.W > 0 {
		c.Glow(r, 0, 5, colour.Fade(0.25))
		c.Sweep(r, colour.Fade(0.65), colour)
	}
}

// Graph plots values from left to right, with zero at the bottom of r and top at its top.
func (c *Canvas) Graph(r Rect, values []float32, top float32, colour Colour) {
	c.Fill(r, colour.Fade(0.08))
	if len(values) < 2 || top <= 0 {
		return
	}
	start := len(c.points)
	for i, value := range values {
		x := r.X + r.W*float32(i)/float32(len(values)-1)
		c.points = append(c.points, Point{X: x, Y: r.Bottom() - r.H*min(max(value/top, 0), 1)})
	}
	c.add(display.Op{Kind: display.Line, Size: 1, Colour: colour, Points: slices.Clip(c.points[start:])})
}

// Keycap draws a key's name in a frame, cut from the left of r.
func (c *Canvas) Keycap(r *Rect, name string) {
	style := Text(Tiny, Ink).Bold().Centred()
	key := r.CutLeft(max(c.Width(name, style)+10, 18))
	key = key.Centred(key.W, 18)
	c.Box(key, 3, Raised, Raised)
	c.Outline(key, 3, Dim.Fade(0.7))
	c.Label(key, name, style)
	r.CutLeft(6)
}

// Hint pairs a key with what it does.
type Hint struct{ Key, Does string }

// Hints draws a row of keys and what they do, centred in r. Those that do not fit are left out.
func (c *Canvas) Hints(r Rect, hints ...Hint) {
	const space = 16
	style := Text(Small, Ink)
	var total float32
	for i, h := range hints {
		width := max(c.Width(h.Key, Text(Tiny, Ink).Bold())+10, 18) + 6 + c.Width(h.Does, style) + space
		if total+width-space > r.W {
			hints = hints[:i]
			break
		}
		total += width
	}
	r.CutLeft((r.W - total + space) / 2)
	c.Box(Rect{X: r.X - Gap, Y: r.Centre().Y - 13, W: total - space + 2*Gap, H: 26}, 5, Smoke, Smoke)
	for _, h := range hints {
		c.Keycap(&r, h.Key)
		c.Span(&r, h.Does, style)
		r.CutLeft(space)
	}
}

// Pointer draws a mouse pointer.
func (c *Canvas) Pointer(tip Point) {
	corners := []Point{tip, {X: tip.X + 12, Y: tip.Y + 12}, {X: tip.X, Y: tip.Y + 17}}
	c.Polygon(White, corners...)
	c.Line(1.2, Night, append(corners, tip)...)
}
