package physics

import (
	"fmt"
	"iter"

	"hypersomnia/cosmos/fixed"
)

const (
	wallShift    = 13 // cells of 8 m
	maxWallCells = 1 << 24
)

// wall is a Wall as queries want it. All of its tests are exact integer arithmetic.
type wall struct {
	bounds box
	pos    fixed.Vec
	radius fixed.Metres // of a circle
	first  int32        // of a polygon's corners in the scene
	count  uint8
	layer  Layers
	gate   uint16
}

func (s *Scene) addWall(w Wall) {
	made := wall{box{w.Pos, w.Pos}.grow(w.radius), w.Pos, w.radius, int32(len(s.corners)), uint8(w.count), w.Layer, w.Gate}
	for _, corner := range w.Corners() {
		corner = corner.Rotate(w.Angle)
		s.corners = append(s.corners, corner)
		made.bounds = made.bounds.with(w.Pos.Add(corner))
	}
	s.walls = append(s.walls, made)
	s.geometry.addWall(&made, s.cornersOf(&made))
}

func (s *Scene) cornersOf(w *wall) []fixed.Vec { return s.corners[w.first:][:w.count] }

// crosses reports whether a line touches a wall: whether no side of the wall, nor the line itself, separates them.
func (s *Scene) crosses(w *wall, line segment) bool {
	if w.count == 0 {
		return line.within(w.pos, w.radius)
	}
	from, to, corners := line.from.Sub(w.pos), line.to.Sub(w.pos), s.cornersOf(w)
	var left, right bool
	previous := corners[len(corners)-1]
	for _, corner := range corners {
		edge := corner.Sub(previous)
		if edge.Cross(from.Sub(corner)) < 0 && edge.Cross(to.Sub(corner)) < 0 {
			return false
		}
		side := to.Sub(from).Cross(corner.Sub(from))
		left, right, previous = left || side <= 0, right || side >= 0, corner
	}
	return left && right
}

// touches reports whether p is within reach of a wall, or inside it.
func (s *Scene) touches(w *wall, p fixed.Vec, reach fixed.Metres) bool {
	if w.count == 0 {
		return p.Within(w.pos, w.radius+reach)
	}
	corners := s.cornersOf(w)
	for i, corner := range corners {
		if (segment{corner, corners[(i+1)%len(corners)]}).within(p.Sub(w.pos), reach) {
			return true
		}
	}
	return s.crosses(w, segment{p, p})
}

// wallGrid lists, for each cell of the scene, the walls whose bounds meet it.
type wallGrid struct {
	last   fixed.Vec // cell
	starts []int32   // of each cell's run in walls, and one more
	walls  []int32
}

func (g *wallGrid) build(size fixed.Vec, walls []wall) error {
	g.last = box{hi: size}.cells(wallShift).hi
	total := 0
	for i := range walls {
		cells := g.cells(walls[i].bounds)
		if total += int(cells.hi.X-cells.lo.X+1) * int(cells.hi.Y-cells.lo.Y+1); total > maxWallCells {
			return fmt.Errorf("the walls are too many or too large: together they span over %d cells of 8 m", maxWallCells)
		}
	}
	each := func(visit func(cell int, wall int32)) {
		for i := range walls {
			cells := g.cells(walls[i].bounds)
			for y := cells.lo.Y; y <= cells.hi.Y; y++ {
				for x := cells.lo.X; x <= cells.hi.X; x++ {
					visit(g.index(x, y), int32(i))
				}
			}
		}
	}
	// A counting sort, shifted by one so that filling each run leaves the next one's start.
	g.starts, g.walls = make([]int32, g.index(g.last.X, g.last.Y)+3), make([]int32, total)
	each(func(cell int, _ int32) { g.starts[cell+2]++ })
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	each(func(cell int, wall int32) {
		g.walls[g.starts[cell+1]] = wall
		g.starts[cell+1]++
	})
	return nil
}

func (g *wallGrid) index(x, y fixed.Metres) int { return int(y)*int(g.last.X+1) + int(x) }

// run returns the walls of the cells from first to last in a row.
func (g *wallGrid) run(first, last, row fixed.Metres) []int32 {
	return g.walls[g.starts[g.index(first, row)]:g.starts[g.index(last, row)+1]]
}

func (g *wallGrid) clamp(cell fixed.Vec) fixed.Vec {
	return fixed.Vec{X: max(0, min(cell.X, g.last.X)), Y: max(0, min(cell.Y, g.last.Y))}
}

func (g *wallGrid) cells(b box) box {
	b = b.cells(wallShift)
	return box{g.clamp(b.lo), g.clamp(b.hi)}
}

// wallsIn yields, once each, the walls whose bounds meet a box.
func (s *Scene) wallsIn(area box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		cells := s.grid.cells(area)
		for y := cells.lo.Y; y <= cells.hi.Y; y++ {
			for x := cells.lo.X; x <= cells.hi.X; x++ {
				for _, i := range s.grid.run(x, x, y) {
					bounds := s.walls[i].bounds
					// A wall that spans several of these cells belongs to the first.
					if bounds.meets(area) && (x == cells.lo.X || bounds.lo.X>>wallShift == x) &&
						(y == cells.lo.Y || bounds.lo.Y>>wallShift == y) && !yield(i) {
						return
					}
				}
			}
		}
	}
}

// crossed yields the walls on the masked layers that a line touches inside the
// scene, some perhaps more than once.
func (s *Scene) crossed(line segment, mask Layers) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		area := boxOf(line.from, line.to)
		cells := s.grid.cells(area)
		for y := cells.lo.Y; y <= cells.hi.Y; y++ {
			first, last := cells.lo.X, cells.hi.X
			if first < last && cells.lo.Y < cells.hi.Y {
				from, to := line.columns(y, wallShift, 0)
				first, last = max(first, min(from, last)), max(first, min(to, last))
			}
			for _, i := range s.grid.run(first, last, y) {
				if w := &s.walls[i]; w.layer&mask != 0 && w.bounds.meets(area) && s.crosses(w, line) && !yield(i) {
					return
				}
			}
		}
	}
}

// sweep returns how far a centre gets along a move without entering a wall. It
// is the last guard against tunnelling: while its centre is outside a wall, the
// solver pushes a body back the way it came. A centre that is already inside may leave.
func (b *Bodies) sweep(from, move fixed.Vec) fixed.Vec {
	s := b.scene
	for i := range s.wallsIn(boxOf(from, from.Add(move))) {
		w := &s.walls[i]
		if s.crosses(w, segment{from, from.Add(move)}) && !s.crosses(w, segment{from, from}) && b.solid(w) {
			return b.sweep(from, fixed.Vec{X: move.X / 2, Y: move.Y / 2})
		}
	}
	return s.inside(from.Add(move))
}
