package client

import (
	"errors"
	"fmt"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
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

func (c *Client) takePiece(piece *wire.StatePiece, reliable bool) bool {
	s := c.seat
	if piece.Index >= piece.Count || piece.Count > match.MaxStateBytes/protocol.PieceBytes+1 {
		return false
	}
	collector := &s.receiving[0]
	if reliable {
		collector = &s.receiving[1]
	}
	whole := collector.add(piece)
	if whole == nil {
		return true
	}
	state := &arrivedState{tick: collector.tick, reliable: reliable}
	switch err := protocol.DecodeState(&state.State, whole, piece.Compressed); {
	case err != nil:
		c.rejectState(state, err)
	case s.sim == nil && state.Opens:
		if err := c.open(state); err != nil {
			c.rejectState(state, err)
		}
	case s.sim != nil && state.tick > s.sim.stateTick && (s.arrived == nil || state.tick > s.arrived.tick):
		s.arrived = state
	}
	return true
}

// rejectState gives up on a server whose only state is bad. A periodic one is just dropped.
func (c *Client) rejectState(state *arrivedState, err error) {
	c.tally.malformed++
	if state.reliable {
		c.fail(fmt.Errorf("the state of tick %d: %w", state.tick, err))
	}
}

// open starts the simulation from a seat's first state.
func (c *Client) open(state *arrivedState) error {
	s := c.seat
	if state.tick != s.turns.last || state.Turn.Ticks != 1 || !protocol.ValidRun(&state.Turn) {
		return errors.New("it does not belong to the seat")
	}
	sim := &simulation{me: s.me, meter: &c.meter, agreed: state.tick, initial: rules.NewWorld(c.match.Setup)}
	sim.confirmed, sim.predicted, sim.scratch = sim.initial.Clone(), sim.initial.Clone(), sim.initial.Clone()
	if c.welcome.SyncsState {
		sim.shelf = protocol.NewShelf(sim.initial)
	}
	if err := c.decodeWorld(sim, state); err != nil {
		return err
	}
	sim.confirmed.CopyFrom(sim.scratch.Cosmos)
	sim.events = newEventFeed(s.me, &c.tally.hits)
	sim.predictor = prediction.NewPredictor(sim, sim.confirmed, sim.predicted, prediction.Tick(state.tick), prediction.Limits{Depth: MaxDepth, Replay: ReplayTicks})
	c.meter.Watch(sim.confirmed)
	c.meter.Watch(sim.predicted)

	var opening protocol.Step
	opening.Unpack(&state.Turn, 0)
	record := s.turns.at(state.tick)
	opening.Apply(&record.turn, &match.Turn{Tick: state.tick - 1}, rules.Nobody, match.Control{})
	record.hash = sim.confirmed.Hash()
	c.tally.confirmedTick, c.tally.confirmedHash, c.tally.unrepaired = state.tick, record.hash, false

	s.sim = sim
	c.witness.begin(c.match, sim.confirmed, record.turn.Frame.Inputs[s.me])
	c.startPlaying()
	for _, o := range c.config.Observers {
		if o.Began != nil {
			o.Began(c.match, s.me, sim.confirmed)
		}
	}
	return nil
}

// decodeWorld leaves a state in the scratch world, and keeps it as a baseline if more will follow.
func (c *Client) decodeWorld(sim *simulation, state *arrivedState) error {
	baseline := sim.initial
	if state.HasBaseline {
		if sim.shelf == nil {
			return errors.New("it has a baseline, and none is kept")
		}
		if baseline = sim.shelf.Find(state.tick - rules.Tick(state.BaselineAge)); baseline == nil {
			return errors.New("its baseline is unknown")
		}
	}
	sim.scratch.CopyFrom(baseline.Cosmos)
	if err := sim.scratch.ApplyDelta(state.Delta); err != nil {
		return err
	}
	if sim.scratch.Tick() != state.tick {
		return fmt.Errorf("it holds tick %d", sim.scratch.Tick())
	}
	sim.stateTick = state.tick
	c.tally.states++
	if sim.shelf != nil {
		sim.shelf.Keep(sim.scratch)
		c.send(link.Unreliable, &wire.Receipt{Match: c.welcome.Match, Tick: uint32(state.tick)})
	}
	return nil
}

// applyState replaces the confirmed world if the state shows it to be wrong. The
// state is of a past tick, so the turns since then are applied to it again.
func (c *Client) applyState() {
	s := c.seat
	sim, state := s.sim, s.arrived
	s.arrived = nil
	if err := c.decodeWorld(sim, state); err != nil {
		c.rejectState(state, err)
		return
	}
	then := s.turns.recall(state.tick)
	switch {
	case then == nil:
		c.rejectState(state, errors.New("it came too late"))
		return
	case then.hash == sim.scratch.Hash() && (!sim.desynced || state.tick < sim.noticedAt):
		return
	case !sim.desynced:
		c.desync(state.tick)
	}
	then.hash = sim.scratch.Hash()
	for tick := state.tick + 1; tick <= s.turns.last; tick++ {
		record := s.turns.at(tick)
		rules.Step(sim.scratch, &record.turn.Frame)
		record.hash = sim.scratch.Hash()
	}
	sim.blameDesync()
	sim.confirmed.CopyFrom(sim.scratch.Cosmos)
	sim.predictor.Invalidate()
	c.witness.openAt(sim.confirmed)
	sim.desynced, sim.agreed = false, s.turns.last
	took := s.turns.last + 1 - min(sim.desyncedAt, s.turns.last)
	c.tally.confirmedHash, c.tally.unrepaired = sim.confirmed.Hash(), false
	c.tally.maxRepairTicks = max(c.tally.maxRepairTicks, took)
	c.log.Info("desync repaired", "tick", s.turns.last, "after_ticks", took)
	tell(c, sim.confirmed, func(o *Observer) func(*rules.World) { return o.Repaired })
}
