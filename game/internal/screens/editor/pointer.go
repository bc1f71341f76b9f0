package editor

import (
	"slices"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// longestFrame keeps a stall from turning into a leap or a spike.
	longestFrame = 100 * time.Millisecond
	// gripReach is how near the cursor must come to a grip, and dragReach how
	// far it must move before a click is a drag, in interface units.
	gripReach, dragReach = 7, 5
	// turnArm is how far the grip that turns a selection stands off it.
	turnArm = 26
)

// gesture lasts from a press of the left button until its release.
type gesture struct {
	// drag is called each frame, with the cursor's place.
	drag func(f *window.Frame, p fixed.Vec)
	// end is called on release, and cancel instead on Escape, once the open step has been taken back. Either may be nil.
	end, cancel func()
	// outline and note, if set, are drawn.
	outline draft.Polygon
	note    string
}

func (e *Editor) endGesture() {
	g := e.gesture
	if e.gesture = nil; g.end != nil {
		g.end()
	}
	if e.path == nil {
		e.draft.Commit()
	}
}

// point starts, carries on and ends gestures.
func (e *Editor) point(f *window.Frame) {
	p := e.camera.toWorld(cursor(f.In))
	pressed, down := f.In.Pressed(input.MouseLeft), slices.Contains(f.In.Down, input.MouseLeft)
	// A slow frame can hold a release and much movement after it, or even the next press.
	// So a gesture ends where it was last shown, and not where the cursor is now.
	if e.gesture != nil && (pressed || !down) {
		e.endGesture()
	}
	if e.camera.pointedAt(f.In) {
		e.overlays.sight.eye = draft.Grid(sightCell).Point(p)
	}
	if pressed && e.camera.pointedAt(f.In) {
		if e.path == nil {
			e.draft.Commit()
		}
		e.gesture = e.press(f.In, p)
	}
	switch g := e.gesture; {
	case g == nil:
	case f.In.Take("Escape"):
		e.draft.Cancel()
		if e.gesture = nil; g.cancel != nil {
			g.cancel()
		}
	default:
		if g.drag(f, p); !down {
			e.endGesture()
		}
	}
}

func (e *Editor) press(in *input.State, p fixed.Vec) *gesture {
	switch t := &e.tools; {
	case t.tool == selectTool:
		return e.pressSelect(in, p)
	case t.tool != placeTool:
		return e.pressTerrain(in, p)
	case in.Held("AltLeft", "AltRight"):
		if i := e.pick(p); i != arena.NoObject {
			o := e.draft.Map.Objects[i]
			t.choose(o.Kind)
			t.stamps[o.Kind] = o
		}
	case t.prefab != nil:
		e.report(e.draft.Paste(e.near(t.prefab.Clip, p)))
	case t.house:
		return e.pressHouse(p)
	case t.kind.Is(arena.Pictured) && len(e.draft.Map.Images) == 0:
		e.askForImage()
	default:
		return e.pressPlace(p)
	}
	return nil
}

// dragged returns a gesture that calls drag once the cursor has left the place where it was pressed.
func (e *Editor) dragged(from fixed.Vec, drag func(f *window.Frame, p fixed.Vec)) *gesture {
	left := false
	return &gesture{drag: func(f *window.Frame, p fixed.Vec) {
		if left = left || !p.Within(from, e.camera.metres(dragReach)); left {
			drag(f, p)
		}
	}}
}

func (e *Editor) pick(p fixed.Vec) int { return e.draft.Pick(p, e.camera.metres(3), e.roofsShow()) }

// placing calls place with the corner where the drag began, at once and whenever the drag reaches another point of the grid.
// Each call starts from the map as it was, so twins and the gaps in walls need no mending.
func (e *Editor) placing(from fixed.Vec, place func(from, to fixed.Vec) error) *gesture {
	grid := e.tools.grid()
	corner := grid.Point(from)
	if err := place(corner, corner); err != nil {
		e.report(err)
		return nil
	}
	last := corner
	return e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		if p = grid.Point(p); p != last {
			last = p
			e.draft.Cancel()
			e.report(place(corner, p))
		}
	})
}

func (e *Editor) pressPlace(from fixed.Vec) *gesture {
	grid, stamp := e.tools.grid(), e.tools.stamps[e.tools.kind]
	return e.placing(from, func(from, to fixed.Vec) error {
		o := stamp
		if o.Pos = from; to != from {
			o = draft.Drawn(o, from, to)
		}
		if to != from && !o.Kind.Resizable() {
			o.Angle = grid.Angle(o.Angle)
		}
		return e.draft.Place(o)
	})
}

func (e *Editor) pressHouse(from fixed.Vec) *gesture {
	var g *gesture
	g = e.placing(from, func(from, to fixed.Vec) error {
		house := e.houseBetween(from, to)
		if g != nil {
			g.note = sidesOf(house[0].Size)
		}
		return e.draft.Add(house)
	})
	return g
}

// houseBetween returns the house that a drag makes, or one of the usual size around a click.
func (e *Editor) houseBetween(from, to fixed.Vec) draft.Group {
	if half := arena.Roof.DefaultSize().MulDiv(1, 2); from == to {
		from, to = from.Sub(half), from.Add(half)
	}
	return draft.House(from, to, e.tools.stamps[arena.Roof].Colour)
}

func (e *Editor) pressSelect(in *input.State, from fixed.Vec) *gesture {
	d, grid := e.draft, e.tools.grid()
	if grip, found := e.gripAt(cursor(in)); found {
		return e.pressGrip(grip, from)
	}
	picked := e.pick(from)
	switch {
	case picked == arena.NoObject:
		return e.pressEmpty(in, from)
	case in.Shift() || in.Ctrl():
		d.Toggle(picked)
		return nil
	case in.Held("AltLeft", "AltRight"):
		d.Select(picked)
	case slices.Contains(d.Selection(), picked):
	case d.Map.Objects[picked].Kind.Role() == arena.Floor:
		// A drag across a floor selects what stands on it.
		g := e.pressEmpty(in, from)
		d.Select(picked)
		return g
	default:
		d.Select(d.Under(picked)...)
	}
	// The object in hand lands on the grid, and the others keep their places beside it.
	before, held := d.Selected(), d.Map.Objects[picked].Pos
	return e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		d.Replace(before.Moved(grid.Point(held.Add(p.Sub(from))).Sub(held)))
	})
}

// pressEmpty drags out a box that selects.
func (e *Editor) pressEmpty(in *input.State, from fixed.Vec) *gesture {
	if !in.Shift() && !in.Ctrl() {
		e.draft.Select()
	}
	kept := slices.Clone(e.draft.Selection())
	return e.dragged(from, func(f *window.Frame, p fixed.Vec) {
		e.draft.Select(slices.Concat(kept, e.draft.Within(from, p))...)
		a, b := e.camera.toScreen(from), e.camera.toScreen(p)
		box := ui.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: max(a.X-b.X, b.X-a.X), H: max(a.Y-b.Y, b.Y-a.Y)}
		f.HUD.Fill(box, ui.Cyan.Fade(0.12))
		f.HUD.Outline(box, 0, ui.Cyan)
	})
}

func (e *Editor) pressGrip(grip draft.Grip, from fixed.Vec) *gesture {
	before, grid := e.draft.Selected(), e.tools.grid()
	frame := before.Frame()
	return e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		if grip != (draft.Grip{}) {
			e.draft.Replace(before.Stretched(grip, p, grid))
			return
		}
		turn := p.Sub(frame.Centre).Angle() - from.Sub(frame.Centre).Angle()
		e.draft.Replace(before.Turned(grid.Angle(frame.Angle+turn) - frame.Angle))
	})
}

// placedGrip is a grip of the selection, on the screen. The zero Grip turns the selection.
type placedGrip struct {
	draft.Grip
	at ui.Point
}

func (e *Editor) grips() []placedGrip {
	if len(e.selected()) == 0 {
		return nil
	}
	g := e.draft.Selected()
	frame := g.Frame()
	round := len(g) == 1 && g[0].Kind.Form() == arena.Round
	var grips []placedGrip
	if len(g) > 1 || turns(g[0]) {
		grips = append(grips, placedGrip{at: ui.Towards(e.camera.toScreen(frame.At(draft.Grip{X: 1})), frame.Angle.Radians(), turnArm)})
	}
	if len(g) == 1 && !g[0].Kind.Resizable() {
		return grips
	}
	// On a side too short for them, grips would leave nothing to move the object by.
	long, wide := e.camera.units(frame.Size.X) > 3*gripReach, e.camera.units(frame.Size.Y) > 3*gripReach
	for i := range fixed.Metres(9) {
		grip := draft.Grip{X: i%3 - 1, Y: i/3 - 1}
		corner := grip.X != 0 && grip.Y != 0
		if grip != (draft.Grip{}) && (long || grip.X == 0) && (wide || grip.Y == 0) && (corner && !round || !corner && len(g) == 1) {
			grips = append(grips, placedGrip{grip, e.camera.toScreen(frame.At(grip))})
		}
	}
	return grips
}

func (e *Editor) gripAt(p ui.Point) (draft.Grip, bool) {
	for _, grip := range e.grips() {
		if display.Around(grip.at, gripReach).Contains(p) {
			return grip.Grip, true
		}
	}
	return draft.Grip{}, false
}
