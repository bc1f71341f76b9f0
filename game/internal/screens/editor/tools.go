package editor

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// tool is what the left mouse button does. The brushes follow in the order of their effects.
type tool int

const (
	selectTool tool = iota
	placeTool
	firstBrush
	paintTool = firstBrush + tool(draft.Paint)
	toolCount = paintTool + 1
)

func (t tool) String() string {
	return [toolCount]string{"Select", "Place", "Raise", "Lower", "Smooth", "Flatten", "Paint"}[t]
}

// brushSizes are the diameters, in metres, that suit the map.
func (e *Editor) brushSizes() ui.Range {
	field := e.draft.Map.Terrain
	return ui.Range{Min: 1, Max: float64(min(max(field.Width()/8, field.Height()/8, 48), 256)), Step: 1, Format: "%.0f m"}
}

// toolbox is the chosen tool, and every tool's settings.
type toolbox struct {
	tool tool

	brush draft.Brush
	// paintStrength is apart from the brush's, since paint is mostly wanted solid.
	paintStrength float64

	// stamps are the objects that Place puts down, one of each kind.
	stamps [arena.KindCount]arena.Object
	kind   arena.Kind

	snap    bool
	spacing int // an index of spacings
}

func spacings() []fixed.Metres {
	return []fixed.Metres{fixed.Metre / 4, fixed.Metre / 2, fixed.Metre, 2 * fixed.Metre, 4 * fixed.Metre}
}

func newToolbox() toolbox {
	t := toolbox{
		brush:         draft.Brush{Size: 12, Strength: 0.5, Ground: terrain.Asphalt, Recolour: true},
		paintStrength: 1, snap: true, spacing: 1,
	}
	for kind := range arena.KindCount {
		t.stamps[kind] = arena.NewObject(kind, fixed.Vec{})
	}
	t.stamps[arena.Spawn].Team = arena.Metropolis
	t.stamps[arena.Wall].Colour = [3]uint8{154, 92, 255}
	t.stamps[arena.Building].Colour = [3]uint8{255, 60, 200}
	t.stamps[arena.Pillar].Colour = [3]uint8{60, 255, 180}
	return t
}

// choose gets ready to place a kind of object.
func (t *toolbox) choose(kind arena.Kind) { t.tool, t.kind = placeTool, kind }

func (t *toolbox) grid() draft.Grid {
	if !t.snap {
		return 0
	}
	return draft.Grid(spacings()[t.spacing])
}

// brushFor returns the brush of the chosen tool. Shift exchanges raising and lowering.
func (t *toolbox) brushFor(shift bool) draft.Brush {
	b := t.brush
	switch b.Effect = draft.Effect(t.tool - firstBrush); {
	case b.Effect == draft.Paint:
		b.Strength = t.paintStrength
	case shift && b.Effect == draft.Raise:
		b.Effect = draft.Lower
	case shift && b.Effect == draft.Lower:
		b.Effect = draft.Raise
	}
	return b
}

// selected returns the selection while it shows, which is under the Select tool.
func (e *Editor) selected() []int {
	if e.tools.tool != selectTool {
		return nil
	}
	return e.draft.Selection()
}

// subject returns what keys and the side panel change: the selection, or the object about to be placed.
func (e *Editor) subject() draft.Group {
	switch e.tools.tool {
	case placeTool:
		return draft.Group{e.tools.stamps[e.tools.kind]}
	case selectTool:
		return e.draft.Selected()
	default:
		return nil
	}
}

// change replaces the subject.
func (e *Editor) change(g draft.Group) {
	switch e.tools.tool {
	case placeTool:
		g[0].Size = g[0].Kind.Fit(g[0].Size)
		e.tools.stamps[e.tools.kind] = g[0]
	case selectTool:
		e.draft.Replace(g)
	default:
	}
}

func hasTeam(o arena.Object) bool { return o.Kind == arena.Spawn || o.Kind.Vehicle() }

func hasColour(o arena.Object) bool {
	return o.Kind == arena.Light || o.Kind.Fixed() && o.Kind != arena.Tree && o.Kind != arena.Boulder
}

func (e *Editor) setTeam(team arena.Team) {
	e.change(e.subject().With(func(o *arena.Object) {
		if hasTeam(*o) {
			o.Team = team
		}
	}))
}

func (e *Editor) setColour(colour [3]uint8) {
	e.change(e.subject().With(func(o *arena.Object) {
		if hasColour(*o) && (o.Kind != arena.Light || colour != [3]uint8{}) {
			o.Colour = colour
		}
	}))
}

func (e *Editor) deleteSelected() {
	if len(e.selected()) > 0 {
		e.draft.Delete()
	}
}

func (e *Editor) copySelected() {
	if len(e.selected()) > 0 {
		e.clipboard = e.draft.Selected()
		e.status.say("Copied %s", countOf(len(e.clipboard)))
	}
}

// paste puts a copy of g with its middle near p, shifted by whole steps of the grid.
func (e *Editor) paste(g draft.Group, p fixed.Vec) {
	if len(g) > 0 {
		e.tools.tool = selectTool
		e.report(e.draft.Add(g.Moved(e.tools.grid().Point(p.Sub(g.Frame().Centre)))))
	}
}

func (e *Editor) duplicate() {
	if len(e.selected()) > 0 {
		g, step := e.draft.Selected(), max(fixed.Metres(e.tools.grid()), 2*fixed.Metre)
		e.paste(g, g.Frame().Centre.Add(fixed.Vec{X: step, Y: step}))
	}
}
