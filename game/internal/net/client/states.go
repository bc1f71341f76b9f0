package client

import (
	"errors"
	"fmt"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// assembly collects the pieces of one state.
type assembly struct {
	tick   rules.Tick
	count  uint32
	pieces map[uint32][]byte
}

// arrivedState waits until its tick has been confirmed, so that no turn is skipped.
type arrivedState struct {
	wire.State
	tick     rules.Tick
	reliable bool
}

// add returns the whole state when its last piece has come. Only the newest state is collected.
func (a *assembly) add(piece *wire.StatePiece) []byte {
	if tick := rules.Tick(piece.Tick); tick > a.tick || a.count == 0 {
		*a = assembly{tick: tick, count: piece.Count, pieces: map[uint32][]byte{}}
	} else if tick < a.tick || piece.Count != a.count || a.pieces == nil {
		return nil
	}
	a.pieces[piece.Index] = append([]byte(nil), piece.Data...)
	if len(a.pieces) < int(a.count) {
		return nil
	}
	whole := []byte{}
	for i := range a.count {
		whole = append(whole, a.pieces[i]...)
	}
	a.pieces = nil
	return whole
}

// stateReceiver puts one seat's states together from their pieces, and decodes them.
type stateReceiver struct {
	*shared
	unreliable, reliable assembly
	waiting              *arrivedState
	newest               rules.Tick // of the last state that was decoded

	initial   *rules.World
	baselines *protocol.Baselines // nil unless the server syncs its state
}

func newStateReceiver(c *shared, setup *rules.Setup) stateReceiver {
	r := stateReceiver{shared: c, initial: rules.NewWorld(setup)}
	if c.welcome.SyncsState {
		r.baselines = protocol.NewBaselines(r.initial)
	}
	return r
}

func validPiece(piece *wire.StatePiece) bool {
	return piece.Index < piece.Count && piece.Count <= match.MaxStateBytes/protocol.PieceBytes+1
}

// add returns a state when its last piece has come, even if it can't be read.
func (r *stateReceiver) add(piece *wire.StatePiece, reliable bool) (*arrivedState, error) {
	collector := &r.unreliable
	if reliable {
		collector = &r.reliable
	}
	whole := collector.add(piece)
	if whole == nil {
		return nil, nil
	}
	state := &arrivedState{tick: collector.tick, reliable: reliable}
	return state, protocol.DecodeState(&state.State, whole, piece.Compressed)
}

// offer keeps a state for take, if it is the newest.
func (r *stateReceiver) offer(state *arrivedState) {
	if state.tick > r.newest && (r.waiting == nil || state.tick > r.waiting.tick) {
		r.waiting = state
	}
}

// take returns the waiting state once its tick has been confirmed, or nil.
func (r *stateReceiver) take(confirmed rules.Tick) (state *arrivedState) {
	if r.waiting != nil && r.waiting.tick <= confirmed {
		state, r.waiting = r.waiting, nil
	}
	return state
}

// decode makes a world of a state, and keeps it as a baseline if more will follow.
func (r *stateReceiver) decode(into *rules.World, state *arrivedState) error {
	baseline := r.initial
	if state.HasBaseline {
		if r.baselines == nil {
			return errors.New("it has a baseline, and none is kept")
		}
		if baseline = r.baselines.Find(state.tick - rules.Tick(state.BaselineAge)); baseline == nil {
			return errors.New("its baseline is unknown")
		}
	}
	into.CopyFrom(baseline.Cosmos)
	if err := into.ApplyDelta(state.Delta); err != nil {
		return err
	}
	if into.Tick() != state.tick {
		return fmt.Errorf("it holds tick %d", into.Tick())
	}
	r.newest = state.tick
	r.tally.StateSnapshots++
	if r.baselines != nil {
		r.baselines.Keep(into)
		r.send(link.Unreliable, &wire.Receipt{Match: r.welcome.Match, Tick: uint32(state.tick)})
	}
	return nil
}
