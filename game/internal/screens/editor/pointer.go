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

// gesture is called each frame from a press of the left button until its release, with the cursor's place.
type gesture func(f *window.Frame, p fixed.Vec)

// point starts, carries on and ends gestures.
func (e *Editor) point(f *window.Frame) {
	p := e.camera.toWorld(cursor(f.In))
	pressed, down := f.In.Pressed(input.MouseLeft), slices.Contains(f.In.Down, input.MouseLeft)
	// A slow frame can hold a release and much movement after it, or even the next press.
	// So a gesture ends where it was last shown, and not where the cursor is now.
	if e.gesture != nil && (pressed || !down) {
		e.gesture = nil
		e.draft.Commit()
	}
	if pressed && e.camera.pointedAt(f.In) {
		e.draft.Commit()
		e.gesture = e.press(f.In, p)
	}
	if e.gesture == nil {
		return
	}
	if f.In.Take("Escape") {
		e.draft.Cancel()
		e.gesture = nil
		return
	}
	if e.gesture(f, p); !down {
		e.gesture = nil
		e.draft.Commit()
	}
}

func (e *Editor) press(in *input.State, p fixed.Vec) gesture {
	alt := in.Held("AltLeft", "AltRight")
	switch t := &e.tools; {
	case t.tool == selectTool:
		return e.pressSelect(in, p)
	case t.tool == placeTool && alt:
		if i := e.pick(p); i != arena.NoObject {
			o := e.draft.Map.Objects[i]
			t.kind, t.stamps[o.Kind] = o.Kind, o
		}
		return nil
	case t.tool == placeTool:
		return e.pressPlace(p)
	case t.tool == paintTool && alt:
		t.brush.Ground = e.draft.Map.Terrain.Sample(p).Ground
		return nil
	default:
		stroke := e.draft.Touch(t.brushFor(in.Shift()), p)
		stroke.Drag(p, longestFrame/2) // so that a click shows
		return func(f *window.Frame, p fixed.Vec) { stroke.Drag(p, min(f.Elapsed, longestFrame)) }
	}
}

// dragged returns a gesture that calls drag once the cursor has left the place where it was pressed.
func (e *Editor) dragged(from fixed.Vec, drag gesture) gesture {
	left := false
	return func(f *window.Frame, p fixed.Vec) {
		if left = left || !p.Within(from, e.camera.metres(dragReach)); left {
			drag(f, p)
		}
	}
}

func (e *Editor) pick(p fixed.Vec) int { return e.draft.Pick(p, e.camera.metres(3)) }

func (e *Editor) pressPlace(from fixed.Vec) gesture {
	grid, o := e.tools.grid(), e.tools.stamps[e.tools.kind]
	o.Pos = grid.Point(from)
	if err := e.draft.Add(draft.Group{o}); err != nil {
		e.report(err)
		return nil
	}
	return e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		if p = grid.Point(p); p == o.Pos {
			return
		}
		drawn := draft.Drawn(o, o.Pos, p)
		if !o.Kind.Resizable() {
			drawn.Angle = grid.Angle(drawn.Angle)
		}
		e.draft.Replace(draft.Group{drawn})
	})
}

func (e *Editor) pressSelect(in *input.State, from fixed.Vec) gesture {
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
	case !slices.Contains(d.Selection(), picked):
		d.Select(picked)
	}
	// The object in hand lands on the grid, and the others keep their places beside it.
	before, held := d.Selected(), d.Map.Objects[picked].Pos
	return e.dragged(from, func(_ *window.Frame, p fixed.Vec) {
		d.Replace(before.Moved(grid.Point(held.Add(p.Sub(from))).Sub(held)))
	})
}

// pressEmpty drags out a box that selects.
func (e *Editor) pressEmpty(in *input.State, from fixed.Vec) gesture {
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

func (e *Editor) pressGrip(grip draft.Grip, from fixed.Vec) gesture {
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
