package server

import (
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

func (s *Server) receive(c *session, channel link.Channel, packet []byte) {
	c.heard = s.now
	// Inputs heap up in a stall, and must not crowd out a reliable message, which is never sent again.
	allowance := &c.messages
	if channel != link.Unreliable {
		allowance = &c.requests
	}
	if !allowance.allow(s.now) {
		s.flooded(c)
		return
	}
	if len(packet) <= MaxMessageBytes {
		if m, err := s.decoder.DecodePacket(packet); err == nil && s.dispatch(c, m) {
			return
		}
	}
	s.stats.Malformed++
}

// flooded drops a message that is over a limit, and in the end its sender.
func (s *Server) flooded(c *session) {
	s.stats.Flooded++
	if !c.patience.allow(s.now) {
		s.hangUp(c, link.Flooding)
	}
}

// dispatch reports false for a message that no client would send. One that was
// overtaken by a change of match is ignored.
func (s *Server) dispatch(c *session, message wire.Message) bool {
	number := s.match.welcome.Match
	plays := func(match uint16) bool { return c.stage == playing && match == number }
	switch m := message.(type) {
	case *wire.Inputs:
		if c.stage == playing && uint16(m.Match) == number&protocol.MatchBits {
			if newest := c.inputs.add(m, s.match.world.Tick()); newest {
				c.feed.rate, c.feed.repeats = int(m.Rate), int(m.Repeats)
			}
		}
	case *wire.Resend:
		if plays(m.Match) {
			s.resend(c, rules.Tick(m.First), int(m.Count))
		}
	case *wire.Receipt:
		if plays(m.Match) && rules.Tick(m.Tick) >= c.baseline {
			c.hasBaseline, c.baseline = true, rules.Tick(m.Tick)
		}
	case *wire.Repair:
		if plays(m.Match) && c.repairs.Ask(prediction.Tick(m.Tick)) {
			s.stats.Repairs++
			if c.repairs.Answered == 0 { // only the first is logged
				s.log.Warn("a client is out of step", "player", c.player, "tick", m.Tick)
			}
			c.hasBaseline = false
		}
	case *wire.Endorsement:
		if plays(m.Match) {
			s.endorse(c, m)
		}
	case *wire.SealRequest:
		if plays(m.Match) {
			s.askForSeal(c)
		}
	case *wire.Hello:
		if c.stage != greeting {
			return false
		}
		s.hello(c, m)
	case *wire.MapRequest:
		if c.stage == loading && m.Match == number && !c.askedForMap {
			c.askedForMap, c.mapLeft = true, s.match.MapFile
		}
	case *wire.Ready:
		if c.stage == loading && m.Match == number {
			c.stage, c.mapLeft = ready, nil
		}
	case *wire.AdminRequest:
		s.command(c, m.Line)
	case *wire.Say:
		s.chat(c, m)
	case *wire.Report:
		s.report(c, m)
	case *wire.TeamChoice:
		s.chooseTeam(c, m)
	case *wire.Rename:
		if c.admitted() {
			c.renaming = &wire.Rename{Name: sanitize.Clean(m.Name), Party: m.Party}
		}
	default:
		return false
	}
	return true
}
