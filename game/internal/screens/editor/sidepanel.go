package editor

import (
	"fmt"
	"math"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// sidePanel has the properties of the subject, or else of the map, above the map's problems.
func (e *Editor) sidePanel(u *ui.UI, r ui.Rect) {
	backing(u, r)
	r = r.Inset(ui.Gap, ui.Gap)
	e.problemList(u, r.CutBottom(min(r.H*0.38, float32(34+52*max(len(e.keeper.Problems), 1)))))
	u.Scroll(r, "Properties", func(rows *ui.Rect) {
		switch g, t := e.subject(), &e.tools; {
		case len(g) > 0:
			e.objectProperties(u, rows, g)
		case e.area() != nil:
			e.areaProperties(u, rows)
		case t.tool == placeTool && t.house:
			u.Section(rows, "New house")
			u.Paragraph(rows, "Its parts are ordinary objects. Put more doors and glass on its walls, and click its roof to take all of it.", ui.Text(ui.Small, ui.Dim))
			e.colourProperties(u, rows, t.stamps[arena.Roof])
		case t.tool == placeTool && t.prefab != nil:
			e.prefabProperties(u, rows, t.prefab)
		default:
			e.mapProperties(u, rows)
		}
	})
}

func (e *Editor) mapProperties(u *ui.UI, rows *ui.Rect) {
	m := e.draft.Map
	u.Section(rows, "Map")
	name := m.Name
	if u.Field(line(rows), "Name", &name, ui.Field{Max: arena.MaxNameBytes, Placeholder: "Name", Bare: true}).Changed {
		e.draft.Rename(name)
	}
	row := line(rows)
	if u.Button(row.CutRight(70), "Resize") {
		e.askForSize()
	}
	u.Label(row, sizeOf(m), ui.Text(ui.Small, ui.Ink))
	u.Label(line(rows), countOf(len(m.Objects)), ui.Text(ui.Small, ui.Dim))

	setting := m.Setting
	u.Section(rows, "Time of day")
	next := cells(rows, int(arena.TimeCount), lineHeight)
	for _, time := range []arena.TimeOfDay{arena.Day, arena.Dusk, arena.Night} {
		if u.Option(next(), time.String(), m.Time == time) {
			setting.Time, e.overlays.lit = time, true
		}
	}
	u.Section(rows, "Beyond the edge")
	next = cells(rows, 2, lineHeight)
	for backdrop := range arena.BackdropCount {
		if u.Option(next(), backdrop.String(), m.Backdrop == backdrop) {
			setting.Backdrop = backdrop
		}
	}
	e.draft.SetSetting(setting)
	e.imageProperties(u, rows, nil)
}

func (e *Editor) areaProperties(u *ui.UI, rows *ui.Rect) {
	corners := e.area()
	u.Section(rows, "Area")
	u.Label(line(rows), sidesOf(fixed.Vec{X: corners[1].Sub(corners[0]).Len(), Y: corners[2].Sub(corners[1]).Len()}), ui.Text(ui.Small, ui.Ink))
	if settled := e.draft.AreaSettles(); settleToggle(u, rows, &settled) {
		e.repose(func(p *draft.Pose) { p.Settled = settled })
	}
	e.commands(u, rows)
}

func settleToggle(u *ui.UI, rows *ui.Rect, settled *bool) bool {
	defer u.Tip("Lifts or sinks the terrain to the land around it. Otherwise it keeps its own heights.")
	return u.Toggle(line(rows), "Meet the land", settled)
}

func (e *Editor) prefabProperties(u *ui.UI, rows *ui.Rect, p *draft.Prefab) {
	u.Section(rows, "Prefab")
	u.Label(line(rows), p.Name, ui.Text(ui.Small, ui.Ink))
	u.Label(line(rows), describe(p.Clip), ui.Text(ui.Small, ui.Dim))
	if p.HasLand() {
		settleToggle(u, rows, &p.Settled)
	}
	if u.Button(line(rows), "Delete prefab") {
		e.askToDeletePrefab(p)
	}
}

// commands are the buttons for selected objects or terrain.
func (e *Editor) commands(u *ui.UI, rows *ui.Rect) {
	rows.CutTop(lineGap)
	next := cells(rows, 2, lineHeight)
	for _, c := range []struct {
		label string
		do    func()
	}{{"Turn 90°", func() { e.turn(fixed.QuarterTurn) }}, {"Mirror", e.mirror}, {"Duplicate", e.duplicate}, {"Delete", e.deleteSelected}} {
		if u.Button(next(), c.label) {
			c.do()
		}
	}
	if u.Button(line(rows), "Save as a prefab") {
		e.askForPrefab(u)
	}
	u.Tip("Keeps it in the palette, for any map")
}

func (e *Editor) positionFields(u *ui.UI, rows *ui.Rect, g draft.Group) {
	row, size, was := line(rows), e.draft.Map.Size(), g.Frame().Centre
	x, y := was.X.Float(), was.Y.Float()
	movedX := u.Number(cell(row, 0, 2), "X", &x, ui.Range{Max: size.X.Float(), Format: "%.2f m"})
	if u.Number(cell(row, 1, 2), "Y", &y, ui.Range{Max: size.Y.Float(), Format: "%.2f m"}) || movedX {
		e.move(fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)}.Sub(was))
	}
}

func (e *Editor) objectProperties(u *ui.UI, rows *ui.Rect, g draft.Group) {
	switch {
	case e.tools.tool == placeTool:
		u.Section(rows, "New "+g[0].Kind.String())
	case len(g) == 1:
		u.Section(rows, g[0].Kind.String())
	default:
		u.Section(rows, countOf(len(g)))
	}
	if e.tools.tool == selectTool {
		e.positionFields(u, rows, g)
	}
	if len(g) == 1 {
		e.shapeProperties(u, rows, g[0])
	}
	if i := slices.IndexFunc(g, hasTeam); i >= 0 {
		row := line(rows)
		for team, name := range []string{"Either", "Metropolis", "Resistance"} {
			if u.Option(row.CutLeft([]float32{48, 80, 80}[team]), name, g[i].Team == arena.Team(team)) {
				e.setTeam(arena.Team(team))
			}
			row.CutLeft(lineGap)
		}
	}
	if i := slices.IndexFunc(g, hasColour); i >= 0 {
		e.colourProperties(u, rows, g[i])
	}
	if slices.ContainsFunc(g, hasImage) {
		e.imageProperties(u, rows, g)
	}
	if e.tools.tool == selectTool {
		e.commands(u, rows)
	}
}

func (e *Editor) shapeProperties(u *ui.UI, rows *ui.Rect, o arena.Object) {
	// Sliders stop at a length that leaves them usable. Grips and typed values go further.
	const longestSlid = 32
	was := o
	length := func(label string, value *fixed.Metres) {
		least, most := o.Kind.Fit(fixed.Vec{}).X.Float(), o.Kind.Fit(fixed.Vec{X: math.MaxInt32}).X.Float()
		span := ui.Range{Min: least, Max: min(most, longestSlid), Most: most, Step: 0.5, Format: "%.1f m"}
		if metres := value.Float(); u.Slider(line(rows), label, &metres, span) {
			*value = fixed.FromFloat(metres)
		}
	}
	switch {
	case o.Kind.Resizable() && o.Kind.Form() == arena.Round:
		length("Diameter", &o.Size.X)
	case o.Kind.Is(arena.OneWidth):
		length("Length", &o.Size.X)
	case o.Kind.Resizable():
		length("Length", &o.Size.X)
		length("Width", &o.Size.Y)
	}
	if turns(o) {
		if degrees := o.Angle.Radians() * 180 / math.Pi; u.Slider(line(rows), "Angle", &degrees, ui.Range{Max: 345, Most: 360, Step: 15, Format: "%.0f°"}) {
			o.Angle = fixed.FromRadians(degrees * math.Pi / 180)
		}
	}
	if o != was {
		e.change(draft.Group{o})
	}
}

// turns reports whether an object's angle makes any difference.
func turns(o arena.Object) bool {
	return o.Kind != arena.Light && o.Kind != arena.Extraction && o.Kind != arena.BombSite && o.Kind != arena.Pillar && !o.Kind.Pickup()
}

func (e *Editor) colourProperties(u *ui.UI, rows *ui.Rect, o arena.Object) {
	const across = 6
	swatches := [][3]uint8{
		{}, {255, 214, 170}, {140, 170, 255}, {40, 210, 255}, {60, 255, 180}, {140, 255, 80},
		{255, 255, 255}, {255, 190, 70}, {255, 122, 46}, {255, 60, 80}, {255, 60, 200}, {154, 92, 255},
	}
	none := "Off"
	switch {
	case o.Kind == arena.Light:
		u.Section(rows, "Colour")
		swatches[0] = [3]uint8{50, 80, 255}
	case o.Kind.Is(arena.Painted):
		u.Section(rows, "Paint")
		none, swatches = "Own", [][3]uint8{
			{}, {235, 232, 222}, {150, 155, 162}, {70, 76, 88}, {122, 86, 58}, {190, 96, 62},
			{178, 54, 50}, {232, 186, 60}, {92, 140, 78}, {52, 140, 146}, {58, 98, 168}, {140, 92, 170},
		}
	default:
		u.Section(rows, "Neon trim")
	}
	next := cells(rows, across, lineHeight)
	for _, c := range swatches {
		place := next()
		if tile(u, place, fmt.Sprintf("#%x", c), c == o.Colour, func() {
			if c == ([3]uint8{}) {
				u.Label(place, none, ui.Text(ui.Tiny, ui.Dim).Centred())
			} else {
				u.Fill(place.Inset(lineGap, lineGap), display.RGB(c[0], c[1], c[2]))
			}
		}) {
			e.setColour(c)
		}
	}
	for i, name := range []string{"Red", "Green", "Blue"} {
		if level := int(o.Colour[i]); u.Count(line(rows), name, &level, 0, math.MaxUint8) {
			o.Colour[i] = uint8(level)
			e.setColour(o.Colour)
		}
	}
}

func severity(p arena.Problem) ui.Colour {
	if p.Fatal {
		return ui.Red
	}
	return ui.Amber
}

func (e *Editor) problemList(u *ui.UI, r ui.Rect) {
	problems := e.keeper.Problems
	title := "Problems"
	if len(problems) > 0 {
		title = fmt.Sprintf("Problems (%d)", len(problems))
	}
	u.Section(&r, title)
	empty := "Checking…"
	if e.keeper.Checked() {
		empty = "None: ready to play"
	}
	style := ui.Text(ui.Tiny+1, ui.Ink)
	pick := u.List(r, "Problems", &e.problem, ui.Rows{Count: len(problems), Height: 52, Empty: empty, Draw: func(i int, row ui.Rect) {
		u.Disc(row.CutLeft(14).Moved(-6, 0).Centre(), 4, severity(problems[i]))
		row = row.Centred(row.W, float32(len(u.Wrap(problems[i].Text, row.W, style)))*style.LineHeight())
		u.Paragraph(&row, problems[i].Text, style)
	}})
	if (pick.Changed || pick.Activated) && e.problem >= 0 {
		e.showProblem(problems[e.problem])
		e.problem = -1
	}
}
