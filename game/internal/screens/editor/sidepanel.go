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
	e.problemList(u, r.CutBottom(r.H*0.38))
	u.Scroll(r, "Properties", func(rows *ui.Rect) {
		if g := e.subject(); len(g) > 0 {
			e.objectProperties(u, rows, g)
		} else {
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
	u.Label(row, fmt.Sprintf("%d x %d m", m.Terrain.Width(), m.Terrain.Height()), ui.Text(ui.Small, ui.Ink))
	u.Label(line(rows), countOf(len(m.Objects)), ui.Text(ui.Small, ui.Dim))
}

func (e *Editor) objectProperties(u *ui.UI, rows *ui.Rect, g draft.Group) {
	switch {
	case e.tools.tool == placeTool:
		u.Section(rows, "New "+g[0].Kind.String())
	case len(g) == 1:
		u.Section(rows, g[0].Kind.String())
		u.Label(line(rows), fmt.Sprintf("at %.2f, %.2f", g[0].Pos.X.Float(), g[0].Pos.Y.Float()), ui.Text(ui.Small, ui.Dim))
	default:
		u.Section(rows, countOf(len(g)))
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
	if e.tools.tool == selectTool {
		rows.CutTop(lineGap)
		first, second := line(rows), line(rows)
		if u.Button(cell(first, 0, 2), "Turn 90°") {
			e.change(g.Turned(fixed.QuarterTurn))
		}
		if u.Button(cell(first, 1, 2), "Mirror") {
			e.change(g.Mirrored())
		}
		if u.Button(cell(second, 0, 2), "Duplicate") {
			e.duplicate()
		}
		if u.Button(cell(second, 1, 2), "Delete") {
			e.deleteSelected()
		}
	}
}

func (e *Editor) shapeProperties(u *ui.UI, rows *ui.Rect, o arena.Object) {
	// Sliders stop at a length that leaves them usable. Grips go further.
	const longestSlid = 32
	was := o
	length := func(label string, value *fixed.Metres) {
		least, most := o.Kind.Fit(fixed.Vec{}).X.Float(), o.Kind.Fit(fixed.Vec{X: math.MaxInt32}).X.Float()
		if o.Kind.Fixed() {
			most = min(most, longestSlid)
		}
		if metres := value.Float(); u.Slider(line(rows), label, &metres, ui.Range{Min: least, Max: most, Step: 0.5, Format: "%.1f m"}) {
			*value = fixed.FromFloat(metres)
		}
	}
	switch {
	case o.Kind.Resizable() && o.Kind.Form() == arena.Round:
		length("Diameter", &o.Size.X)
	case o.Kind.Resizable():
		length("Length", &o.Size.X)
		length("Width", &o.Size.Y)
	}
	if turns(o) {
		if degrees := o.Angle.Radians() * 180 / math.Pi; u.Slider(line(rows), "Angle", &degrees, ui.Range{Max: 345, Step: 15, Format: "%.0f°"}) {
			o.Angle = fixed.Degrees(int(degrees))
		}
	}
	if o != was {
		e.change(draft.Group{o})
	}
}

// turns reports whether an object's angle makes any difference.
func turns(o arena.Object) bool {
	return o.Kind != arena.Light && o.Kind != arena.Extraction && o.Kind != arena.Pillar && !o.Kind.Pickup()
}

func (e *Editor) colourProperties(u *ui.UI, rows *ui.Rect, o arena.Object) {
	const across = 6
	swatches := [][3]uint8{
		{}, {255, 214, 170}, {140, 170, 255}, {40, 210, 255}, {60, 255, 180}, {140, 255, 80},
		{255, 255, 255}, {255, 190, 70}, {255, 122, 46}, {255, 60, 80}, {255, 60, 200}, {154, 92, 255},
	}
	if o.Kind == arena.Light {
		u.Section(rows, "Colour")
		swatches[0] = [3]uint8{50, 80, 255}
	} else {
		u.Section(rows, "Neon trim")
	}
	var row ui.Rect
	for i, c := range swatches {
		if i%across == 0 {
			row = line(rows)
		}
		place := cell(row, i%across, across)
		if tile(u, place, fmt.Sprintf("#%x", c), c == o.Colour, func() {
			if c == ([3]uint8{}) {
				u.Label(place, "Off", ui.Text(ui.Tiny, ui.Dim).Centred())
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
