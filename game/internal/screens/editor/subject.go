package editor

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// selected returns the selection while it shows, which is under the Select tool.
func (e *Editor) selected() []int {
	if e.tools.tool != selectTool {
		return nil
	}
	return e.draft.Selection()
}

// area returns the outline of the selected terrain while it shows, which is under the Area tool.
func (e *Editor) area() draft.Polygon {
	if e.tools.tool != areaTool {
		return nil
	}
	return e.draft.Area()
}

// subject returns what keys and the side panel change: the selection, or the object about to be placed.
func (e *Editor) subject() draft.Group {
	switch {
	case e.tools.stamping():
		return draft.Group{e.tools.stamps[e.tools.kind]}
	case e.tools.tool == selectTool:
		return e.draft.Selected()
	}
	return nil
}

// change replaces the subject.
func (e *Editor) change(g draft.Group) {
	switch {
	case e.tools.stamping():
		g[0].Size = g[0].Kind.Fit(g[0].Size)
		e.tools.stamps[e.tools.kind] = g[0]
	case e.tools.tool == selectTool:
		e.draft.Replace(g)
	}
}

// repose changes the pose of the selected area or the prefab in hand, and reports whether there is either.
func (e *Editor) repose(change func(*draft.Pose)) bool {
	switch t := &e.tools; {
	case e.area() != nil:
		e.report(e.draft.MoveArea(change))
	case t.tool == placeTool && t.prefab != nil:
		change(&t.prefab.Pose)
	default:
		return false
	}
	return true
}

func (e *Editor) turn(by fixed.Angle) {
	if !e.repose(func(p *draft.Pose) { p.Angle += by }) {
		e.change(e.subject().Turned(by))
	}
}

func (e *Editor) mirror() {
	if !e.repose((*draft.Pose).Flip) {
		e.change(e.subject().Mirrored())
	}
}

func (e *Editor) move(by fixed.Vec) {
	if !e.repose(func(p *draft.Pose) { p.At = p.At.Add(by) }) {
		e.change(e.subject().Moved(by))
	}
}

func hasTeam(o arena.Object) bool  { return o.Kind.Is(arena.Owned) }
func hasImage(o arena.Object) bool { return o.Kind.Is(arena.Pictured) }

func hasColour(o arena.Object) bool {
	return o.Kind == arena.Light || o.Kind.Is(arena.Trimmed|arena.Painted)
}

// alter changes those of the subject that have a property.
func (e *Editor) alter(has func(arena.Object) bool, change func(*arena.Object)) {
	e.change(e.subject().With(func(o *arena.Object) {
		if has(*o) {
			change(o)
		}
	}))
}

func (e *Editor) setTeam(team arena.Team) { e.alter(hasTeam, func(o *arena.Object) { o.Team = team }) }

func (e *Editor) setColour(colour [3]uint8) {
	if e.tools.tool == placeTool && e.tools.house {
		e.tools.stamps[arena.Roof].Colour = colour
	}
	e.alter(hasColour, func(o *arena.Object) {
		if o.Kind != arena.Light || colour != [3]uint8{} {
			o.Colour = colour
		}
	})
}

func (e *Editor) deleteSelected() {
	if len(e.selected()) > 0 {
		e.draft.Delete()
	} else if e.area() != nil {
		e.draft.ClearArea()
	}
}

// clip returns the selected objects or terrain, if there are any.
func (e *Editor) clip() (_ draft.Clip, found bool) {
	switch {
	case len(e.selected()) > 0:
		return e.draft.CopyObjects(), true
	case e.area() != nil:
		return e.draft.CopyArea(), true
	}
	return draft.Clip{}, false
}

func (e *Editor) copySelected() {
	if c, found := e.clip(); found {
		e.clipboard = c
		e.status.say("Copied %s", describe(c))
	}
}

func describe(c draft.Clip) string {
	if c.HasLand() {
		return sizeOf(c.Map) + " with " + countOf(len(c.Map.Objects))
	}
	return countOf(len(c.Map.Objects))
}

// near returns a clip with its middle near p, shifted by whole steps of the grid.
func (e *Editor) near(c draft.Clip, p fixed.Vec) draft.Clip {
	grid := e.tools.grid()
	if c.HasLand() {
		grid = max(grid, draft.Grid(fixed.Metre))
	}
	c.At = c.At.Add(grid.Point(p.Sub(c.At)))
	return c
}

func (e *Editor) paste(c draft.Clip, p fixed.Vec) {
	switch {
	case c.Map == nil:
	case c.HasLand():
		e.tools.tool = areaTool
		e.report(e.draft.PasteArea(e.near(c, p)))
	default:
		e.tools.tool = selectTool
		e.report(e.draft.Paste(e.near(c, p)))
	}
}

// duplicate puts a copy of objects a step away, and of terrain beside itself.
func (e *Editor) duplicate() {
	c, found := e.clip()
	if step := max(fixed.Metres(e.tools.grid()), 2*fixed.Metre); found && !c.HasLand() {
		e.paste(c, c.At.Add(fixed.Vec{X: step, Y: step}))
	} else if found {
		e.paste(c, c.At.Add(fixed.Polar(c.Angle, c.Map.Size().X+2*step)))
	}
}
