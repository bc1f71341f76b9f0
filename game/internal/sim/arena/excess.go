package arena

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
)

// The most that a match can be played with. A file may hold more, so that the editor never refuses to save.
const (
	MaxTrucks   = 128
	MaxPickups  = 1024
	MaxSpawns   = 1024
	MaxOpenings = 1024
	MaxSites    = 8
	// MaxHeap is the most fixed objects and props with their centres in one square of heapSide. That many of the
	// smallest fit side by side. The cost of a step grows with the square of a heap's size.
	MaxHeap  = 64
	heapSide = 4 * fixed.Metre
)

// FirstExcess points at the first object that a match has no room for, if there is one.
func (m *Map) FirstExcess() (_ Problem, found bool) {
	over := func(object, most int, what string) (Problem, bool) {
		return m.problemWith(object, Excess, true, fmt.Sprintf("is over the limit of %d %s", most, what)), true
	}
	var trucks, pickups, spawns, sites, openings int
	lastX, lastY := m.square(m.Size(), heapSide)
	columns := lastX + 1
	heaps := make([]uint8, columns*(lastY+1))
	for i, o := range m.Objects {
		switch {
		case o.Kind.Vehicle():
			if trucks++; trucks > MaxTrucks {
				return over(i, MaxTrucks, "vehicles")
			}
		case o.Kind.Pickup():
			if pickups++; pickups > MaxPickups {
				return over(i, MaxPickups, "pickups")
			}
		case o.Kind == BombSite:
			if sites++; sites > MaxSites {
				return over(i, MaxSites, "bomb sites")
			}
		case o.Kind == Spawn:
			if spawns++; spawns > MaxSpawns {
				return over(i, MaxSpawns, "spawns")
			}
		case o.Kind.Role() == Opening:
			if openings++; openings > MaxOpenings {
				return over(i, MaxOpenings, "doors and panes of glass")
			}
		case o.Kind.Scenery() || o.Kind.Pushable():
			x, y := m.square(o.Pos, heapSide)
			heap := &heaps[y*columns+x]
			if *heap++; *heap > MaxHeap {
				return over(i, MaxHeap, fmt.Sprintf("fixed objects and props in a square of %g m", heapSide.Float()))
			}
		}
	}
	if i, found := m.firstOverhang(); found {
		return over(i, MaxOverhang, fmt.Sprintf("fixed objects that reach into a square of %g m", overhangSide.Float()))
	}
	return Problem{}, false
}
