package editor

import (
	"fmt"
	"strings"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/sim/arena"
)

func previewName(kind arena.Kind) string { return "preview " + kind.String() }

// toolPanel has the tools and, below them, the objects or the brush.
func (e *Editor) toolPanel(u *ui.UI, r ui.Rect) {
	backing(u, r)
	u.Scroll(r.Inset(ui.Gap, ui.Gap), "Tools", func(rows *ui.Rect) {
		for _, tools := range [][]tool{{selectTool, placeTool, paintTool}, {firstBrush, firstBrush + 1}, {firstBrush + 2, firstBrush + 3}} {
			row := line(rows)
			for i, t := range tools {
				if u.Option(cell(row, i, len(tools)), t.String(), e.tools.tool == t) {
					e.tools.tool = t
				}
				u.Tip(fmt.Sprintf("%s (%d)", t.purpose(), t+1))
			}
		}
		if e.tools.tool < firstBrush {
			e.tools.gridSettings(u, rows)
			e.tools.objectList(u, rows)
		} else {
			e.tools.brushSettings(u, rows, e.brushSizes())
		}
	})
}

func (t tool) purpose() string {
	return [toolCount]string{
		"Move, turn and resize objects", "Add objects from the list", "Build hills", "Dig hollows; below 0 m they flood",
		"Soften cliffs into slopes", "Level to the height where the stroke starts", "Change the ground",
	}[t]
}

// cell is the ith of n columns of a row, with narrow gaps.
func cell(row ui.Rect, i, n int) ui.Rect {
	width := (row.W + lineGap) / float32(n)
	return ui.Rect{X: row.X + float32(i)*width, Y: row.Y, W: width - lineGap, H: row.H}
}

// tile is a button with a picture in place of its label. It returns whether it is held.
func tile(u *ui.UI, r ui.Rect, label string, chosen bool, picture func()) bool {
	_, held := u.Drag(r, label)
	fill, edge := ui.Raised, ui.Edge
	if chosen {
		fill, edge = ui.Cyan.Fade(0.25), ui.Cyan
	}
	u.Box(r, 4, fill, fill.Fade(0.6))
	picture()
	u.Outline(r, 4, edge)
	return held
}

func (t *toolbox) gridSettings(u *ui.UI, rows *ui.Rect) {
	row := line(rows)
	if u.Option(cell(row, 0, 3), "Snap", t.snap) {
		t.snap = !t.snap
	}
	u.Tip("Snap to the grid, and turns to 15° (G)")
	var names []string
	for _, spacing := range spacings() {
		names = append(names, fmt.Sprintf("%g m", spacing.Float()))
	}
	row.CutLeft(cell(row, 0, 3).W + lineGap)
	u.Disabled(!t.snap, func() { u.Choice(row, "Grid", &t.spacing, names...) })
}

func (t *toolbox) objectList(u *ui.UI, rows *ui.Rect) {
	const across, tileHeight = 4, 56
	for _, group := range []struct {
		title       string
		first, last arena.Kind
	}{
		{"Scenery and props", arena.Wall, arena.Light}, {"Pickups", arena.Health, arena.Grenades}, {"Match", arena.Truck, arena.BombSite},
	} {
		u.Section(rows, group.title)
		var row ui.Rect
		for kind := group.first; kind <= group.last; kind++ {
			column := int(kind-group.first) % across
			if column == 0 {
				row = rows.CutTop(tileHeight)
				rows.CutTop(lineGap)
			}
			place := cell(row, column, across)
			if tile(u, place, kind.String(), t.tool == placeTool && t.kind == kind, func() {
				picture := place.Inset(0, 2)
				u.Label(picture.CutBottom(14), kind.String(), ui.Text(ui.Tiny-1.5, ui.Ink).Centred())
				u.Image(picture, previewName(kind))
			}) {
				t.choose(kind)
			}
			u.Tip(purposeOf(kind))
		}
	}
}

func purposeOf(kind arena.Kind) string {
	switch {
	case kind == arena.Barrier:
		return "Stops people and trucks, but not bullets or sight"
	case kind == arena.Tree:
		return "Only its trunk is in the way"
	case kind.Fixed():
		return "Stops people, trucks, bullets and sight"
	case kind.Pushable():
		return "Cover that can be pushed and blown about"
	case kind.Pickup():
		return "A pickup, which comes back after a while"
	}
	return map[arena.Kind]string{
		arena.Light:      "A coloured light. Switch on Night to see it as players will.",
		arena.Truck:      "Seats four, and comes back here when it is wrecked",
		arena.GunTruck:   "Seats three, and its second rider gets the turret",
		arena.Buggy:      "Seats two. Fast, and easy to wreck",
		arena.BombSite:   "Where the Resistance can plant the bomb. Put two on Metropolis's side.",
		arena.Spawn:      "Where players appear. Each team needs one, and a full match wants 16.",
		arena.Core:       "What the Resistance steals in a raid. Put it in Metropolis's base.",
		arena.Extraction: "Where the Resistance must bring the core",
	}[kind]
}

func (t *toolbox) brushSettings(u *ui.UI, rows *ui.Rect, sizes ui.Range) {
	u.Section(rows, "Brush")
	u.Slider(line(rows), "Size", &t.brush.Size, sizes)
	if t.tool != paintTool {
		u.Slider(line(rows), "Strength", &t.brush.Strength, ui.Percent(0.05, 1))
		u.Toggle(line(rows), "Recolour the ground", &t.brush.Recolour)
		u.Tip("As you sculpt: sand by the water, dirt and rock on slopes, grass elsewhere")
		return
	}
	u.Slider(line(rows), "Strength", &t.paintStrength, ui.Percent(0.05, 1))
	u.Tip("A weaker brush paints a more ragged edge")
	u.Section(rows, "Ground")
	for ground := range terrain.GroundCount {
		row, name := line(rows), strings.ToUpper(ground.String()[:1])+ground.String()[1:]
		if tile(u, row, name, t.brush.Ground == ground, func() {
			inner, c := row.Inset(lineGap, lineGap), art.GroundColour(ground)
			u.Fill(inner.CutLeft(44), display.RGB(c.R, c.G, c.B))
			u.Label(inner.Inset(ui.Gap, 0), name, ui.Text(ui.Small, ui.Ink))
		}) {
			t.brush.Ground = ground
		}
	}
}
