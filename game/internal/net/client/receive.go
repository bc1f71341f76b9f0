package client

import (
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// dispatch reports false for a message that no server would send. One that was
// overtaken by a change of match is ignored.
func (c *Client) dispatch(message wire.Message, channel link.Channel) bool {
	seated := func(match uint16) bool { return c.seat != nil && match == c.welcome.Match }
	switch m := message.(type) {
	case *wire.Snapshot:
		if c.seat != nil && uint16(m.Match) == c.welcome.Match&protocol.MatchBits {
			return c.takeSnapshot(m)
		}
	case *wire.Backlog:
		if seated(m.Match) {
			return c.seat.turns.add(rules.Tick(m.First), &m.Run)
		}
	case *wire.StatePiece:
		if seated(m.Match) && !c.config.SkipSimulation {
			return c.takePiece(m, channel != link.Unreliable)
		}
	case *wire.Welcome:
		c.takeWelcome(m)
	case *wire.MapPiece:
		if c.status == Downloading && m.Match == c.welcome.Match {
			c.takeMapPiece(m.Data)
		}
	case *wire.Seat:
		if c.status == Joining && c.seat == nil && m.Match == c.welcome.Match {
			c.takeSeat(m)
		}
	case *wire.Refusal:
		c.end(link.Left, &RefusedError{m.Cause, sanitize.Line(m.Text, maxTextBytes)})
	case *wire.Pings:
		clear(c.view.Pings[:])
		for slot, ping := range m.Milliseconds {
			c.view.Pings[slot] = time.Duration(ping) * time.Millisecond
		}
	case *wire.Chat:
		m.Name, m.Text = sanitize.Line(m.Name, rules.MaxNameBytes), sanitize.Line(m.Text, maxTextBytes)
		tell(c, m, func(o *Observer) func(*wire.Chat) { return o.Said })
	case *wire.AdminReply:
		tell(c, m, func(o *Observer) func(*wire.AdminReply) { return o.Answered })
	case *wire.Seal:
		if m.Match == c.welcome.Match {
			c.takeSeal(m)
		}
	case *wire.Endorsements:
		if m.Match == c.welcome.Match {
			c.takeEndorsements(m)
		}
	default:
		return false
	}
	return true
}

// tell calls one hook of every observer that has it.
func tell[T any](c *Client, value T, hook func(*Observer) func(T)) {
	for i := range c.config.Observers {
		if f := hook(&c.config.Observers[i]); f != nil {
			f(value)
		}
	}
}
