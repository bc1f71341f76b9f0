package editor

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
)

// pressTerrain starts the gesture of a tool that works on the terrain.
func (e *Editor) pressTerrain(in *input.State, from fixed.Vec) *gesture {
	t, d := &e.tools, e.draft
	b := e.brushAt(from, in.Shift())
	switch alt := in.Held("AltLeft", "AltRight"); {
	case alt && t.tool == paintTool:
		t.brush.Ground = d.Map.Terrain.Sample(from).Ground
	case alt && t.tool == flattenTool:
		t.brush.Level, t.setLevel = float64(d.Map.Terrain.Sample(from).Height)/100, true
	case t.tool == areaTool:
		return e.pressArea(from)
	case t.tool == scatterTool:
		return e.pressScatter(from, in.Shift())
	case t.tool == roadTool || t.tool != rampTool && t.form == polygonForm:
		return e.pressPath(b, from)
	case t.tool == rampTool || t.form == boxForm || t.form == lineForm:
		return e.pressShape(b, t.grid().Point(from))
	case t.form == fillForm:
		d.Apply(b, d.Flood(b, from))
	default:
		stroke := d.Touch(b, from)
		stroke.Drag(from, longestFrame/2) // so that a click shows
		return &gesture{drag: func(f *window.Frame, p fixed.Vec) { stroke.Drag(p, min(f.Elapsed, longestFrame)) }}
	}
	return nil
}

// pressShape drags out a box, a line or a ramp, which is laid on release.
func (e *Editor) pressShape(b draft.Brush, from fixed.Vec) *gesture {
	t, to, g := e.tools, from, new(gesture)
	g.drag = func(_ *window.Frame, p fixed.Vec) {
		to = t.grid().Point(p)
		way, field := to.Sub(from), e.draft.Map.Terrain
		g.outline, g.note = draft.Line(from, to, b.Size), fmt.Sprintf("%.1f m", way.Len().Float())
		if t.tool == rampTool {
			low, high := float64(field.Sample(from).Height)/100, float64(field.Sample(to).Height)/100
			g.note = fmt.Sprintf("%.1f to %.1f m, %.0f%%", low, high, 100*math.Abs(high-low)/max(way.Len().Float(), 1))
		} else if t.form == boxForm {
			g.outline, g.note = draft.Box(from, to), sidesOf(way)
		}
	}
	g.end = func() {
		switch {
		case to == from:
		case t.tool == rampTool:
			e.draft.Ramp(b, from, to)
		default:
			e.draft.Apply(b, g.outline)
		}
	}
	return g
}

func sidesOf(way fixed.Vec) string {
	return fmt.Sprintf("%.4g x %.4g m", math.Round(way.X.Abs().Float()*10)/10, math.Round(way.Y.Abs().Float()*10)/10)
}

func (e *Editor) pressScatter(from fixed.Vec, weed bool) *gesture {
	seeds := e.tools.seeds
	seeds.Size, seeds.Seed = e.tools.brush.Size, rand.Uint64()
	sowing, full := e.draft.Sow(seeds, from), error(nil)
	return &gesture{end: func() { e.report(full) }, drag: func(_ *window.Frame, p fixed.Vec) {
		if weed {
			sowing.Weed(p)
		} else if full == nil {
			full = sowing.Drag(p)
		}
	}}
}

// pressArea moves the selected terrain, or drags out another selection.
func (e *Editor) pressArea(from fixed.Vec) *gesture {
	d, grid := e.draft, max(e.tools.grid(), draft.Grid(fixed.Metre))
	if d.Area().Holds(from) {
		start := d.CopyArea().At
		moveBy := func(way fixed.Vec) { e.repose(func(p *draft.Pose) { p.At = start.Add(grid.Point(way)) }) }
		g := e.dragged(from, func(_ *window.Frame, p fixed.Vec) { moveBy(p.Sub(from)) })
		g.cancel = func() { moveBy(fixed.Vec{}) }
		return g
	}
	d.DropArea()
	var g *gesture
	g = e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		d.SelectArea(grid.Point(from), grid.Point(p))
		g.note = sidesOf(grid.Point(p).Sub(grid.Point(from)))
	})
	g.cancel = d.DropArea
	return g
}

// path is a polygon or a road that is being laid, over several clicks. It is one step of the history.
type path struct {
	points []fixed.Vec
	brush  draft.Brush
	road   bool
}

// pressPath adds a point. A click on the last point ends the path, and so does one on a polygon's first. A drag draws it freehand.
func (e *Editor) pressPath(b draft.Brush, from fixed.Vec) *gesture {
	at, first := e.tools.grid().Point(from), e.path == nil
	on := func(p fixed.Vec) bool { return p == at || from.Within(p, e.camera.metres(gripReach)) }
	if first {
		e.path = &path{brush: b, road: e.tools.tool == roadTool}
	} else if p := e.path; on(p.points[len(p.points)-1]) || !p.road && on(p.points[0]) {
		e.endPath()
		return nil
	}
	e.setPath(append(e.path.points, at))
	last := at
	g := e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		const spacing = 30 // interface units
		points := e.path.points
		if last = e.tools.grid().Point(p); !last.Within(points[len(points)-1], max(e.camera.metres(spacing), 2*fixed.Metre)) {
			e.setPath(append(points, last))
		}
	})
	g.cancel = func() { e.setPath(nil) }
	g.end = func() {
		if points := e.path.points; first && len(points) > 1 {
			e.setPath(slices.Compact(append(points, last)))
			e.endPath()
		}
	}
	return g
}

// setPath changes the path's points, and drops the path if there are none. A road is laid anew each time.
func (e *Editor) setPath(points []fixed.Vec) {
	e.draft.Cancel()
	if len(points) > draft.MaxCorners {
		points = points[:draft.MaxCorners]
		e.status.say("That is the most points: Enter ends it")
	}
	if e.path.points = points; len(points) == 0 {
		e.path = nil
	} else if e.path.road {
		e.draft.Road(e.path.brush, points)
	}
}

func (e *Editor) endPath() {
	if p := e.path; p != nil && !p.road && len(p.points) >= 3 {
		e.draft.Apply(p.brush, draft.Polygon(p.points))
	}
	e.path = nil
	e.draft.Commit()
}

// pathKeys are the keys while a path is being laid. Any other key but a camera's ends it first.
func (e *Editor) pathKeys(in *input.State) {
	camera := []input.Key{"W", "A", "S", "D", "Space", "Pause", "ShiftLeft", "ControlLeft", "ControlRight", input.MouseLeft, input.MouseRight, input.MouseMiddle}
	switch {
	case in.Take("Escape"):
		e.setPath(nil)
	case in.Take("Backspace") || in.TakeCtrl("Z"):
		e.setPath(e.path.points[:len(e.path.points)-1])
	case slices.ContainsFunc(in.Hit, func(key input.Key) bool { return !slices.Contains(camera, key) || in.Ctrl() && key.Prints() }):
		e.endPath()
	}
}
