package hud

import (
	"fmt"
	"math"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/rules"
)

const markerLife = rules.Second / 4

func distance(a, b ui.Point) float32 { return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))) }

// crosshair also marks reloads, hits and kills.
func (d *drawing) crosshair() {
	if d.Crosshair == nil {
		return
	}
	at, look := *d.Crosshair, settings.DefaultCrosshair()
	if d.Look != nil {
		look = *d.Look
	}
	d.landing()
	gap := DrawCrosshair(d.Canvas, at, &look, min(distance(at, d.Project(d.Scene.Eye))*float32(math.Tan(d.spread)), 56))
	if d.Me.Alive() && d.Me.ReloadedAt != 0 {
		d.Arc(at, gap+13, 2.5, -math.Pi/2, 2*math.Pi*float64(d.reloaded()), ui.Amber)
	}
	mine := func(kind rules.EventKind) func(*news) bool {
		return func(n *news) bool { return n.Kind == kind && n.Player == d.Viewer && n.Victim != d.Viewer }
	}
	if _, left := d.latest(markerLife, mine(rules.Hit)); left > 0 {
		spokes(d.Canvas, at, math.Pi/4, 8+4*left, 16+4*left, 2, ui.White.Fade(2*left))
	}
	if _, left := d.latest(2*markerLife, mine(rules.Kill)); left > 0 {
		spokes(d.Canvas, at, math.Pi/4, 9, 22+6*left, 3, ui.Red.Fade(2*left))
	}
}

func spokes(c *ui.Canvas, at ui.Point, turn float64, from, to, width float32, colour ui.Colour) {
	for i := range 4 {
		angle := turn + float64(i)*math.Pi/2
		c.Line(width, colour, ui.Towards(at, angle, from), ui.Towards(at, angle, to))
	}
}

// DrawCrosshair draws a crosshair for a shot that may stray so far from it, and returns how far it has opened.
func DrawCrosshair(c *ui.Canvas, at ui.Point, look *settings.Crosshair, stray float32) (gap float32) {
	colours := []ui.Colour{ui.White, ui.Green, ui.RGB(255, 240, 60), ui.Cyan, ui.Magenta, ui.Red}
	colour, size, rim := colours[max(slices.Index(settings.CrosshairColours(), look.Colour), 0)], float32(look.Size), ui.Night.Fade(0.6)
	if gap = 4 * size; look.Spread {
		gap += stray
	}
	dot, width := 1.2*size, 1+size
	switch look.Shape {
	case settings.CircleShape:
		gap += 3 * size
		c.Arc(at, gap, width+1.5, 0, 2*math.Pi, rim)
		c.Arc(at, gap, width-0.5, 0, 2*math.Pi, colour)
	case settings.DotShape:
		if dot *= 2.2; look.Spread && stray > dot+2 {
			c.Arc(at, gap, 1, 0, 2*math.Pi, colour.Fade(0.35))
		}
	default:
		spokes(c, at, 0, gap-1, gap+7*size+1, width+2, rim)
		spokes(c, at, 0, gap, gap+7*size, width, colour)
	}
	c.Disc(at, dot+1, rim)
	c.Disc(at, dot, colour)
	return gap
}

// aimed returns where the viewer is drawn, the direction of the crosshair, and the length of a metre.
func (d *drawing) aimed() (me ui.Point, angle float64, metre float32) {
	me = d.Project(d.Scene.Eye)
	return me, math.Atan2(float64(d.Crosshair.Y-me.Y), float64(d.Crosshair.X-me.X)), distance(me, d.Project(d.Scene.Eye.Add(scene.Vec{X: 1})))
}

// landing shows where the grenade in hand would come to rest on open ground, and how far it would act.
func (d *drawing) landing() {
	weapon, t := d.Me.Gun().Weapon, &d.Setup.Tuning.Grenade
	if !d.Me.Alive() || !weapon.IsGrenade() {
		return
	}
	radius, colour := t.Blast.Radius, ui.Amber
	switch weapon {
	case rules.Smoke:
		radius, colour = t.SmokeRadius, ui.Ink
	case rules.Flash:
		radius, colour = fixed.Metre, ui.White // it blinds most of a screen
	}
	me, angle, metre := d.aimed()
	far := float32(min(d.Reach, d.furthestThrow))
	for along := float32(1.5); along < far-0.6; along++ {
		d.Disc(ui.Towards(me, angle, along*metre), 1.6, colour.Fade(0.6))
	}
	at := ui.Towards(me, angle, far*metre)
	d.Arc(at, 0.45*metre, 1.5, 0, 2*math.Pi, colour)
	d.Arc(at, float32(radius.Float())*metre, 1, 0, 2*math.Pi, colour.Fade(0.4))
}

// scope darkens the screen's edges, and draws the line of fire with the distance to the crosshair.
func (d *drawing) scope() {
	if !d.scoped {
		return
	}
	const depth = 90
	dark, r := ui.Night.Fade(0.6), d.Area
	d.Sweep(r.CutLeft(depth), dark, dark.Fade(0))
	d.Sweep(r.CutRight(depth), dark.Fade(0), dark)
	r = d.Area
	d.Box(r.CutTop(depth), 0, dark, dark.Fade(0))
	d.Box(r.CutBottom(depth), 0, dark.Fade(0), dark)
	if d.Crosshair == nil {
		return
	}
	me, angle, metre := d.aimed()
	d.Line(1, ui.Red.Fade(0.4), ui.Towards(me, angle, 1.5*metre), ui.Towards(me, angle, metre*float32(d.Setup.Tuning.Guns[d.Me.Gun().Weapon].Range.Float())))
	label := ui.Rect{X: d.Crosshair.X + 16, Y: d.Crosshair.Y + 12, W: 60, H: 14}
	d.Label(label, fmt.Sprintf("%.0f m", distance(me, *d.Crosshair)/metre), ui.Text(ui.Tiny, ui.Ink).Bold().Shadowed())
}
