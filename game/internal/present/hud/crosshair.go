package hud

import (
	"math"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/rules"
)

const markerLife = rules.Second / 4

func distance(a, b ui.Point) float32 { return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))) }

// crosshair opens as wide as the gun's spread is at that distance, and marks hits.
func (d *drawing) crosshair() {
	if d.Crosshair == nil {
		return
	}
	at := *d.Crosshair
	gap := min(4+distance(at, d.Project(d.Scene.Eye))*float32(math.Tan(d.spread)), 60)
	d.spokes(at, 0, gap-1, gap+8, 4, ui.Night.Fade(0.6))
	d.spokes(at, 0, gap, gap+7, 2, ui.White)
	d.Disc(at, 1.2, ui.White)
	if d.Me.Alive() && d.Me.ReloadedAt != 0 {
		d.Arc(at, gap+13, 2.5, -math.Pi/2, 2*math.Pi*float64(d.reloaded()), ui.Amber)
	}
	mine := func(kind rules.EventKind) func(*news) bool {
		return func(n *news) bool { return n.Kind == kind && n.Player == d.Viewer && n.Victim != d.Viewer }
	}
	if _, left := d.latest(markerLife, mine(rules.Hit)); left > 0 {
		d.spokes(at, math.Pi/4, 8+4*left, 16+4*left, 2, ui.White.Fade(2*left))
	}
	if _, left := d.latest(2*markerLife, mine(rules.Kill)); left > 0 {
		d.spokes(at, math.Pi/4, 9, 22+6*left, 3, ui.Red.Fade(2*left))
	}
}

func (d *drawing) spokes(at ui.Point, turn float64, from, to, width float32, colour ui.Colour) {
	for i := range 4 {
		angle := turn + float64(i)*math.Pi/2
		d.Line(width, colour, ui.Towards(at, angle, from), ui.Towards(at, angle, to))
	}
}
