package client

import (
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/profile"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// maxFreshInputs is how many inputs the pilot is asked for in one frame. Further
// ticks that a stall skipped repeat the last, so a stall ends in no burst.
const maxFreshInputs = 2

// act makes the input of the next tick, and predicts its effect.
func (c *Client) act(fresh bool) {
	s := c.seat
	s.head++
	basis, predicted := s.turns.last, (*rules.World)(nil)
	if s.sim != nil {
		basis, predicted = rules.Tick(s.sim.predictor.Basis()), s.sim.predicted
	}
	if fresh {
		c.meter.Start(profile.Bots)
		s.held.Input = match.InRange(s.pilot.Input(predicted))
		c.meter.Stop()
	}
	s.held.Lag = uint8(min(s.head-basis, match.MaxLag))
	record := s.turns.at(s.head)
	record.sentFor, record.sent = s.head, s.held
	if s.head >= s.first {
		c.tally.inputs++
	}
	if s.sim == nil {
		return
	}
	s.sim.predictor.Advance(s.held.Input)
	for _, o := range c.config.Observers {
		if o.Sent != nil {
			o.Sent(s.head, s.held)
		}
		if o.Predicted != nil {
			s.sim.prediction = Prediction{
				Me: s.me, Tick: s.head, Input: s.held.Input, World: s.sim.predicted, Confirmed: s.sim.confirmed,
				Basis: basis, Stale: s.sim.predictor.Stale(),
			}
			o.Predicted(&s.sim.prediction)
		}
	}
}

// sendInputs repeats every input that the server has not acknowledged, so a lost packet costs a tick and no more.
func (c *Client) sendInputs() {
	s := c.seat
	count := rules.Tick(0)
	for count < protocol.MaxInputs && s.head-count > max(s.acked, s.turns.last) && s.head-count >= s.first {
		count++
	}
	if count == 0 {
		return
	}
	m := &s.inputs
	m.Match, m.Tick, m.Changes = uint8(c.welcome.Match&protocol.MatchBits), uint16(s.head), m.Changes[:0]
	var before match.Control
	for i := range count {
		sent := s.turns.at(s.head - count + 1 + i).sent
		m.Changes, before = append(m.Changes, protocol.Diff(before, sent)), sent
	}
	c.meter.Start(profile.Send)
	c.send(link.Unreliable, m)
	c.meter.Stop()
}
