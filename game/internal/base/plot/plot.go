package plot

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"math"
	"strings"
)

// The margins around the drawing area, in the units of the SVG. They are the same
// for all plots, so those of one width share their horizontal axis when stacked.
const left, right, top, bottom = 44, 20, 8, 22

// Colour is an SVG colour.
type Colour string

// The colours of the reports.
const (
	Cyan    Colour = "#2de2ff"
	Magenta Colour = "#ff3ea5"
	Green   Colour = "#4dffa6"
	Amber   Colour = "#ffc247"
	Red     Colour = "#ff5468"
	Dim     Colour = "#8d9dc4"
	grid    Colour = "#1f2b50"
)

// Plot is one chart. Its size is 530 by 170 unless given, and it scales to the width of its place.
type Plot struct {
	Title         string // for screen readers: a page writes its own caption
	Width, Height float64
	X, Y          Axis
	Bands         []Band
	Series        []Series
}

// Band is a shaded rectangle behind the series.
type Band struct {
	From, To Point
	Colour   Colour
	Tip      string
}

// Point is a place, in the values of the axes. A Y of NaN is a gap.
type Point struct{ X, Y float64 }

// Shape says how a series is drawn.
type Shape uint8

// The shapes.
const (
	Line Shape = iota
	Dots
	Stems // a line up to each point that is above the axis
)

// Series is some points.
type Series struct {
	Shape  Shape
	Colour Colour
	Points []Point
}

func (p *Plot) place(at Point) (x, y float64) {
	return left + (p.Width-left-right)*p.X.share(at.X), top + (p.Height-top-bottom)*(1-p.Y.share(at.Y))
}

// SVG returns the chart as an element of a page.
func (p Plot) SVG() template.HTML {
	p.Width, p.Height = cmp.Or(p.Width, 530), cmp.Or(p.Height, 170)
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg class="plot" viewBox="0 0 %g %g" role="img" aria-label="%s" font-size="11" fill="%s">`, p.Width, p.Height, html.EscapeString(p.Title), Dim)
	for _, b := range p.Bands {
		x0, y0 := p.place(b.From)
		x1, y1 := p.place(b.To)
		fmt.Fprintf(&svg, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s" opacity="0.22"><title>%s</title></rect>`,
			x0, y1, max(x1-x0, 1), y0-y1, b.Colour, html.EscapeString(b.Tip))
	}
	for _, m := range p.Y.Marks {
		_, y := p.place(Point{Y: m.At})
		fmt.Fprintf(&svg, `<path d="M%d %.1fH%g" stroke="%s"/><text x="%d" y="%.1f" text-anchor="end">%s</text>`,
			left, y, p.Width-right, grid, left-6, y+4, html.EscapeString(m.Text))
	}
	for _, m := range p.X.Marks {
		x, _ := p.place(Point{X: m.At})
		fmt.Fprintf(&svg, `<path d="M%.1f %gv4" stroke="%s"/><text x="%.1f" y="%g" text-anchor="middle">%s</text>`,
			x, p.Height-bottom, Dim, x, p.Height-5, html.EscapeString(m.Text))
	}
	for _, s := range p.Series {
		p.draw(&svg, s)
	}
	svg.WriteString("</svg>")
	return template.HTML(svg.String()) //nolint:gosec // every text is escaped above
}

// draw writes a series as one path. A dot is a line of no length with round ends.
func (p *Plot) draw(svg *strings.Builder, s Series) {
	svg.WriteString(`<path d="`)
	joined := false
	for _, at := range s.Points {
		switch x, y := p.place(at); {
		case math.IsNaN(at.Y) || s.Shape == Stems && at.Y <= p.Y.From:
			joined = false
		case s.Shape == Stems:
			fmt.Fprintf(svg, "M%.1f %gV%.1f", x, p.Height-bottom, y)
		case joined:
			fmt.Fprintf(svg, "L%.1f %.1f", x, y)
		default:
			fmt.Fprintf(svg, "M%.1f %.1fh0", x, y)
			joined = s.Shape == Line
		}
	}
	fmt.Fprintf(svg, `" fill="none" stroke="%s" stroke-width="%g" stroke-linecap="round" stroke-linejoin="round" opacity="0.85"/>`,
		s.Colour, [...]float64{Line: 1.5, Dots: 4, Stems: 2}[s.Shape])
}
