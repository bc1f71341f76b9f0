package determinism

import (
	"fmt"
	"slices"
	"sync"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/rules"
)

// The number of cosmoi that a test can have.
const (
	MinCosmoi = 2
	MaxCosmoi = 64
)

// Test is a set of cosmoi that should always agree. Cosmos 0 is stepped
// plainly. The odd ones roll back every tick, and the even ones are rebuilt at
// intervals; with only two, cosmos 1 suffers both.
type Test struct {
	// FaultAt, unless it is 0, is the tick at which a bit of the last cosmos is flipped.
	FaultAt rules.Tick

	replicas []replica
	initial  *rules.World // of the match: the baseline of rebuilds
	history  history
	step     func(*rules.World, *rules.Frame) []rules.Event
}

// New returns a test whose cosmoi are clones of start.
func New(start *rules.World, cosmoi int) (*Test, error) {
	if cosmoi < MinCosmoi || cosmoi > MaxCosmoi {
		return nil, fmt.Errorf("the test takes %d to %d cosmoi, not %d", MinCosmoi, MaxCosmoi, cosmoi)
	}
	t := &Test{initial: rules.NewWorld(start.Setup), history: history{start: start.Clone()}, step: rules.Step}
	t.initial.Hash() // from now on, goroutines only read it
	for i := range cosmoi {
		r := replica{number: i, world: start.Clone(), rebuilt: i > 0 && (i%2 == 0 || cosmoi == 2)}
		if i%2 == 1 {
			r.confirmed = start.Clone()
		}
		t.replicas = append(t.replicas, r)
	}
	return t, nil
}

// Cosmoi returns their number.
func (t *Test) Cosmoi() int { return len(t.replicas) }

// World returns cosmos 0, for reading.
func (t *Test) World() *rules.World { return t.replicas[0].world }

// Events returns the events of cosmos 0's last step.
func (t *Test) Events() []rules.Event { return t.replicas[0].events }

// Step applies a frame to every cosmos, each on a goroutine of its own, and
// returns the first difference from cosmos 0, or nil. After one, the test is over.
func (t *Test) Step(frame *rules.Frame) *Divergence {
	t.history.add(t.World(), frame)
	var running sync.WaitGroup
	for i := range t.replicas {
		running.Go(func() { t.replicas[i].advance(t) })
	}
	running.Wait()
	if t.history.end() == t.FaultAt {
		t.replicas[len(t.replicas)-1].world.FlipBit()
	}
	for i := range t.replicas {
		if d := t.compare(&t.replicas[i]); d != nil {
			return d
		}
	}
	return nil
}

func (t *Test) compare(r *replica) *Divergence {
	var d Divergence
	switch differences := cosmos.Diff(t.World().Cosmos, r.world.Cosmos, listedDifferences); {
	case len(differences) > 0:
		d.Differences, d.Entity = differences, entityOf(t.World(), differences[0])
	case r.err != nil:
		d.Problem = r.err.Error()
	case !slices.Equal(r.events, t.Events()):
		d.Problem = fmt.Sprintf("its state agrees, but its events are %+v, not %+v", r.events, t.Events())
	default:
		return nil
	}

	d.Tick, d.Cosmos, d.Treatment = t.history.end(), r.number, r.treatment()
	return &d
}
