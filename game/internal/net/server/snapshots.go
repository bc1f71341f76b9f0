package server

import (
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
	"hypersomnia/prediction"
)

const (
	// runBits is the room for a run in one datagram, after its message's other fields.
	runBits = 8 * (secure.MaxUnreliable - 16)
	// datagramBytes is what the wire adds to a message: UDP, IP, ENet and encryption.
	datagramBytes = 56
	// snapshotHeaderBytes is about what a snapshot takes besides its run.
	snapshotHeaderBytes = 10
	pingTicks           = 2 * rules.Second
)

// feed is the flow of snapshots to one client, which chooses its rate and repeats from what it measures of its link.
type feed struct {
	rate, repeats int
	pace          protocol.Pace
	sent          [protocol.MaxRepeats + 1]rules.Tick // of the last snapshots, newest first
}

// newFeed starts at the least rate, which leaves a thin link room for the first state.
func newFeed(seatedAt rules.Tick) feed {
	f := feed{rate: protocol.LeastRate, repeats: 1}
	for i := range f.sent {
		f.sent[i] = seatedAt
	}
	return f
}

// paceSnapshot sends one if it is time. A spectator has no need of haste.
func (s *Server) paceSnapshot(c *session) {
	if c.stage != playing {
		return
	}
	rate := c.feed.rate
	if s.match.world.Player(c.player).Status == rules.Spectating {
		rate = protocol.LeastRate
	}
	if c.feed.pace.Due(rate) {
		s.sendSnapshot(c)
	}
}

func (s *Server) sendSnapshot(c *session) {
	m, f := s.match, &c.feed
	now := m.world.Tick()
	if c.stage != playing || now == f.sent[0] {
		return
	}
	snapshot := &s.snapshot
	snapshot.Match = uint8(m.welcome.Match & protocol.MatchBits)
	snapshot.Tick, snapshot.Span = uint16(now%(1<<protocol.SnapshotTickBits)), uint8(now-f.sent[0])
	snapshot.Hash = m.hash()
	c.inputs.acknowledge(snapshot)
	bits := runBits + 1
	for ticks := now - f.sent[f.repeats]; bits > runBits; ticks-- {
		bits = s.pack(&snapshot.Run, c, now-ticks+1, ticks)
	}
	copy(f.sent[1:], f.sent[:])
	f.sent[0] = now
	s.send(c, link.Unreliable, snapshot)
	c.downstream.spend(s.now, datagramBytes+snapshotHeaderBytes+bits/8)
}

// pack fills a run from the history, and returns its length. That of one tick is always within runBits.
func (s *Server) pack(run *wire.Run, c *session, first, ticks rules.Tick) (bits int) {
	turns := make([]*protocol.PackedTurn, 0, protocol.MaxRunTicks) // kept in the server, they would keep ended matches alive
	for tick := first; tick < first+ticks; tick++ {
		turns = append(turns, s.match.packed.Get(prediction.Tick(tick)))
	}
	protocol.PackRun(run, turns, c.player)
	return run.BitLen()
}

func (s *Server) resend(c *session, first rules.Tick, count int) {
	m := s.match
	if first <= c.seatedAt || first > m.world.Tick() {
		return
	}
	if m.packed.Get(prediction.Tick(first)) == nil {
		s.hangUp(c, link.TooSlow)
		return
	}
	backlog := &s.backlog
	end := min(first+rules.Tick(count), m.world.Tick()+1)
	for first < end && c.resends.has(s.now, 1) {
		ticks := min(end-first, protocol.MaxRunTicks)
		for s.pack(&backlog.Run, c, first, ticks) > runBits {
			ticks = (ticks + 1) / 2
		}
		backlog.Match, backlog.First = m.welcome.Match, uint32(first)
		s.send(c, link.Unreliable, backlog)
		c.resends.spend(s.now, datagramBytes+backlog.BitLen()/8)
		s.stats.ResentTicks += uint64(ticks)
		first += ticks
	}
}

func (s *Server) sendPings() {
	if s.now%pingTicks != 0 {
		return
	}
	var pings wire.Pings
	for slot := range s.match.slots {
		if c := s.match.seats[slot].client; c != nil {
			const longest = 2047 * time.Millisecond
			pings.Milliseconds = append(pings.Milliseconds, make([]uint16, slot+1-len(pings.Milliseconds))...)
			pings.Milliseconds[slot] = uint16(min(s.host.Stats(c.peer).RoundTrip, longest).Milliseconds())
		}
	}
	for _, c := range s.sessions {
		if c.stage == playing {
			s.send(c, link.Unreliable, &pings)
		}
	}
}
