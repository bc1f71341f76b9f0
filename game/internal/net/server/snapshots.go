package server

import (
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

const (
	// snapshotTicks is how many turns a snapshot carries, so two lost in a row leave no gap.
	snapshotTicks = 3
	// runBits is the room for a run in one datagram, after its message's other fields.
	runBits = 8 * (secure.MaxUnreliable - 16)
	// datagramBytes is what the wire adds to a message: UDP, IP, ENet and encryption.
	datagramBytes = 56
	// snapshotHeaderBytes is about what a snapshot takes besides its run.
	snapshotHeaderBytes = 9
	pingTicks           = 2 * rules.Second
)

func (s *Server) sendSnapshot(c *session) {
	m := s.match
	now := m.world.Tick()
	if c.stage != playing || now == c.seatedAt {
		return
	}
	snapshot := &s.snapshot
	snapshot.Match = uint8(m.welcome.Match & protocol.MatchBits)
	snapshot.Tick = uint16(now % (1 << protocol.SnapshotTickBits))
	snapshot.Hash = m.hash()
	newest := rules.Tick(c.inputs.queue.Newest())
	snapshot.Heard, snapshot.Spare = newest != 0, int32(newest-now)
	ticks, bits := min(snapshotTicks, now-c.seatedAt), runBits+1
	if ticks == snapshotTicks {
		if m.sharedAt != now {
			m.shared.Pack(s.history(now-ticks+1, ticks), m.slots)
			m.sharedAt = now
		}
		bits = m.shared.For(&snapshot.Run, c.player)
	}
	for ; bits > runBits; ticks-- {
		s.pack(&snapshot.Run, c, now-ticks+1, ticks)
		bits = snapshot.Run.BitLen()
	}
	s.send(c, link.Unreliable, snapshot)
	c.downstream.spend(s.now, datagramBytes+snapshotHeaderBytes+bits/8)
}

// history returns some turns, after the one before them. The slice is valid until the next call.
func (s *Server) history(first, ticks rules.Tick) []*match.Turn {
	s.turns = s.turns[:0]
	for tick := first - 1; tick < first+ticks; tick++ {
		s.turns = append(s.turns, s.match.recall(tick))
	}
	return s.turns
}

// pack fills a run from the history, and reports whether it fits a datagram. One tick always does.
func (s *Server) pack(run *wire.Run, c *session, first, ticks rules.Tick) bool {
	protocol.PackRun(run, s.history(first, ticks), s.match.slots, c.player)
	return run.BitLen() <= runBits
}

func (s *Server) resend(c *session, first rules.Tick, count int) {
	m := s.match
	if first <= c.seatedAt || first > m.world.Tick() {
		return
	}
	if m.recall(first-1) == nil {
		s.hangUp(c, link.TooSlow)
		return
	}
	backlog := &s.backlog
	end := min(first+rules.Tick(count), m.world.Tick()+1)
	for first < end && c.resends.has(s.now, 1) {
		ticks := min(end-first, protocol.MaxRunTicks)
		for !s.pack(&backlog.Run, c, first, ticks) {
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
