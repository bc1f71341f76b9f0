package protocol

import "hypersomnia/game/internal/sim/rules"

const (
	// BaselineTicks is how long a state can serve as the baseline of another.
	BaselineTicks = 120
	// leastStateTicks makes 20 states a second.
	leastStateTicks = 3
	// baselineBytes is about how much memory the baselines of one side may take.
	baselineBytes = 128 << 20
)

// StateTicks returns the least time between two periodic states of a match, given its
// initial state. It grows with the world, so that the baselines keep to their memory.
func StateTicks(initial *rules.World) rules.Tick {
	return max(leastStateTicks, rules.Tick(int64(initial.Size())*BaselineTicks/baselineBytes)+1)
}

// Shelf keeps the latest states as baselines. All its memory is taken at the start, so no tick pays for a new world.
type Shelf struct {
	worlds []*rules.World
	kept   int
}

// NewShelf returns a shelf for a match, given its initial state.
func NewShelf(initial *rules.World) *Shelf {
	s := &Shelf{worlds: make([]*rules.World, BaselineTicks/StateTicks(initial)+1)}
	for i := range s.worlds {
		s.worlds[i] = rules.NewWorld(initial.Setup)
	}
	return s
}

// Keep returns a clone of w, in place of the oldest. If states come StateTicks apart, that was too old to be a baseline.
func (s *Shelf) Keep(w *rules.World) *rules.World {
	clone := s.worlds[s.kept%len(s.worlds)]
	clone.CopyFrom(w.Cosmos)
	s.kept++
	return clone
}

// Find returns the state of a tick, or nil.
func (s *Shelf) Find(tick rules.Tick) *rules.World {
	for _, w := range s.worlds[:min(s.kept, len(s.worlds))] {
		if w.Tick() == tick {
			return w
		}
	}
	return nil
}
