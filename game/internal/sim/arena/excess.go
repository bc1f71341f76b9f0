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
	size := m.Size()
	columns := size.X/heapSide + 1
	heaps := make([]uint8, columns*(size.Y/heapSide+1))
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
			x, y := min(max(o.Pos.X, 0), size.X), min(max(o.Pos.Y, 0), size.Y)
			heap := &heaps[y/heapSide*columns+x/heapSide]
			if *heap++; *heap > MaxHeap {
				return over(i, MaxHeap, fmt.Sprintf("fixed objects and props in a square of %g m", heapSide.Float()))
			}
		}
	}
	return Problem{}, false
}
