package editor

import (
	"fmt"
	"math"
	"slices"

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
	if e.overlays.traffic.Traffic != nil {
		e.overlays.traffic.drawDeaths(c, &e.camera, paletteOf(f))
	}
	if e.overlays.sight.on {
		e.overlays.sight.drawScreen(c, &e.camera)
	}
	e.drawAxis(c)
	e.drawSelection(c)
	e.drawPolygon(c, e.area(), ui.Cyan)
	if e.dialog == nil && (e.gesture != nil || !f.UI.WantsPointer()) {
		e.drawTool(c, cursor(f.In))
	}
	e.overlays.drawLegend(c, e.camera.area, paletteOf(f))
}

// drawGrid draws the map's edge and, while objects snap, as fine a grid as can be made out.
func (e *Editor) drawGrid(c *ui.Canvas) {
	const leastGap = 14
	cam, size := &e.camera, e.draft.Map.Size()
	from, to := cam.toScreen(fixed.Vec{}), cam.toScreen(size)
	c.Outline(ui.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, 0, ui.Violet.Fade(0.8))
	step := fixed.Metres(e.tools.grid())
	if step == 0 || e.tools.stroking() {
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

// drawAxis marks what the map is mirrored or turned about.
func (e *Editor) drawAxis(c *ui.Canvas) {
	size, colour := e.draft.Map.Size(), ui.Magenta.Fade(0.7)
	lo, middle, hi := e.camera.toScreen(fixed.Vec{}), e.camera.toScreen(size.MulDiv(1, 2)), e.camera.toScreen(size)
	switch e.draft.Symmetry {
	case draft.HalfTurn:
		c.Disc(middle, 2.5, colour)
		c.Arc(middle, 9, 1.5, 0, 2*math.Pi, colour)
	case draft.LeftRight:
		c.Line(1.5, colour, ui.Point{X: middle.X, Y: lo.Y}, ui.Point{X: middle.X, Y: hi.Y})
	case draft.TopBottom:
		c.Line(1.5, colour, ui.Point{X: lo.X, Y: middle.Y}, ui.Point{X: hi.X, Y: middle.Y})
	default:
	}
}

// drawLine joins places on the map, and their images more faintly.
func (e *Editor) drawLine(c *ui.Canvas, places []fixed.Vec, colour ui.Colour) {
	var points, images []ui.Point
	for _, p := range places {
		points, images = append(points, e.camera.toScreen(p)), append(images, e.camera.toScreen(e.draft.Opposite(p)))
	}
	if e.draft.Symmetry != draft.NoSymmetry {
		c.Line(1.5, colour.Fade(0.45), images...)
	}
	c.Line(3.5, ui.Night.Fade(0.6), points...)
	c.Line(1.5, colour, points...)
}

func (e *Editor) drawPolygon(c *ui.Canvas, corners draft.Polygon, colour ui.Colour) {
	if len(corners) > 0 {
		e.drawLine(c, append(slices.Clip(corners), corners[0]), colour)
	}
}

// drawRing draws a brush of some diameter.
func (e *Editor) drawRing(c *ui.Canvas, p fixed.Vec, metres float64) {
	at, radius := e.camera.toScreen(p), float32(metres/2*e.camera.zoom)
	c.Arc(at, radius+1.5, 1.5, 0, 2*math.Pi, ui.Night.Fade(0.6))
	c.Arc(at, radius, 1.5, 0, 2*math.Pi, ui.White)
	if e.draft.Symmetry != draft.NoSymmetry {
		c.Arc(e.camera.toScreen(e.draft.Opposite(p)), radius, 1.5, 0, 2*math.Pi, ui.White.Fade(0.45))
	}
}

// drawGhosts outlines objects that are about to be placed, and their twins.
func (e *Editor) drawGhosts(c *ui.Canvas, g draft.Group) {
	for _, o := range g[:min(len(g), mostOutlines)] {
		if len(g) > 1 {
			o = draft.Body(o)
		}
		e.outline(c, o, o.Size.X/2, ui.White.Fade(0.12), ui.White)
		if twin, needed := e.draft.Twin(o); needed {
			e.outline(c, twin, o.Size.X/2, 0, ui.White.Fade(0.45))
		}
	}
}

// drawPlacing shows what a click would put down, and returns its name.
func (e *Editor) drawPlacing(c *ui.Canvas, p fixed.Vec) string {
	t := &e.tools
	switch {
	case t.prefab != nil:
		clip := e.near(t.prefab.Clip, p)
		if e.drawGhosts(c, clip.Objects()); clip.HasLand() {
			e.drawPolygon(c, clip.Outline(), ui.White)
		}
		return t.prefab.Name
	case t.house:
		e.drawGhosts(c, e.houseBetween(t.grid().Point(p), t.grid().Point(p)))
		return "House"
	}
	o := t.stamps[t.kind]
	o.Pos = t.grid().Point(p)
	o = e.draft.Seated(o)
	if e.drawGhosts(c, draft.Group{o}); turns(o) && (!o.Kind.Scenery() || o.Kind == arena.Arrow) {
		nose := ui.Towards(e.camera.toScreen(o.Pos), o.Angle.Radians(), e.camera.units(o.Size.X/2)+8)
		c.Arrow(nose, 5, o.Angle.Radians(), ui.White)
	}
	return o.Title()
}

// drawTerrainTool shows the brush or the shape in hand, and returns the height under it.
func (e *Editor) drawTerrainTool(c *ui.Canvas, p fixed.Vec) string {
	t := &e.tools
	switch snapped := t.grid().Point(p); {
	case t.stroking():
		e.drawRing(c, p, t.brush.Size)
	case t.stripping() && e.gesture == nil:
		e.drawRing(c, snapped, t.width)
	default:
		c.Disc(e.camera.toScreen(snapped), 3, ui.White)
	}
	if path := e.path; path != nil {
		line := append(slices.Clip(path.points), t.grid().Point(p))
		if path.road {
			e.drawLine(c, draft.Curve(line), ui.White)
		} else {
			e.drawPolygon(c, line, ui.White)
		}
		for _, corner := range path.points {
			c.Fill(display.Around(e.camera.toScreen(corner), 3), ui.Cyan)
		}
	}
	if t.tool == paintTool || t.tool >= scatterTool {
		return ""
	}
	return fmt.Sprintf("%.2f m", float64(e.draft.Map.Terrain.Sample(p).Height)/100)
}

func (e *Editor) drawTool(c *ui.Canvas, at ui.Point) {
	p, note := e.camera.toWorld(at), ""
	switch g := e.gesture; {
	case g != nil && g.note != "":
		e.drawPolygon(c, g.outline, ui.White)
		note = g.note
	case e.tools.tool > placeTool:
		note = e.drawTerrainTool(c, p)
	case g != nil:
		if g := e.draft.Selected(); len(g) == 1 {
			note = fmt.Sprintf("%s, %.0f°", sidesOf(g[0].Size), g[0].Angle.Radians()*180/math.Pi)
		}
	case e.tools.tool == placeTool:
		note = e.drawPlacing(c, p)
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
