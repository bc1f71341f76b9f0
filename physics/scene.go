package physics

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
)

const (
	maxSize  = 4096 * fixed.Metre
	maxKinds = 1 << 16
	maxWalls = 1 << 20
)

// Scene is what never changes in a match: its size, its kinds of body and its
// walls. Any number of cosmoi and goroutines may share one.
type Scene struct {
	size     fixed.Vec
	kinds    []kind
	walls    []wall
	corners  []fixed.Vec // of the walls, turned, about their centres
	grid     wallGrid
	geometry geometry

	tierReach [2]fixed.Metres // of the largest kind in each tier
}

// NewScene checks everything that Chipmunk will be given. A scene spans (0, 0)
// to size, from 1 to 4,096 m a side, and is fenced by walls on every layer.
func NewScene(size fixed.Vec, kinds []Kind, walls []Wall) (*Scene, error) {
	switch {
	case min(size.X, size.Y) < fixed.Metre || max(size.X, size.Y) > maxSize:
		return nil, fmt.Errorf("a scene of %g x %g m is outside 1 to %g m a side", size.X.Float(), size.Y.Float(), maxSize.Float())
	case len(kinds) > maxKinds || len(walls) > maxWalls:
		return nil, fmt.Errorf("%d kinds and %d walls are over the limits of %d and %d", len(kinds), len(walls), maxKinds, maxWalls)
	}
	s := &Scene{size: size}
	for i, k := range kinds {
		made, err := newKind(k)
		if err != nil {
			return nil, fmt.Errorf("kind %d: %w", i, err)
		}
		s.kinds = append(s.kinds, made)
		s.geometry.addKind(&made)
		s.tierReach[made.tier] = max(s.tierReach[made.tier], made.reach)
	}
	for i, w := range walls {
		if err := w.validate(maxSize); err != nil {
			return nil, fmt.Errorf("wall %d: %w", i, err)
		}
		if limit(w.Pos, 2*maxSize) != w.Pos {
			return nil, fmt.Errorf("wall %d: its centre is over %g m from the origin", i, 2*maxSize.Float())
		}
		s.addWall(w)
	}
	s.addFence()
	if err := s.grid.build(size, s.walls); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Scene) addFence() {
	const half = 8 * fixed.Metre // of its thickness
	across, down := Box(s.size.X+4*half, 2*half), Box(2*half, s.size.Y+4*half)
	for _, w := range []Wall{
		{Shape: across, Pos: fixed.Vec{X: s.size.X / 2, Y: -half}},
		{Shape: across, Pos: fixed.Vec{X: s.size.X / 2, Y: s.size.Y + half}},
		{Shape: down, Pos: fixed.Vec{X: -half, Y: s.size.Y / 2}},
		{Shape: down, Pos: fixed.Vec{X: s.size.X + half, Y: s.size.Y / 2}},
	} {
		w.Layer = ^Layers(0)
		s.addWall(w)
	}
}

// inside returns the nearest point to p that is clear of the fence.
func (s *Scene) inside(p fixed.Vec) fixed.Vec {
	return fixed.Vec{X: max(1, min(p.X, s.size.X-1)), Y: max(1, min(p.Y, s.size.Y-1))}
}

// kindIndex gives a kind that doesn't exist the last one's properties, so that no state can panic.
func (s *Scene) kindIndex(body *Body) int { return min(int(body.Kind), len(s.kinds)-1) }
func (s *Scene) kindOf(body *Body) *kind  { return &s.kinds[s.kindIndex(body)] }

// Clear reports whether the line between two points touches no wall on the masked layers. It ignores gates.
func (s *Scene) Clear(from, to fixed.Vec, mask Layers) bool {
	return s.clear(from, to, mask, allOpen{})
}

// Free reports whether a circle is in the scene and overlaps no wall on any layer. It ignores gates.
func (s *Scene) Free(pos fixed.Vec, radius fixed.Metres) bool { return s.free(pos, radius, allOpen{}) }

func (s *Scene) clear(from, to fixed.Vec, mask Layers, gates Gates) bool {
	for i := range s.crossed(segment{limit(from, farthest), limit(to, farthest)}, mask) {
		if s.walls[i].solid(gates) {
			return false
		}
	}
	return true
}

func (s *Scene) free(pos fixed.Vec, radius fixed.Metres, gates Gates) bool {
	if s.inside(pos) != pos {
		return false
	}
	radius = max(0, min(radius, maxSize)-1)
	for i := range s.wallsIn(box{pos, pos}.grow(radius)) {
		if w := &s.walls[i]; s.touches(w, pos, radius) && w.solid(gates) {
			return false
		}
	}
	return true
}
