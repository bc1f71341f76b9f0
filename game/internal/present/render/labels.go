package render

import (
	"math"
	"slices"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui/display"
)

// letterPixels is the height of lettering. It follows the pane and not the zoom, so that glyphs stay cached.
func (p *Pane) letterPixels() float64 { return max(math.Round(PlayZoom(p.camera.Rect)*0.36), 11) }

// label puts a line of text on a dark plate, at an offset from what it names.
func (p *Pane) label(subject, offset vec, text string, colour hue, opacity float64) {
	if text == "" || opacity == 0 {
		return
	}
	corner, size := vecOfPoint(p.camera.Rect.Min), float32(p.letterPixels())
	at, width := p.camera.ToScreen(subject.Add(offset)).Sub(corner), p.view.painter.Width(text, display.Bold, size)+size*0.8
	r := p.clearOfLabels(display.Rect{X: float32(at.X) - width/2, Y: float32(at.Y) - size*0.65, W: width, H: size * 1.3}, offset.Y > 0)
	p.labels.Ops = append(p.labels.Ops, display.Op{
		Kind: display.Text, Font: display.Bold, Align: display.Centre, Size: size, Text: text, Colour: colour.text(opacity), Rect: r,
	})

	// The plate is a disc, cut in two and pulled apart.
	middle := p.camera.ToWorld(corner.Add(xy(float64(r.Centre().X), float64(r.Centre().Y))))
	radius, plate := p.pixels(float64(r.H)/2), glowing(hue(0x060814).paint(0.55*opacity), alwaysSeen)
	straight := max(p.pixels(float64(r.W)/2)-radius, 0)
	edges, parts := [4]float64{-straight - radius, -straight, straight, straight + radius}, [4]float64{-1.05, 0, 0, 1.05}
	for i := range 3 {
		q := cornersOf(scene.Box{Min: middle.Add(xy(edges[i], -radius)), Max: middle.Add(xy(edges[i+1], radius))})
		p.patch(art.Disc, scene.Box{Min: xy(parts[i], -1.05), Max: xy(parts[i+1], 1.05)}, q, q, plate)
	}
}

// clearOfLabels moves a label up or down past those that it would overprint. In a crowd it gives up after a few.
func (p *Pane) clearOfLabels(r display.Rect, down bool) display.Rect {
	for range 4 {
		i := slices.IndexFunc(p.labels.Ops, func(op display.Op) bool {
			shared := op.Rect.Intersect(r)
			return shared.W > 0 && shared.H > 1
		})
		switch {
		case i < 0:
			return r
		case down:
			r.Y = p.labels.Ops[i].Rect.Bottom()
		default:
			r.Y = p.labels.Ops[i].Rect.Y - r.H
		}
	}
	return r
}
