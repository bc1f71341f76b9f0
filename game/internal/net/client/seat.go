package client

import (
	"math"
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
	flow    flow

	me      rules.PlayerID
	pilot   Pilot
	held    match.Control
	message wire.Inputs

	ackedAt prediction.Tick // the server's tick when the clock was last told of the inputs
	spare   int32           // the least since then
	useful  int             // how many of the newest inputs could still arrive in time
	askAt   time.Time       // the earliest for the next Resend
}

func newSeat(c *shared, m *wire.Seat) *seat {
	s := &seat{shared: c, me: rules.PlayerID(m.Player), flow: newFlow(&c.throttles, c.now), spare: math.MaxInt32, useful: prediction.MaxInputs}
	s.Timeline = prediction.NewTimeline[match.Control, wire.Run](int(rules.Second), prediction.Tick(m.Tick), c.now)
	s.NewPacer = c.config.Hooks.NewPacer
	return s
}

func (s *seat) start(m *match.Match) {
	s.Start(s.now, s.roundTrip)
	s.flow.start(s.now, s.roundTrip)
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
	s.flow.arrive(s.now, tick, newest, m)
	s.traffic.snapshots += int(m.Span)
	if s.Heard(tick, s.now); tick > newest {
		s.traffic.ticks += int(tick - newest)
		if clock, ok := s.clockTicks(s.now); ok {
			// The server has moved on by about half a round trip since it sent this.
			s.tally.leadTicks += clock - float64(tick) - float64(s.view.Figures.RoundTrip/2)/float64(match.TickPeriod)
			s.tally.leadSamples++
		}
	}
	if m.Heard && tick > newest {
		s.acknowledge(tick, m.Spare)
	}
	return true
}

// acknowledge tells the clock once for each packet that is sent, of the worst tick in its time.
// More often, and the wait for the next packet would look like an outage.
func (s *seat) acknowledge(tick prediction.Tick, spare int32) {
	const jitterTicks, probeTicks, forgetTicks = 1, 4, 8
	up, _ := s.flow.rates()
	gap := protocol.FullRate / up
	if s.spare = min(s.spare, spare); tick >= s.ackedAt+prediction.Tick(gap) {
		if tick/forgetTicks != s.ackedAt/forgetTicks {
			s.useful-- // only slowly, since a run of losses lowers the spare just when the repeats are needed
		}
		s.useful = max(s.useful, max(int(min(s.spare, prediction.MaxInputs)), 1)+gap+jitterTicks)
		if s.flow.up.probing() {
			s.spare -= probeTicks // a margin for the queue that the probe may cause
		}
		s.Ack(tick, tick+prediction.Tick(s.spare))
		s.ackedAt, s.spare = tick, math.MaxInt32
	}
}

// act adds the next input that is owed. The pilot sees a world that was predicted from the confirmed tick basis.
func (s *seat) act(predicted *rules.World, basis prediction.Tick) {
	sent := s.Inputs.Head()+1 >= s.First() // until then the server has the player stand still
	if sent && s.Owed() <= maxFreshInputs {
		s.meter.Start(profile.Bots)
		s.held.Input = match.InRange(s.pilot.Input(predicted))
		s.meter.Stop()
	}
	s.held.Lag = uint8(min(s.Inputs.Head()+1-basis, match.MaxLag))
	if s.Inputs.Add(s.held); sent {
		s.tally.Inputs++
	}
}

// speak sends what the server must know, if the rate allows it in this tick.
func (s *seat) speak(roundTrip time.Duration) {
	first, count := s.Gap(roundTrip)
	if count > 0 && !s.now.Before(s.askAt) {
		s.askFor(first, count, roundTrip)
	}
	if s.flow.due(s.now, roundTrip, time.Duration(s.lag())*match.TickPeriod) {
		s.sendInputs()
		s.askForRepair()
	}
	s.view.Figures.UpRate, s.view.Figures.DownRate = s.flow.rates()
}

func (s *seat) sendInputs() {
	m := &s.message
	m.Match, m.Tick, m.Changes = uint8(s.welcome.Match&protocol.MatchBits), uint16(s.Inputs.Head()), m.Changes[:0]
	var before match.Control
	unacked := s.Inputs.Unacked()
	for _, sent := range unacked[max(len(unacked)-s.useful, 0):] {
		m.Changes, before = append(m.Changes, protocol.Diff(before, sent)), sent
	}
	if len(m.Changes) > 0 {
		s.flow.depart(s.now, s.Inputs.Head(), m)
		s.meter.Start(profile.Send)
		s.send(link.Unreliable, m)
		s.meter.Stop()
	}
}

// askFor is patient on a thin link, where asking more often would cause more gaps than it filled.
func (s *seat) askFor(first, count prediction.Tick, roundTrip time.Duration) {
	s.send(link.Unreliable, &wire.Resend{Match: s.welcome.Match, First: uint32(first), Count: uint16(count)})
	if up, down := s.flow.rates(); min(up, down) < protocol.FullRate {
		s.askAt = s.now.Add(roundTrip/3 + 2*match.TickPeriod)
	}
}

// askForRepair does nothing under periodic states, since the next one is on its way already.
func (s *seat) askForRepair() {
	if noticed := s.checker.Desync(); noticed != 0 && !s.welcome.SyncsState {
		s.send(link.Unreliable, &wire.Repair{Match: s.welcome.Match, Tick: uint32(noticed)})
	}
}
