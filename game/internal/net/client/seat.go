package client

import (
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

// maxFreshInputs is how many inputs the pilot is asked for in one frame. Further
// ticks that a stall skipped repeat the last, so a stall ends in no burst.
const maxFreshInputs = 2

// seat lasts while a client holds one slot in one match. It stands between the
// messages and the timeline, where each turn waits as a run of one tick.
type seat struct {
	*shared
	*prediction.Timeline[match.Control, wire.Run]
	checker prediction.Checker

	me      rules.PlayerID
	pilot   Pilot
	held    match.Control
	message wire.Inputs
}

func newSeat(c *shared, m *wire.Seat) *seat {
	s := &seat{shared: c, me: rules.PlayerID(m.Player)}
	s.Timeline = prediction.NewTimeline[match.Control, wire.Run](int(rules.Second), prediction.Tick(m.Tick), c.now)
	s.NewPacer = c.config.Hooks.NewPacer
	return s
}

func (s *seat) start(m *match.Match) {
	s.Start(s.now, s.roundTrip)
	s.pilot = PilotFunc(func(*rules.World) rules.Input { return rules.Input{} })
	if s.config.Pilot != nil {
		s.pilot = s.config.Pilot(m, s.me)
	}
}

func (s *seat) confirmedTick() rules.Tick { return rules.Tick(s.Turns.Confirmed()) }

// lag returns how far the newest input is ahead of the confirmed tick.
func (s *seat) lag() rules.Tick {
	return rules.Tick(max(s.Inputs.Head(), s.Turns.Confirmed()) - s.Turns.Confirmed())
}

// clockTicks returns the clock at a moment, in ticks and their fraction, or false before the first input.
func (s *seat) clockTicks(now time.Time) (float64, bool) {
	if s.First() == 0 || s.Inputs.Head() < s.First() {
		return 0, false
	}
	return float64(s.Inputs.Head()) + 1 - float64(s.Due().Sub(now))/float64(match.TickPeriod), true
}

// takeRun keeps the ticks of a run that are new. It reports false for a run that makes no sense.
func (s *seat) takeRun(first prediction.Tick, run *wire.Run) bool {
	if !protocol.ValidRun(run) {
		return false
	}
	for i := range int(run.Ticks) {
		if slot := s.Turns.Put(first + prediction.Tick(i)); slot != nil {
			protocol.CopyTick(slot, run, i)
		}
	}
	return true
}

func (s *seat) takeSnapshot(m *wire.Snapshot) bool {
	newest := s.Turns.Newest()
	tick := prediction.Tick(protocol.Unwrap(m.Tick, protocol.SnapshotTickBits, rules.Tick(newest)))
	if !s.takeRun(tick+1-prediction.Tick(m.Run.Ticks), &m.Run) {
		return false
	}
	s.checker.Expect(tick, m.Hash)
	s.traffic.snapshots++
	if s.Heard(tick, s.now); tick > newest {
		s.traffic.ticks += int(tick - newest)
		if clock, ok := s.clockTicks(s.now); ok {
			// The server has moved on by about half a round trip since it sent this.
			s.tally.leadTicks += clock - float64(tick) - float64(s.view.Figures.RoundTrip/2)/float64(match.TickPeriod)
			s.tally.leadSamples++
		}
	}
	if m.Heard {
		s.Ack(tick, tick+prediction.Tick(m.Spare))
	}
	return true
}

// act adds the next input that is owed. The pilot sees a world that was predicted from the confirmed tick basis.
func (s *seat) act(predicted *rules.World, basis prediction.Tick) {
	if s.Owed() <= maxFreshInputs {
		s.meter.Start(profile.Bots)
		s.held.Input = match.InRange(s.pilot.Input(predicted))
		s.meter.Stop()
	}
	s.held.Lag = uint8(min(s.Inputs.Head()+1-basis, match.MaxLag))
	if s.Inputs.Add(s.held); s.Inputs.Head() >= s.First() {
		s.tally.Inputs++
	}
}

func (s *seat) sendInputs() {
	m := &s.message
	m.Match, m.Tick, m.Changes = uint8(s.welcome.Match&protocol.MatchBits), uint16(s.Inputs.Head()), m.Changes[:0]
	var before match.Control
	for _, sent := range s.Inputs.Unacked() {
		m.Changes, before = append(m.Changes, protocol.Diff(before, sent)), sent
	}
	if len(m.Changes) > 0 {
		s.meter.Start(profile.Send)
		s.send(link.Unreliable, m)
		s.meter.Stop()
	}
}

func (s *seat) askForGap(roundTrip time.Duration) {
	if first, count := s.Gap(roundTrip); count > 0 {
		s.send(link.Unreliable, &wire.Resend{Match: s.welcome.Match, First: uint32(first), Count: uint16(count)})
	}
}
