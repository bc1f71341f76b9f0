package editor

import (
	"math/rand/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// tool is what the left mouse button does. The brushes follow in the order of their effects.
type tool int

const (
	selectTool tool = iota
	placeTool
	raiseTool
	lowerTool
	smoothTool
	flattenTool
	paintTool
	noiseTool
	roadTool
	rampTool
	scatterTool
	areaTool
	toolCount
)

var tools = [toolCount]struct {
	name    string
	key     input.Key
	purpose string
}{
	selectTool:  {"Select", "Digit1", "Move, turn and resize objects"},
	placeTool:   {"Place", "Digit2", "Add objects from the list"},
	raiseTool:   {"Raise", "Digit3", "Build hills and platforms"},
	lowerTool:   {"Lower", "Digit4", "Dig hollows; below 0 m they flood"},
	smoothTool:  {"Smooth", "Digit5", "Soften cliffs into slopes"},
	flattenTool: {"Flatten", "Digit6", "Level to the height where you start, or to one that you set"},
	paintTool:   {"Paint", "Digit7", "Change the ground"},
	noiseTool:   {"Noise", "Digit8", "Roughen the land with bumps and dips"},
	roadTool:    {"Road", "Digit9", "Lay a road that cuts and banks the land as it goes"},
	rampTool:    {"Ramp", "Digit0", "Join two heights by an even slope"},
	scatterTool: {"Scatter", "N", "Strew trees, rocks and bushes"},
	areaTool:    {"Area", "X", "Move, turn, mirror and copy terrain with its objects"},
}

func (t tool) String() string { return tools[t].name }

// brushes reports whether the tool has an effect, which can be given any form.
func (t tool) brushes() bool { return t >= raiseTool && t <= noiseTool }

// form is the shape in which an effect is laid.
type form int

const (
	strokeForm form = iota
	boxForm
	lineForm
	polygonForm
	fillForm
	formCount
)

var forms = [formCount]struct{ name, purpose string }{
	{"Brush", "A round brush"}, {"Box", "Drag a rectangle"}, {"Line", "Drag a strip with square ends"},
	{"Polygon", "Click the corners, or drag around"}, {"Fill", "Click a patch of one ground, or of about one height"},
}

// brushSizes are the diameters, in metres, that suit the map.
func (e *Editor) brushSizes() ui.Range {
	field := e.draft.Map.Terrain
	return ui.Range{Min: 1, Max: float64(min(max(field.Width()/8, field.Height()/8, 48), 256)), Most: 256, Step: 1, Format: "%.4g m"}
}

// toolbox is the chosen tool, and every tool's settings.
type toolbox struct {
	tool tool
	form form

	brush draft.Brush
	// These are apart from the brush's: paint is mostly wanted solid, and strips narrow.
	paintStrength, width float64
	surface              terrain.Ground // of roads
	setLevel             bool           // Flatten uses the brush's Level, and not the height where it starts
	seeds                draft.Seeds

	// Place puts down the prefab if there is one, or else a house, or else the stamp of a kind.
	prefab *draft.Prefab
	house  bool
	stamps [arena.KindCount]arena.Object
	kind   arena.Kind
	search string

	snap    bool
	spacing int // an index of spacings
}

func spacings() []fixed.Metres {
	return []fixed.Metres{fixed.Metre / 4, fixed.Metre / 2, fixed.Metre, 2 * fixed.Metre, 4 * fixed.Metre}
}

func newToolbox() toolbox {
	t := toolbox{
		brush: draft.Brush{
			Size: 12, Strength: 0.5, Ground: terrain.Asphalt, Recolour: true, Level: 1, Grain: 10, Amount: 2, Edge: 4, Tolerance: 0.25, Grade: 0.15,
		},
		seeds:         draft.Seeds{Kinds: []arena.Kind{arena.Tree, arena.Bush, arena.Boulder}, Spacing: 5},
		paintStrength: 1, width: 7, surface: terrain.Asphalt, snap: true, spacing: 1,
	}
	for kind := range arena.KindCount {
		t.stamps[kind] = arena.NewObject(kind, fixed.Vec{})
	}
	t.stamps[arena.Spawn].Team = arena.Metropolis
	return t
}

// choose gets ready to place a kind of object.
func (t *toolbox) choose(kind arena.Kind) {
	t.tool, t.kind, t.house, t.prefab = placeTool, kind, false, nil
}

// stamping reports whether Place is in hand with a single object.
func (t *toolbox) stamping() bool { return t.tool == placeTool && !t.house && t.prefab == nil }

// stroking reports whether a round brush is in hand.
func (t *toolbox) stroking() bool {
	return t.tool.brushes() && t.form == strokeForm || t.tool == scatterTool
}

// stripping reports whether the tool in hand lays a strip of some width.
func (t *toolbox) stripping() bool {
	return t.tool.brushes() && t.form == lineForm || t.tool == roadTool || t.tool == rampTool
}

// grid is for objects or, with a tool for the terrain, no finer than its samples.
func (t *toolbox) grid() draft.Grid {
	switch {
	case !t.snap:
		return 0
	case t.tool > placeTool:
		return draft.Grid(max(spacings()[t.spacing], fixed.Metre))
	}
	return draft.Grid(spacings()[t.spacing])
}

// brushAt returns the brush of the chosen tool, for a gesture that starts at p. Shift exchanges raising and lowering.
func (e *Editor) brushAt(p fixed.Vec, shift bool) draft.Brush {
	t := &e.tools
	b := t.brush
	b.Effect, b.Seed = draft.Effect(t.tool-raiseTool), rand.Uint64()
	if t.stripping() {
		b.Size = t.width
	}
	switch {
	case t.tool == paintTool:
		b.Strength = t.paintStrength
	case t.tool == roadTool:
		b.Ground = t.surface
	case t.tool == flattenTool && !t.setLevel:
		b.Level = float64(e.draft.Map.Terrain.Sample(p).Height) / 100
	case shift && t.tool == raiseTool:
		b.Effect = draft.Lower
	case shift && t.tool == lowerTool:
		b.Effect = draft.Raise
	}
	return b
}
