package editor

import (
	"fmt"
	"slices"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/arena"
)

// toolPanel has the tools and, below them, the palette or the tool's settings.
func (e *Editor) toolPanel(f *window.Frame, r ui.Rect) {
	u, t := f.UI, &e.tools
	backing(u, r)
	r = r.Inset(ui.Gap, ui.Gap)
	for _, three := range [][3]tool{
		{selectTool, areaTool, placeTool}, {paintTool, roadTool, scatterTool}, {raiseTool, lowerTool, rampTool}, {smoothTool, flattenTool, noiseTool},
	} {
		row := line(&r)
		for i, tool := range three {
			if u.Option(cell(row, i, len(three)), tool.String(), t.tool == tool) {
				t.tool = tool
			}
			u.Tip(fmt.Sprintf("%s (%s)", tools[tool].purpose, f.NameKeys("{"+string(tools[tool].key)+"}")))
		}
	}
	if t.tool <= placeTool || t.tool == areaTool {
		e.palette(u, r)
		return
	}
	u.Scroll(r, "Settings", func(rows *ui.Rect) {
		u.Section(rows, t.tool.String())
		if t.tool == scatterTool {
			t.scatterSettings(u, rows, e.brushSizes())
		} else {
			t.terrainSettings(u, rows, e.brushSizes())
		}
	})
}

// cell is the ith of n columns of a row, with narrow gaps.
func cell(row ui.Rect, i, n int) ui.Rect {
	width := (row.W + lineGap) / float32(n)
	return ui.Rect{X: row.X + float32(i)*width, Y: row.Y, W: width - lineGap, H: row.H}
}

// cells returns a function that cuts the next place of a grid from rows.
func cells(rows *ui.Rect, across int, height float32) func() ui.Rect {
	var row ui.Rect
	n := -1
	return func() ui.Rect {
		if n++; n%across == 0 {
			row = rows.CutTop(height)
			rows.CutTop(lineGap)
		}
		return cell(row, n%across, across)
	}
}

// tile is a button with a picture in place of its label, and reports whether it was pressed.
func tile(u *ui.UI, r ui.Rect, label string, chosen bool, picture func()) bool {
	pressed, lit := u.Surface(r, label)
	fill, edge := ui.Raised, ui.Edge
	if chosen {
		fill = ui.Cyan.Fade(0.25)
	}
	if chosen || lit {
		edge = ui.Cyan
	}
	u.Box(r, 4, fill, fill.Fade(0.6))
	picture()
	u.Outline(r, 4, edge)
	return pressed
}

func metres(least, most, step float64) ui.Range {
	return ui.Range{Min: least, Max: most, Step: step, Format: "%.4g m"}
}

func (t *toolbox) terrainSettings(u *ui.UI, rows *ui.Rect, sizes ui.Range) {
	b, stroke := &t.brush, t.stroking()
	slider := func(shown bool, label string, value *float64, span ui.Range, tip string) {
		if shown {
			u.Slider(line(rows), label, value, span)
			u.Tip(tip)
		}
	}
	if t.tool.brushes() {
		next := cells(rows, 3, lineHeight)
		for form := range formCount {
			if u.Option(next(), forms[form].name, t.form == form) {
				t.form = form
			}
			u.Tip(forms[form].purpose + " (B)")
		}
	}
	heights, amounts, levels := t.tool != paintTool, metres(0.1, 10, 0.1), metres(-5, 20, 0.25)
	amounts.Most, levels.Most = 1000, 10_000
	slider(stroke, "Size", &b.Size, sizes, "")
	slider(t.stripping(), "Width", &t.width, ui.Range{Min: 1, Max: 24, Most: 64, Step: 1, Format: "%.4g m"}, "Roads play well from 6 m")
	slider(stroke && heights, "Strength", &b.Strength, ui.Percent(0.05, 1), "")
	slider(stroke && !heights, "Strength", &t.paintStrength, ui.Percent(0.05, 1), "A weaker brush paints a more ragged edge")
	slider(!stroke && slices.Contains([]tool{raiseTool, lowerTool, noiseTool}, t.tool), "Height", &b.Amount, amounts, "A ridge of 1.5 m hides a person")
	slider(t.tool == noiseTool, "Grain", &b.Grain, metres(3, 64, 1), "The distance between bumps")
	slider(t.tool == roadTool, "Steepest", &b.Grade, ui.Range{Max: 0.35, Step: 0.01, Format: "%.0f%%", Shown: 100}, "The road cuts and banks to stay under this slope")
	slider(!stroke && heights, "Bank", &b.Edge, metres(0, 16, 0.5), "How wide the slope around it is. With none, a step of over 1 m is a cliff.")
	slider(heights && t.tool.brushes() && t.form == fillForm, "Within", &b.Tolerance, metres(0, 5, 0.05), "How far from the height that you click the fill spreads")
	if t.tool == flattenTool {
		u.Toggle(line(rows), "To a set height", &t.setLevel)
		u.Tip("Otherwise to the height where you start. Alt click picks one up.")
		slider(t.setLevel, "Level", &b.Level, levels, "Below 0 m is water")
	}
	if heights {
		u.Toggle(line(rows), "Recolour the ground", &b.Recolour)
		u.Tip("As you sculpt: sand by the water, dirt and rock on slopes, grass elsewhere")
	}
	if !heights {
		groundList(u, rows, &b.Ground)
	} else if t.tool == roadTool {
		groundList(u, rows, &t.surface)
	}
}

func groundList(u *ui.UI, rows *ui.Rect, chosen *terrain.Ground) {
	u.Section(rows, "Ground")
	next := cells(rows, 2, lineHeight)
	for ground := range terrain.GroundCount {
		place, name := next(), ui.Capitalised(ground.String())
		if tile(u, place, name, *chosen == ground, func() {
			inner, c := place.Inset(lineGap, lineGap), art.GroundColour(ground)
			u.Fill(inner.CutLeft(24), display.RGB(c.R, c.G, c.B))
			inner.CutLeft(ui.Gap)
			u.Label(inner, name, ui.Text(ui.Small, ui.Ink))
		}) {
			*chosen = ground
		}
	}
}

func (t *toolbox) scatterSettings(u *ui.UI, rows *ui.Rect, sizes ui.Range) {
	u.Slider(line(rows), "Size", &t.brush.Size, sizes)
	u.Slider(line(rows), "Spacing", &t.seeds.Spacing, metres(2, 24, 0.5))
	u.Tip("The mean distance between objects. They keep off water, cliffs, paving and each other.")
	u.Section(rows, "Mix")
	next := cells(rows, tilesAcross, tileHeight)
	for _, kind := range []arena.Kind{arena.Tree, arena.Palm, arena.Bush, arena.Boulder, arena.Flowers, arena.Rubble, arena.Puddle, arena.Barrel} {
		i := slices.Index(t.seeds.Kinds, kind)
		switch pressed := pictureTile(u, next(), kind.String(), previewName(kind), i >= 0); {
		case pressed && i >= 0:
			t.seeds.Kinds = slices.Delete(t.seeds.Kinds, i, i+1)
		case pressed:
			t.seeds.Kinds = append(t.seeds.Kinds, kind)
		}
	}
}
