package client

import (
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

const (
	// firstMargin is how many ticks the clock starts ahead of a round trip, before it knows the jitter.
	firstMargin = 4
	// confirmBurst bounds the ticks confirmed in one frame, when catching up after an outage.
	confirmBurst = 48
	// maxSpare is how far the clock may run beyond a round trip ahead, before it starts afresh.
	maxSpare = 2 * rules.Second
)

// seat is the part of a client that lasts while it holds one slot in one match.
type seat struct {
	me      rules.PlayerID
	turns   turnQueue
	heardAt time.Time // when turns.newest came

	clock *prediction.Clock
	pilot Pilot
	head  rules.Tick // of the newest input
	held  match.Control
	acked rules.Tick
	first rules.Tick // of the first input that was sent

	askAgain  rules.Tick // when to ask for a gap
	inputs    wire.Inputs
	receiving [2]assembly // unreliable, and reliable
	arrived   *arrivedState

	sim *simulation // nil until the first state, and under SkipSimulation
}

func (c *Client) takeSeat(m *wire.Seat) {
	c.answered()
	tick := rules.Tick(m.Tick)
	c.seat = &seat{me: rules.PlayerID(m.Player), heardAt: c.now, head: tick}
	c.seat.turns.last, c.seat.turns.newest = tick, tick
	if c.config.SkipSimulation {
		c.startPlaying()
	}
}

func (c *Client) startPlaying() {
	s := c.seat
	s.first = c.startClock(c.roundTrip)
	s.pilot = PilotFunc(func(*rules.World) rules.Input { return rules.Input{} })
	if c.config.Pilot != nil {
		s.pilot = c.config.Pilot(c.match, s.me)
	}
	c.status, c.lostAt = Playing, time.Time{}
	c.tally.seatings++
	c.traffic.resume(c.now, c.host.Stats(c.peer))
}

func (c *Client) leaveSeat() {
	s := c.seat
	c.seat = nil
	if c.status == Playing {
		c.status = Joining
	}
	if s == nil || s.sim == nil {
		return
	}
	for _, o := range c.config.Observers {
		if o.Ended != nil {
			o.Ended()
		}
	}
}

func (c *Client) takeSnapshot(m *wire.Snapshot) bool {
	s := c.seat
	tick := protocol.Unwrap(m.Tick, protocol.SnapshotTickBits, s.turns.newest)
	if !s.turns.add(tick+1-rules.Tick(m.Run.Ticks), &m.Run) {
		return false
	}
	if record := s.turns.at(tick); s.turns.awaits(tick) {
		record.hashed, record.serverHash = tick, m.Hash
	}
	c.traffic.snapshots++
	if tick > s.turns.newest {
		c.traffic.ticks += int(tick - s.turns.newest)
		s.turns.newest, s.heardAt = tick, c.now
		if clock, ok := c.ClockTicks(c.now); ok {
			// The server has moved on by about half a round trip since it sent this.
			c.tally.leadTicks += clock - float64(tick) - float64(c.view.Figures.RoundTrip/2)/float64(match.TickPeriod)
			c.tally.leadSamples++
		}
	}
	if newest := tick + rules.Tick(m.Spare); m.Heard && s.clock != nil && newest <= s.head {
		s.acked = max(s.acked, newest)
		if c.config.Overclock == 0 {
			s.clock.Report(prediction.Tick(tick), prediction.Tick(newest))
		}
	}
	return true
}

// ClockTicks returns the client's clock at a moment, in ticks and their fraction, or false if none runs.
func (c *Client) ClockTicks(now time.Time) (float64, bool) {
	if c.status != Playing || c.seat.head < c.seat.first {
		return 0, false
	}
	return float64(c.seat.head) + 1 - float64(c.Due().Sub(now))/float64(match.TickPeriod), true
}

// play is one frame: learn the truth, correct the prediction, act, and show the result.
func (c *Client) play() {
	s := c.seat
	taken, due, ok := s.clock.Take(c.now)
	if !ok {
		return
	}
	tick := rules.Tick(taken)
	if c.confirm(); c.status != Playing {
		return
	}
	stats := c.host.Stats(c.peer)
	runaway := tick > s.turns.newest+match.Ticks(stats.RoundTrip)+maxSpare && c.now.Sub(s.heardAt) < match.TickPeriod
	if tick <= s.turns.last || runaway || c.overclocked(tick) {
		// The server can't steer a clock that it has passed, or one so far ahead that it drops the inputs.
		c.startClock(stats.RoundTrip)
		return
	}
	s.head = max(s.head, s.turns.last)
	if s.sim != nil {
		c.reconcile()
	}
	for s.head < min(tick, s.turns.last+match.History-1) {
		c.act(tick-s.head <= maxFreshInputs)
	}
	c.sendInputs()
	c.askForGap(stats.RoundTrip)
	c.askForRepair()
	c.host.Flush()
	c.traffic.measure(c.now, stats, &c.view.Figures)
	if s.sim != nil {
		s.sim.events.look(s.sim.predicted)
	}
	c.show(due)
	if s.sim != nil {
		s.sim.events.clear(s.turns.last)
	}
}

// overclocked reports whether a clock that cheats has gained all that it dares, and should fall back to start again.
func (c *Client) overclocked(tick rules.Tick) bool {
	const run = 8 * rules.Second
	if c.config.Overclock == 0 || c.now.Sub(c.seat.heardAt) >= match.TickPeriod {
		return false
	}
	honest := c.seat.turns.newest + match.Ticks(c.host.Stats(c.peer).RoundTrip) + firstMargin + 1
	return tick > honest+rules.Tick(c.config.Overclock*float64(run))
}

// startClock guesses where the server will be when an input reaches it, and returns that tick.
func (c *Client) startClock(roundTrip time.Duration) rules.Tick {
	s := c.seat
	first := s.turns.newest + match.Ticks(roundTrip+c.now.Sub(s.heardAt)) + firstMargin
	period := time.Duration(float64(match.TickPeriod) / (1 + c.config.Overclock))
	s.clock = prediction.NewClock(period, prediction.Tick(first), c.now)
	return first
}

// confirm applies the turns and the state that have come.
func (c *Client) confirm() {
	s := c.seat
	if s.sim == nil {
		s.turns.last = s.turns.newest
		c.tally.confirmedTick = s.turns.last
		return
	}
	for range confirmBurst {
		record := s.turns.next(s.me)
		if record == nil {
			break
		}
		if record.sentFor == s.turns.last && s.turns.last >= s.first && record.turn.Substituted[s.me] {
			c.tally.lateInputs++
		}
		c.confirmTurn(record)
	}
	if s.arrived != nil && s.arrived.tick <= s.turns.last {
		c.applyState()
	}
}

// askForGap asks for missing ticks once they are too late to have been merely overtaken.
func (c *Client) askForGap(roundTrip time.Duration) {
	const patience = 2
	s := c.seat
	first, count := s.turns.gap()
	if count == 0 {
		s.askAgain = s.head + patience
		return
	}
	if s.head >= s.askAgain {
		c.send(link.Unreliable, &wire.Resend{Match: c.welcome.Match, First: uint32(first), Count: uint16(count)})
		// Asking again for a few ticks is cheap; for many, wait for the answer.
		s.askAgain = s.head + patience + min(rules.Tick(count/4), match.Ticks(roundTrip)) + 1
	}
}
