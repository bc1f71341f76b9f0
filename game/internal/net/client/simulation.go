package client

import (
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

const (
	// MaxDepth is the furthest that a client predicts, in ticks. There the world waits for the server.
	MaxDepth = 128
	// ReplayTicks is the most ticks that rollbacks simulate again, on average, for each tick played.
	ReplayTicks = 24
)

// simulation is a client's two worlds. It is the game as package prediction sees it.
type simulation struct {
	me                   rules.PlayerID
	confirmed, predicted *rules.World
	predictor            *prediction.Predictor[*rules.World, rules.Frame, rules.Input]
	meter                *profile.Meter
	events               eventFeed
	lastEvents           []rules.Event // of the last confirmed step

	agreed     rules.Tick // the last tick whose hash matched the server's
	desynced   bool
	desyncedAt rules.Tick // the first tick that may have been wrong
	noticedAt  rules.Tick // and the first that was known to be

	stateTick        rules.Tick      // of the newest state from the server
	shelf            *protocol.Shelf // nil unless the server syncs its state
	initial, scratch *rules.World

	correction Correction // being put together
	prediction Prediction // the last that the observers were shown
}

func (s *simulation) Guess(frame *rules.Frame, w *rules.World, own rules.Input) {
	guess.Frame(frame, w, s.me, own)
}

func (s *simulation) Same(a, b *rules.Frame) bool {
	return a.Inputs == b.Inputs && len(a.Commands)+len(b.Commands) == 0
}

func (s *simulation) Confirm(w *rules.World, frame *rules.Frame) {
	s.lastEvents = rules.Step(w, frame)
	s.events.confirm(s.lastEvents)
}

func (s *simulation) Predict(w *rules.World, frame *rules.Frame) {
	s.events.predict(rules.Step(w, frame))
}

func (s *simulation) Copy(dst, src *rules.World) {
	s.meter.Start(profile.Clone)
	dst.Rollback(src.Cosmos)
	s.meter.Stop()
}

// confirmTurn steps the confirmed world, and checks it against the server's hash.
func (c *Client) confirmTurn(record *tickRecord) {
	sim, turn := c.seat.sim, &record.turn
	guess := sim.predictor.Contradiction(&turn.Frame)
	if guess != nil {
		sim.blame(turn, guess, c.config.Explain)
	}
	sim.predictor.Confirm(&turn.Frame)
	if guess != nil && c.config.Explain {
		sim.correction.describe(sim.scratch, sim.confirmed)
	}
	if c.config.FaultAt != 0 && turn.Tick >= c.config.FaultAt {
		c.config.FaultAt = 0
		sim.confirmed.FlipBit()
		sim.predictor.Invalidate()
	}
	c.meter.Start(profile.Hash)
	record.hash = sim.confirmed.Hash()
	c.meter.Stop()
	c.tally.confirmedTick, c.tally.confirmedHash = turn.Tick, record.hash
	switch {
	case record.hashed != turn.Tick || sim.desynced:
	case uint32(record.hash) == record.serverHash:
		sim.agreed = turn.Tick
	default:
		c.desync(turn.Tick)
	}
	for _, o := range c.config.Observers {
		if o.Applied != nil {
			o.Applied(turn, sim.confirmed, sim.lastEvents)
		}
	}
	c.witnessTurn(record)
}

// askForRepair repeats itself in every tick, since one retransmission can take most of a second.
// Under periodic states, the next one is on its way already.
func (c *Client) askForRepair() {
	if sim := c.seat.sim; sim != nil && sim.desynced && !c.welcome.SyncsState {
		c.send(link.Unreliable, &wire.Repair{Match: c.welcome.Match, Tick: uint32(sim.noticedAt)})
	}
}

func (c *Client) desync(at rules.Tick) {
	sim := c.seat.sim
	sim.desynced, sim.desyncedAt, sim.noticedAt = true, sim.agreed+1, at
	c.tally.desyncs++
	c.tally.unrepaired = true
	c.log.Warn("desync: the confirmed world differs from the server's", "tick", at)
	tell(c, sim.agreed, func(o *Observer) func(rules.Tick) { return o.Desynced })
}
