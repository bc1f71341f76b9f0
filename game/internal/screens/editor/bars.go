package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// The layout, in interface units.
const (
	barHeight     = 40
	viewBarHeight = 34
	statusHeight  = 28
	panelWidth    = 232
	lineHeight    = 26
	lineGap       = 4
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

// fitted cuts a place that is as wide as a button's label needs.
func fitted(u *ui.UI, cut func(float32) ui.Rect, label string) ui.Rect {
	defer cut(lineGap)
	return cut(u.Width(label, ui.Text(ui.Small, ui.Ink).Bold()) + 20)
}

func (e *Editor) topBar(f *window.Frame, r ui.Rect) {
	u := f.UI
	backing(u, r)
	r = r.Inset(ui.Gap, (barHeight-lineHeight)/2)
	button := func(cut func(float32) ui.Rect, label, tip string, act func()) {
		if u.Button(fitted(u, cut, label), label) {
			act()
		}
		u.Tip(tip)
	}

	button(r.CutLeft, "New", "A blank map or a generated island (Ctrl N)", e.askForNew)
	button(r.CutLeft, "Open", "A map file or a built-in map (Ctrl O)", e.askToOpen)
	button(r.CutLeft, "Import", "Make a map from a file of heights (Ctrl I)", e.askForHeights)
	button(r.CutLeft, "Save", "Ctrl S", func() { e.save(f, nothing) })
	button(r.CutLeft, "Save as", "Ctrl Shift S", func() { e.askWhereToSave(nothing) })
	r.CutLeft(ui.Gap)
	u.Disabled(!e.draft.CanUndo(), func() { button(r.CutLeft, "Undo", "Ctrl Z", e.draft.Undo) })
	u.Disabled(!e.draft.CanRedo(), func() { button(r.CutLeft, "Redo", "Ctrl Y", e.draft.Redo) })

	button(r.CutRight, "Leave", "Leave the editor", func() { e.leave(f) })
	button(r.CutRight, "Keys", "F1", e.showKeys)
	if u.Primary(fitted(u, r.CutRight, "  Playtest  "), "Playtest") {
		e.askForPlaytest(f)
	}
	u.Tip("Play the map as it is now (F5)")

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

// viewBar has the grid and the symmetry, and the ways of looking at the map.
func (e *Editor) viewBar(f *window.Frame, r ui.Rect) {
	u, t, o := f.UI, &e.tools, &e.overlays
	backing(u, r)
	r = r.Inset(ui.Gap, (viewBarHeight-lineHeight)/2)
	toggle := func(cut func(float32) ui.Rect, label, tip string, on bool) bool {
		pressed := u.Option(fitted(u, cut, label), label, on)
		u.Tip(tip)
		return on != pressed
	}
	t.snap = toggle(r.CutLeft, "Snap", "Snap to the grid, and turns to 15° (G)", t.snap)
	var names []string
	for _, spacing := range spacings() {
		names = append(names, fmt.Sprintf("%g m", spacing.Float()))
	}
	u.Disabled(!t.snap, func() { u.Choice(r.CutLeft(160), "Grid", &t.spacing, names...) })
	r.CutLeft(2 * ui.Gap)
	if at := int(e.draft.Symmetry); u.Choice(r.CutLeft(220), "Symmetry", &at, "None", "Half turn", "Left, right", "Top, bottom") {
		e.draft.Symmetry = draft.Symmetry(at)
	}
	u.Tip("Repeats each edit on the other half of the map, for the other team (Y)")

	o.lit = toggle(r.CutRight, "Lighting", "Light the map by its time of day, as in a match (L)", o.lit)
	o.noRoofs = !toggle(r.CutRight, "Roofs", "Show the roofs, or work under them (H)", !o.noRoofs)
	if on := o.traffic.Traffic != nil; toggle(r.CutRight, "Traffic", "Where people walk and die, and who wins (P)", on) != on {
		e.toggleTraffic(f)
	}
	o.sight.on = toggle(r.CutRight, "Sight", "What can be seen from the cursor (I)", o.sight.on)
	o.slope = toggle(r.CutRight, "Slope", "Where trucks can drive (V)", o.slope)
	o.collision = toggle(r.CutRight, "Collision", "What blocks the way (C)", o.collision)
}

func (e *Editor) toggleTraffic(f *window.Frame) {
	if e.overlays.traffic.Traffic != nil {
		e.overlays.traffic.show(nil)
	} else {
		e.askForTraffic(f)
	}
}

// status is a passing message, in place of the hints.
type status struct {
	text string
	left time.Duration
}

func (s *status) say(format string, args ...any) {
	*s = status{fmt.Sprintf(format, args...), 4 * time.Second}
}

func countOf(objects int) string { return ui.Counted(objects, "object") }

func sizeOf(m *arena.Map) string {
	return fmt.Sprintf("%d × %d m", m.Terrain.Width(), m.Terrain.Height())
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
	const brackets = "{BracketLeft} {BracketRight}"
	switch t := &e.tools; {
	case e.path != nil:
		return hints("Click", "Add a point", "Enter", "Done", "Backspace", "Take one back", "Esc", "Cancel")
	case len(e.selected()) > 0:
		return hints("Drag", "Move", "{Q} {E}", "Turn", brackets, "Resize", "Ctrl D", "Duplicate", "Del", "Delete")
	case e.area() != nil:
		return hints("Drag", "Move", "{R}", "Turn", "{M}", "Mirror", "Ctrl C", "Copy", "Del", "Clear")
	case t.tool == areaTool:
		return hints("Drag", "Select terrain with its objects")
	case t.tool == selectTool:
		return hints("Click", "Select", "Drag", "Select several", "Shift", "Add")
	case t.tool == placeTool && t.prefab != nil:
		return hints("Click", "Place", "{Q} {E} {R}", "Turn", "{M}", "Mirror", "Esc", "Done")
	case t.tool == placeTool && t.house:
		return hints("Click", "Place", "Drag", "From a back corner to a front one", "Esc", "Done")
	case t.tool == placeTool && t.kind.Role() == arena.Opening:
		return hints("Click", "Set into a wall", "Drag", "Draw to size", "Esc", "Done")
	case t.tool == placeTool && t.kind.Resizable():
		return hints("Click", "Place", "Drag", "Draw to size", "{Q} {E}", "Turn", "Esc", "Done")
	case t.tool == placeTool:
		return hints("Click", "Place", "Drag", "Aim", "{Q} {E}", "Turn", "Esc", "Done")
	case t.tool == roadTool:
		return hints("Click", "Point by point", "Drag", "Freehand", brackets, "Width")
	case t.tool == rampTool:
		return hints("Drag", "From one height to the other", brackets, "Width")
	case t.tool == scatterTool:
		return hints("Drag", "Scatter", "Shift drag", "Remove", brackets, "Size")
	case t.form != strokeForm:
		return hints(forms[t.form].name, forms[t.form].purpose, "{B}", "Next shape")
	case t.tool == paintTool:
		return hints("Drag", "Paint", "Alt click", "Pick a ground", brackets, "Size", "{B}", "Next shape")
	default:
		return hints("Hold", t.tool.String(), brackets, "Size", "{B}", "Next shape")
	}
}
