package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// The layout, in interface units.
const (
	barHeight    = 40
	statusHeight = 28
	panelWidth   = 232
	lineHeight   = 26
	lineGap      = 4
)

// backing draws the opaque plate of a bar or a panel.
func backing(u *ui.UI, r ui.Rect) {
	u.Cover(r)
	u.Box(r, 0, 0x0f1730ff, 0x0b1022ff)
	u.Outline(r, 0, ui.Edge)
}

// line cuts a low widget's place from the top of r.
func line(r *ui.Rect) ui.Rect {
	place := r.CutTop(lineHeight)
	r.CutTop(lineGap)
	return place
}

func (e *Editor) topBar(f *window.Frame, r ui.Rect) {
	u := f.UI
	backing(u, r)
	r = r.Inset(ui.Gap, (barHeight-lineHeight)/2)
	place := func(cut func(float32) ui.Rect, label string) ui.Rect {
		defer cut(lineGap)
		return cut(u.Width(label, ui.Text(ui.Small, ui.Ink).Bold()) + 20)
	}
	button := func(cut func(float32) ui.Rect, label, tip string, act func()) {
		if u.Button(place(cut, label), label) {
			act()
		}
		u.Tip(tip)
	}
	toggle := func(label, tip string, on *bool) {
		if u.Option(place(r.CutRight, label), label, *on) {
			*on = !*on
		}
		u.Tip(tip)
	}

	button(r.CutLeft, "New", "A blank map or a generated island (Ctrl N)", e.askForNew)
	button(r.CutLeft, "Open", "A map file or a built-in map (Ctrl O)", e.askToOpen)
	button(r.CutLeft, "Save", "Ctrl S", func() { e.save(f, nothing) })
	button(r.CutLeft, "Save as", "Ctrl Shift S", func() { e.askWhereToSave(nothing) })
	r.CutLeft(ui.Gap)
	u.Disabled(!e.draft.CanUndo(), func() { button(r.CutLeft, "Undo", "Ctrl Z", e.draft.Undo) })
	u.Disabled(!e.draft.CanRedo(), func() { button(r.CutLeft, "Redo", "Ctrl Y", e.draft.Redo) })

	button(r.CutRight, "Exit", "Leave the editor", func() { e.leave(f) })
	button(r.CutRight, "Keys", "F1", e.showKeys)
	if u.Primary(place(r.CutRight, "  Playtest  "), "Playtest") {
		e.startPlaytest(f)
	}
	u.Tip("Play against bots. F5 goes there and back.")
	r.CutRight(ui.Gap)
	toggle("Night", "Light the map as in a match (L)", &e.overlays.night)
	toggle("Slope", "Where trucks can drive (V)", &e.overlays.slope)
	toggle("Collision", "What blocks the way (C)", &e.overlays.collision)

	title := cmp.Or(e.draft.Map.Name, "Untitled")
	if e.draft.Path != "" {
		title = filepath.Base(e.draft.Path)
	}
	style := ui.Text(ui.Small+1, ui.Ink).Bold().Centred()
	if e.draft.Unsaved() {
		title, style.Colour = title+" (unsaved)", ui.Amber
	}
	u.Label(r, title, style)
}

// status is a passing message, in place of the hints.
type status struct {
	text string
	left time.Duration
}

func (s *status) say(format string, args ...any) {
	*s = status{fmt.Sprintf(format, args...), 4 * time.Second}
}

func countOf(objects int) string {
	if objects == 1 {
		return "1 object"
	}
	return fmt.Sprint(objects, " objects")
}

// statusBar goes on the HUD, since it follows the cursor.
func (e *Editor) statusBar(f *window.Frame, r ui.Rect) {
	c := f.HUD
	f.UI.Cover(r)
	c.Fill(r, 0x0b1022ff)
	c.Outline(r, 0, ui.Edge)
	r = r.Inset(ui.Gap, 0)

	readout := r.CutLeft(340)
	if p := e.camera.toWorld(cursor(f.In)); e.camera.pointedAt(f.In) {
		under := e.draft.Map.Terrain.Sample(p)
		c.Label(readout, fmt.Sprintf("%6.1f,%6.1f  %6.2f m  %3.0f%%  %v", p.X.Float(), p.Y.Float(), float64(under.Height)/100, steepness(under), under.Ground),
			ui.Text(ui.Small-1, ui.Dim).Mono())
	}
	if e.status.left -= f.Elapsed; e.status.left > 0 {
		c.Label(r, e.status.text, ui.Text(ui.Small, ui.Green).Centred())
		return
	}
	c.Hints(r, append(e.hints(f), ui.Hint{Key: "Right drag", Does: "Pan"}, ui.Hint{Key: "Wheel", Does: "Zoom"})...)
}

func (e *Editor) hints(f *window.Frame) []ui.Hint {
	hints := func(pairs ...string) (list []ui.Hint) {
		for i := 0; i < len(pairs); i += 2 {
			list = append(list, ui.Hint{Key: f.NameKeys(pairs[i]), Does: pairs[i+1]})
		}
		return list
	}
	switch t := e.tools.tool; {
	case len(e.selected()) > 0:
		return hints("Drag", "Move", "{Q} {E}", "Turn", "{BracketLeft} {BracketRight}", "Resize", "Ctrl D", "Duplicate", "Del", "Delete")
	case t == selectTool:
		return hints("Click", "Select", "Drag", "Select several", "Shift", "Add")
	case t == placeTool && e.tools.kind.Resizable():
		return hints("Click", "Place", "Drag", "Draw to size", "{Q} {E}", "Turn", "Esc", "Done")
	case t == placeTool:
		return hints("Click", "Place", "Drag", "Aim", "{Q} {E}", "Turn", "Esc", "Done")
	case t == paintTool:
		return hints("Drag", "Paint", "Alt click", "Pick a ground", "{BracketLeft} {BracketRight}", "Size")
	default:
		return hints("Hold", t.String(), "{BracketLeft} {BracketRight}", "Size")
	}
}
