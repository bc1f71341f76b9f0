package editor

import (
	"fmt"
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// mostOutlines bounds the outlines of one kind in a frame. Beyond it they are too small to tell apart.
const mostOutlines = 3000

// markUp draws over the map: grid, outlines, problems, and the tool in hand.
func (e *Editor) markUp(f *window.Frame) {
	c := f.HUD
	e.drawGrid(c)
	if e.overlays.collision {
		e.drawCollision(c)
	}
	for _, p := range e.keeper.Problems {
		if p.Object != arena.NoObject {
			at, radius := e.camera.toScreen(p.Pos), max(e.camera.units(fixed.Metre*7/10), 10)
			c.Arc(at, radius, 2, 0, 2*math.Pi, severity(p))
			c.Label(display.Around(at, 12), "!", ui.Text(ui.Normal, severity(p)).Bold().Centred().Shadowed())
		}
	}
	e.drawSelection(c)
	if e.dialog == nil && (e.gesture != nil || !f.UI.WantsPointer()) {
		e.drawTool(c, cursor(f.In))
	}
	e.overlays.drawLegend(c, e.camera.area)
}

// drawGrid draws the map's edge and, while objects snap, as fine a grid as can be made out.
func (e *Editor) drawGrid(c *ui.Canvas) {
	const leastGap = 14
	cam, size := &e.camera, e.draft.Map.Size()
	from, to := cam.toScreen(fixed.Vec{}), cam.toScreen(size)
	c.Outline(ui.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, 0, ui.Violet.Fade(0.8))
	step := fixed.Metres(e.tools.grid())
	if step == 0 || e.tools.tool >= firstBrush {
		return
	}
	for cam.units(step) < leastGap {
		step *= 2
	}
	shown := cam.area.Intersect(ui.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y})
	lo, hi := cam.toWorld(ui.Point{X: shown.X, Y: shown.Y}), cam.toWorld(ui.Point{X: shown.Right(), Y: shown.Bottom()})
	shade := func(at fixed.Metres) ui.Colour {
		if at%(4*step) == 0 {
			return ui.White.Fade(0.09)
		}
		return ui.White.Fade(0.035)
	}
	for x := (lo.X/step + 1) * step; x < hi.X; x += step {
		c.Fill(ui.Rect{X: cam.toScreen(fixed.Vec{X: x}).X, Y: shown.Y, W: 1, H: shown.H}, shade(x))
	}
	for y := (lo.Y/step + 1) * step; y < hi.Y; y += step {
		c.Fill(ui.Rect{X: shown.X, Y: cam.toScreen(fixed.Vec{Y: y}).Y, W: shown.W, H: 1}, shade(y))
	}
}

// inSight reports whether any of an object may be on the screen.
func (c *camera) inSight(o arena.Object) bool {
	reach := c.units(o.Size.X+o.Size.Y) / 2
	return c.area.Inset(-reach, -reach).Contains(c.toScreen(o.Pos))
}

// outline draws an object's edge. A round one is drawn at the given radius.
func (e *Editor) outline(c *ui.Canvas, o arena.Object, radius fixed.Metres, fill, edge ui.Colour) {
	var points []ui.Point
	for _, corner := range o.Corners() {
		points = append(points, e.camera.toScreen(o.Pos.Add(corner.Rotate(o.Angle))))
	}
	if at, r := e.camera.toScreen(o.Pos), max(e.camera.units(radius), 2); points == nil {
		c.Disc(at, r, fill)
		c.Arc(at, r, 1.5, 0, 2*math.Pi, edge)
		return
	}
	c.Polygon(fill, points...)
	c.Line(1.5, edge, append(points, points[0])...)
}

func (e *Editor) highlight(c *ui.Canvas, o arena.Object, colour ui.Colour) {
	o = draft.Body(o)
	e.outline(c, o, o.Size.X/2, colour.Fade(0.12), colour)
}

func (e *Editor) drawCollision(c *ui.Canvas) {
	drawn := 0
	for _, o := range e.draft.Map.Objects {
		colour, solid := collisionColour(o.Kind)
		if !solid || !e.camera.inSight(o) {
			continue
		}
		if drawn++; drawn > mostOutlines {
			c.Label(e.camera.area.Centred(400, 30), "Zoom in to see every outline", ui.Text(ui.Normal, ui.Amber).Centred().Shadowed())
			return
		}
		e.outline(c, o, o.Radius(), colour.Fade(0.35), colour)
	}
}

func (e *Editor) drawSelection(c *ui.Canvas) {
	selected, drawn := e.selected(), 0
	for _, i := range selected {
		if o := e.draft.Map.Objects[i]; drawn < mostOutlines && e.camera.inSight(o) {
			e.highlight(c, o, ui.Cyan)
			drawn++
		}
	}
	if len(selected) == 0 {
		return
	}
	g := e.draft.Selected()
	frame := g.Frame()
	around := arena.Object{Kind: arena.Wall, Pos: frame.Centre, Size: frame.Size, Angle: frame.Angle}
	if len(g) == 1 && g[0].Kind.Form() == arena.Round {
		around = g[0]
	}
	e.outline(c, around, around.Size.X/2, 0, ui.Cyan.Fade(0.5))
	for _, grip := range e.grips() {
		if grip.Grip == (draft.Grip{}) {
			c.Line(1, ui.Cyan, e.camera.toScreen(frame.At(draft.Grip{X: 1})), grip.at)
			c.Disc(grip.at, 6.5, ui.Night)
			c.Disc(grip.at, 5, ui.Magenta)
		} else {
			c.Fill(display.Around(grip.at, 5), ui.Night)
			c.Fill(display.Around(grip.at, 3.5), ui.White)
		}
	}
}

func (e *Editor) drawTool(c *ui.Canvas, at ui.Point) {
	p, note := e.camera.toWorld(at), ""
	switch t := &e.tools; {
	case t.tool >= firstBrush:
		radius := float32(t.brush.Size / 2 * e.camera.zoom)
		c.Arc(at, radius+1.5, 1.5, 0, 2*math.Pi, ui.Night.Fade(0.6))
		c.Arc(at, radius, 1.5, 0, 2*math.Pi, ui.White)
		if t.tool != paintTool {
			c.Arc(at, radius/2, 1, 0, 2*math.Pi, ui.White.Fade(0.35))
			note = fmt.Sprintf("%.2f m", float64(e.draft.Map.Terrain.Sample(p).Height)/100)
		}
	case e.gesture != nil:
		if g := e.draft.Selected(); len(g) == 1 {
			note = fmt.Sprintf("%.1f x %.1f m, %.0f°", g[0].Size.X.Float(), g[0].Size.Y.Float(), g[0].Angle.Radians()*180/math.Pi)
		}
	case t.tool == placeTool:
		o := t.stamps[t.kind]
		o.Pos = t.grid().Point(p)
		e.outline(c, o, o.Size.X/2, ui.White.Fade(0.15), ui.White)
		if turns(o) && !o.Kind.Fixed() {
			nose := ui.Towards(e.camera.toScreen(o.Pos), o.Angle.Radians(), e.camera.units(o.Size.X/2)+8)
			c.Arrow(nose, 5, o.Angle.Radians(), ui.White)
		}
		note = o.Title()
	default:
		if _, onGrip := e.gripAt(at); onGrip {
			return
		}
		if i := e.pick(p); i != arena.NoObject {
			e.highlight(c, e.draft.Map.Objects[i], ui.White.Fade(0.8))
			note = e.draft.Map.Objects[i].Title()
		}
	}
	c.Label(ui.Rect{X: at.X + 16, Y: at.Y + 14, W: 240, H: 18}, note, ui.Text(ui.Small, ui.White).Shadowed())
}
