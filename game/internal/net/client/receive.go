package client

import (
	"slices"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/physics"
	"hypersomnia/prediction"
)

// dispatch reports false for a message that no server would send. One that was
// overtaken by a change of match is ignored.
func (c *Client) dispatch(message wire.Message, channel link.Channel) bool {
	switch m := message.(type) {
	case *wire.Snapshot:
		if c.seat != nil && uint16(m.Match) == c.welcome.Match&protocol.MatchBits {
			return c.seat.takeSnapshot(m)
		}
	case *wire.Backlog:
		if c.seat != nil && m.Match == c.welcome.Match {
			return c.seat.takeRun(prediction.Tick(m.First), &m.Run)
		}
	case *wire.Welcome:
		c.answered(c.now)
		c.leaveSeat()
		c.welcome, c.view.MapName = *m, sanitize.Line(m.MapName, arena.MaxNameBytes)
		c.welcome.Tuning = slices.Clone(m.Tuning)
		if m.Physics != physics.Build() {
			c.log.Warn("the server has another build of the physics library: expect some desyncs, which are repaired")
		}
		return c.replica.receive(m, channel)
	case *wire.Seat:
		if c.status == Joining && c.seat == nil && m.Match == c.welcome.Match {
			c.answered(c.now)
			c.seat = newSeat(c.shared, m)
			return c.replica.receive(m, channel)
		}
	case *wire.MapPiece, *wire.StatePiece, *wire.Seal, *wire.Endorsements:
		return c.replica.receive(m, channel)
	case *wire.Refusal:
		c.refused(&RefusedError{m.Cause, sanitize.Line(m.Text, maxTextBytes)})
	case *wire.Pings:
		clear(c.view.Pings[:])
		for slot, ping := range m.Milliseconds {
			c.view.Pings[slot] = time.Duration(ping) * time.Millisecond
		}
	case *wire.Chat:
		m.Name, m.Text = sanitize.Line(m.Name, rules.MaxNameBytes), sanitize.Line(m.Text, maxTextBytes)
		tell(c.shared, m, func(o *Observer) func(*wire.Chat) { return o.Said })
	case *wire.AdminReply:
		tell(c.shared, m, func(o *Observer) func(*wire.AdminReply) { return o.Answered })
	case *wire.Poll:
		m.Question = sanitize.Line(m.Question, maxTextBytes)
		for i := range m.Options {
			m.Options[i].Text = sanitize.Line(m.Options[i].Text, maxTextBytes)
		}
		tell(c.shared, m, func(o *Observer) func(*wire.Poll) { return o.Polled })
	case *wire.Rights:
		for i := range m.Maps {
			m.Maps[i] = sanitize.Line(m.Maps[i], maxTextBytes)
		}
		tell(c.shared, m, func(o *Observer) func(*wire.Rights) { return o.Granted })
	default:
		return false
	}
	return true
}

// tell calls one hook of every observer that has it.
func tell[T any](c *shared, value T, hook func(*Observer) func(T)) {
	for i := range c.config.Observers {
		if f := hook(&c.config.Observers[i]); f != nil {
			f(value)
		}
	}
}
