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

// Baselines keeps the latest states, for deltas to be made against.
// All its memory is taken at the start, so no tick pays for a new world.
type Baselines struct {
	worlds []*rules.World
	kept   int
}

// NewBaselines returns the baselines of a match, given its initial state.
func NewBaselines(initial *rules.World) *Baselines {
	b := &Baselines{worlds: make([]*rules.World, BaselineTicks/StateTicks(initial)+1)}
	for i := range b.worlds {
		b.worlds[i] = rules.NewWorld(initial.Setup)
	}
	return b
}

// Keep returns a clone of w, in place of the oldest.
// As long as states come StateTicks apart, the oldest is too old to be a baseline.
func (b *Baselines) Keep(w *rules.World) *rules.World {
	clone := b.worlds[b.kept%len(b.worlds)]
	clone.CopyFrom(w.Cosmos)
	b.kept++
	return clone
}

// Find returns the state of a tick, or nil.
func (b *Baselines) Find(tick rules.Tick) *rules.World {
	for _, w := range b.worlds[:min(b.kept, len(b.worlds))] {
		if w.Tick() == tick {
			return w
		}
	}
	return nil
}
