package determinism

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	maxRollback  = 12
	rebuildEvery = 47 // ticks; a prime, so that it meets every phase of the rules' own cycles
)

// replica is one cosmos of the test. What happens to it follows from its number
// and the tick, so a reproduction treats it the same way.
type replica struct {
	number    int
	world     *rules.World
	confirmed *rules.World // what it rolls back to; nil if it never does
	rebuilt   bool

	events []rules.Event // of the last step
	err    error
}

// treatment says what the replica goes through.
func (r *replica) treatment() string {
	switch {
	case r.confirmed != nil && r.rebuilt:
		return "rolled back and rebuilt"
	case r.confirmed != nil:
		return "rolled back every tick"
	case r.rebuilt:
		return "rebuilt from its serialised form"
	default:
		return "stepped plainly"
	}
}

// advance brings the replica to the test's latest tick.
func (r *replica) advance(t *Test) {
	now := t.history.end()
	if r.confirmed != nil {
		r.rollBack(t, now)
	}
	for tick := r.world.Tick() + 1; tick <= now; tick++ {
		r.events = t.step(r.world, t.history.frame(tick))
	}
	if r.rebuilt && (now+rules.Tick(r.number))%rebuildEvery == 0 {
		r.rebuild(t.initial)
	}
	// A write without Edit leaves a page's cached hash behind, even if every replica makes it.
	if cached, whole := r.world.Hash(), r.world.Rehash(); r.err == nil && cached != whole {
		r.err = fmt.Errorf("its cached hash is %016x and its bytes hash to %016x: something was written without Edit", cached, whole)
	}
}

// rollBack mispredicts a tick, as a client would, and then returns to a tick up to maxRollback ago.
func (r *replica) rollBack(t *Test, now rules.Tick) {
	random := fixed.Rand(uint64(r.number)<<32 | uint64(now))
	var guess rules.Frame
	for i := range r.world.Players() {
		noise := random.Uint64()
		guess.Inputs[i] = rules.Input{Aim: rules.Aim(noise), Move: rules.Move(noise>>16) % rules.MoveCount, Buttons: rules.Buttons(noise >> 24)}
	}
	t.step(r.world, &guess)

	depth := rules.Tick(random.Between(1, maxRollback))
	for tick := r.confirmed.Tick() + 1; tick+depth <= now; tick++ {
		t.step(r.confirmed, t.history.frame(tick))
	}
	r.world.Rollback(r.confirmed.Cosmos)
}

// rebuild replaces the world, scratch memory and all, as a joining client would get it.
func (r *replica) rebuild(initial *rules.World) {
	fresh := rules.NewWorld(initial.Setup)
	if err := fresh.ApplyDelta(r.world.AppendDelta(nil, initial.Cosmos)); err != nil {
		r.err = fmt.Errorf("it can't be rebuilt: %w", err)
		return
	}
	r.world = fresh
}
