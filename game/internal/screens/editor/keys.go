package editor

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
)

func (e *Editor) shortcuts(f *window.Frame) {
	in := f.In.Shortcuts()
	// A text field keeps all keys but these two.
	if f.UI.WantsKeys() && !in.Pressed("F5") && (!in.Ctrl() || !in.Pressed("S")) {
		return
	}
	if in.Ctrl() {
		e.controlKeys(f, in)
		return
	}
	e.viewKeys(f, in)
	if e.job == nil {
		e.objectKeys(in)
	}
}

func (e *Editor) controlKeys(f *window.Frame, in *input.State) {
	switch d := e.draft; {
	case in.Typed("Y"), in.Shift() && in.Typed("Z"):
		d.Redo()
	case in.Typed("Z"):
		d.Undo()
	case in.Pressed("N"):
		e.askForNew()
	case in.Pressed("O"):
		e.askToOpen()
	case in.Pressed("I"):
		e.askForHeights()
	case in.Pressed("F"):
		if e.tools.search = ""; e.tools.tool > placeTool {
			e.tools.tool = placeTool
		}
		f.UI.Focus("Search")
	case in.Pressed("S") && in.Shift():
		e.askWhereToSave(nothing)
	case in.Pressed("S"):
		e.save(f, nothing)
	case in.Pressed("A"):
		e.tools.tool = selectTool
		d.Select(d.Within(fixed.Vec{}, d.Map.Size())...)
	case in.Pressed("C"):
		e.copySelected()
	case in.Pressed("X"):
		e.copySelected()
		e.deleteSelected()
	case in.Pressed("V") && !e.camera.pointedAt(in):
		e.paste(e.clipboard, e.camera.toWorld(e.camera.area.Centre()))
	case in.Pressed("V"):
		e.paste(e.clipboard, e.camera.toWorld(cursor(in)))
	case in.Pressed("D"):
		e.duplicate()
	}
}

func (e *Editor) viewKeys(f *window.Frame, in *input.State) {
	for t := range toolCount {
		if in.Pressed(tools[t].key) {
			e.tools.tool = t
		}
	}
	if notches := direction(in.Typed, "Minus", "Equal") + direction(in.Typed, "NumpadSubtract", "NumpadAdd"); notches != 0 {
		e.camera.zoomAbout(e.camera.area.Centre(), float64(notches))
	}
	switch {
	case in.Pressed("F1"):
		e.showKeys()
	case in.Pressed("F5"):
		e.askForPlaytest(f)
	case in.Pressed("G"):
		e.tools.snap = !e.tools.snap
	case in.Pressed("C"):
		e.overlays.collision = !e.overlays.collision
	case in.Pressed("V"):
		e.overlays.slope = !e.overlays.slope
	case in.Pressed("L"):
		e.overlays.lit = !e.overlays.lit
	case in.Pressed("I"):
		e.overlays.sight.on = !e.overlays.sight.on
	case in.Pressed("H"):
		e.overlays.noRoofs = !e.overlays.noRoofs
	case in.Pressed("P"):
		e.toggleTraffic(f)
	case in.Pressed("Y"):
		e.draft.Symmetry = (e.draft.Symmetry + 1) % draft.SymmetryCount
	case in.Pressed("B") && e.tools.tool.brushes():
		e.tools.form = (e.tools.form + 1) % formCount
	case in.Pressed("F") && len(e.selected()) > 0:
		frame := e.draft.Selected().Frame()
		e.camera.show(frame.Centre, frame.Size)
	case in.Pressed("F", "Home"):
		e.camera.showWhole = true
	case in.Pressed("Escape") && e.area() != nil:
		e.draft.DropArea()
	case in.Pressed("Escape") && e.tools.tool != selectTool:
		e.tools.tool = selectTool
		e.draft.Select()
	case in.Pressed("Escape") && len(e.selected()) > 0:
		e.draft.Select()
	case in.Pressed("Escape"):
		e.askToLeave(f)
	}
}

func (e *Editor) objectKeys(in *input.State) {
	grow := direction(in.Typed, "BracketLeft", "BracketRight")
	if t := &e.tools; t.tool > placeTool && t.tool != areaTool {
		size := &t.brush.Size
		if t.stripping() {
			size = &t.width
		}
		if grow != 0 {
			*size = min(max(*size+float64(grow*(1+int(*size)/8)), e.brushSizes().Min), e.brushSizes().Max)
		}
		return
	}
	turn := direction(in.Typed, "Q", "E")
	nudge := fixed.Vec{X: fixed.Metres(direction(in.Typed, "ArrowLeft", "ArrowRight")), Y: fixed.Metres(direction(in.Typed, "ArrowUp", "ArrowDown"))}
	switch {
	case in.Pressed("Delete", "Backspace"):
		e.deleteSelected()
	case in.Pressed("R"):
		e.turn(fixed.QuarterTurn)
	case turn != 0 && in.Shift():
		e.turn(fixed.Degrees(turn))
	case turn != 0:
		e.turn(fixed.Degrees(15 * turn))
	case grow != 0:
		e.change(e.subject().Scaled(fixed.Fraction(int64(21+grow), int64(21-grow))))
	case nudge != fixed.Vec{}:
		least := draft.Grid(fixed.Metre / 10)
		if e.tools.tool == areaTool {
			least = draft.Grid(fixed.Metre)
		}
		e.move(nudge.MulDiv(int64(max(e.tools.grid(), least)), 1))
	case in.Pressed("M"):
		e.mirror()
	case in.Pressed("T"):
		if g := e.subject(); slices.ContainsFunc(g, hasTeam) {
			e.setTeam((g[slices.IndexFunc(g, hasTeam)].Team + 1) % 3)
		}
	}
}

func (e *Editor) showKeys() {
	columns := [][]struct {
		title string
		keys  [][2]string
	}{{
		{"View", [][2]string{
			{"Wheel, {Equal} {Minus}", "Zoom"}, {"Right drag, {W} {A} {S} {D}", "Pan"}, {"{F}, Home", "Show the selection, the whole map"},
			{"{C}, {V}", "Collision, slope"}, {"{I}, {P}", "Sight, traffic"}, {"{H}, {L}", "Roofs, lighting"},
		}},
		{"Tools", [][2]string{
			{"1 to 0, {N}, {X}", "Choose a tool"}, {"{B}", "Brush, box, line, polygon, fill"}, {"{BracketLeft} {BracketRight}", "Brush size"}, {"Shift", "Raise lowers; Scatter removes"},
			{"Alt click", "Pick up a ground, height or object"}, {"{Y}", "Symmetry"}, {"Ctrl F", "Search the palette"},
			{"{G}", "Snap to the grid"}, {"Esc", "Cancel a drag, drop the tool"},
		}},
	}, {
		{"Objects and areas", [][2]string{
			{"Click, drag a box", "Select; Shift adds"}, {"Ctrl A", "Select all"}, {"Drag, arrows", "Move"},
			{"{Q} {E}", "Turn 15°; with Shift, 1°"}, {"{R}", "Turn 90°"}, {"{M}", "Mirror"}, {"{BracketLeft} {BracketRight}", "Shrink and grow"}, {"{T}", "Change team"},
			{"Ctrl C, X, V", "Copy, cut, paste at the cursor"}, {"Ctrl D", "Duplicate"}, {"Delete", "Delete"},
		}},
		{"Map", [][2]string{{"Ctrl N, O, I, S", "New, open, import, save"}, {"F5", "Playtest, and come back"}}},
		{"History", [][2]string{{"Ctrl Z", "Undo"}, {"Ctrl Y, Ctrl Shift Z", "Redo"}}},
	}}
	e.modal("Keys", 900, 620, func(f *window.Frame, body, buttons ui.Rect) {
		for i, sections := range columns {
			column := body.Column(i, len(columns))
			for _, section := range sections {
				f.UI.Section(&column, section.title)
				for _, key := range section.keys {
					row := column.CutTop(23)
					f.UI.Label(row.CutLeft(150), f.NameKeys(key[0]), ui.Text(ui.Small, ui.Cyan).Bold())
					f.UI.Label(row, key[1], ui.Text(ui.Small+1, ui.Ink))
				}
				column.CutTop(ui.Gap)
			}
		}
		if f.UI.WayOut(&buttons, "Close") || f.In.Pressed("F1") {
			e.dialog = nil
		}
	})
}
