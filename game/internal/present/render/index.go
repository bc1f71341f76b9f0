package render

import (
	"slices"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// sceneryMargin is how far beyond the view an object's glow or shadow can come from, in metres.
	sceneryMargin = 5
	indexCell     = 32 // metres
)

func boundsOf(o *arena.Object) scene.Box {
	lo, hi := o.Bounds()
	return scene.Box{Min: scene.VecOf(lo), Max: scene.VecOf(hi)}
}

// scanObjects appends the objects that touch an area by looking at them all, as suits a map that is being edited.
func scanObjects(dst []*arena.Object, m *arena.Map, area scene.Box) []*arena.Object {
	for i := range m.Objects {
		o := &m.Objects[i]
		if area.Touches(scene.Around(scene.VecOf(o.Pos), (o.Size.X+o.Size.Y).Float()/2)) && area.Touches(boundsOf(o)) {
			dst = append(dst, o)
		}
	}
	return dst
}

// objectIndex finds the scenery of a map that doesn't change, at a cost that follows the area asked for.
type objectIndex struct {
	of            *arena.Map
	columns, rows int
	cells         [][]int32
	found         []int32
}

func newObjectIndex(m *arena.Map) *objectIndex {
	x := &objectIndex{of: m, columns: m.Terrain.Width()/indexCell + 1, rows: m.Terrain.Height()/indexCell + 1}
	x.cells = make([][]int32, x.columns*x.rows)
	for i := range m.Objects {
		if o := &m.Objects[i]; o.Kind.Scenery() || o.Kind == arena.Light {
			x.each(boundsOf(o), func(cell *[]int32) { *cell = append(*cell, int32(i)) })
		}
	}
	return x
}

func (x *objectIndex) each(area scene.Box, visit func(cell *[]int32)) {
	cell := func(metres float64, count int) int { return min(max(int(metres/indexCell), 0), count-1) }
	for row := cell(area.Min.Y, x.rows); row <= cell(area.Max.Y, x.rows); row++ {
		for column := cell(area.Min.X, x.columns); column <= cell(area.Max.X, x.columns); column++ {
			visit(&x.cells[row*x.columns+column])
		}
	}
}

// within appends the scenery that touches an area, in the map's order.
func (x *objectIndex) within(dst []*arena.Object, area scene.Box) []*arena.Object {
	x.found = x.found[:0]
	x.each(area, func(cell *[]int32) { x.found = append(x.found, *cell...) })
	slices.Sort(x.found)
	for _, i := range slices.Compact(x.found) {
		if o := &x.of.Objects[i]; area.Touches(boundsOf(o)) {
			dst = append(dst, o)
		}
	}
	return dst
}
