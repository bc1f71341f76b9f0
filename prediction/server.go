package prediction

import (
	"encoding/binary"
	"slices"
	"time"
)

// Server runs a game, and alone decides what happens in it. It never waits for a
// client, and never goes back. Peer is whatever names a connection in the transport.
type Server[W World[Input], Input, Peer comparable] struct {
	rules Rules[W, Input]
	state *state[W, Input]
	seats []*seat[Input, Peer]
	turns History[[]Input]
	tick  Tick
	due   time.Time

	send, sendReliably func(to Peer, packet []byte)
}

type seat[Input, Peer any] struct {
	peer     Peer
	inputs   InputQueue[Input]
	repairs  Repairs
	gap, end Tick // the turns to send again
}

// NewServer returns a server at tick 0. What it gives to send fits one datagram, and may be
// lost, repeated or reordered. Only worlds go to sendReliably.
func NewServer[W World[Input], Input, Peer comparable](rules Rules[W, Input], send, sendReliably func(to Peer, packet []byte)) *Server[W, Input, Peer] {
	return &Server[W, Input, Peer]{rules: rules, send: send, sendReliably: sendReliably, state: rules.newState(), seats: make([]*seat[Input, Peer], rules.Players)}
}

// World returns the true world, for reading, and its tick.
func (s *Server[W, Input, Peer]) World() (W, Tick) { return s.state.world, s.tick }

// Join gives a peer the first free seat, and reports false if there is none.
func (s *Server[W, Input, Peer]) Join(peer Peer) bool {
	player := slices.Index(s.seats, nil)
	if player >= 0 {
		// A client's first state travels like a repair.
		s.seats[player] = &seat[Input, Peer]{peer: peer, inputs: InputQueue[Input]{Hold: Tick(s.rules.Rate / 4)}, repairs: Repairs{Wanted: true}}
	}
	return player >= 0
}

// Leave frees a peer's seat. An empty seat plays the zero Input.
func (s *Server[W, Input, Peer]) Leave(peer Peer) {
	if player := s.player(peer); player >= 0 {
		s.seats[player] = nil
	}
}

func (s *Server[W, Input, Peer]) player(peer Peer) int {
	return slices.IndexFunc(s.seats, func(c *seat[Input, Peer]) bool { return c != nil && c.peer == peer })
}

// Receive takes a packet from a peer that has joined. Answers wait for the next tick, so a flood draws no more of them.
func (s *Server[W, Input, Peer]) Receive(from Peer, packet []byte) error {
	var h clientHeader
	n, short := binary.Decode(packet, binary.LittleEndian, &h)
	inputs, err := decodeInputs[Input](packet[n:], 1)
	player := s.player(from)
	if short != nil || err != nil || player < 0 {
		return ErrBadPacket
	}
	c := s.seats[player]
	c.inputs.Add(s.tick, h.Head, inputs)
	c.repairs.Ask(h.Desync)
	if h.GapCount > 0 && s.turns.Get(h.GapFirst) != nil {
		c.gap, c.end = h.GapFirst, h.GapFirst+min(h.GapCount, s.tick+1-h.GapFirst)
	}
	return nil
}

// Update runs the ticks that are due. A stall of over a quarter of a second is not made up for.
func (s *Server[W, Input, Peer]) Update(now time.Time) {
	if now.Sub(s.due) > time.Second/4 {
		s.due = now
	}
	for ; !now.Before(s.due); s.due = s.due.Add(time.Second / time.Duration(s.rules.Rate)) {
		s.step()
	}
}

func (s *Server[W, Input, Peer]) step() {
	const redundancy = 3 // turns in each packet, so that two lost in a row leave no gap
	s.tick++
	turn := make([]Input, len(s.seats))
	for player, c := range s.seats {
		if c != nil {
			turn[player], _ = c.inputs.Take(s.tick)
		}
	}
	*s.turns.Put(s.tick) = turn
	s.state.step(turn)
	hash := uint32(s.state.hash())
	for player, c := range s.seats {
		if c == nil {
			continue
		}
		if c.repairs.Take(s.tick) {
			s.sendReliably(c.peer, append(appendBinary(nil, serverHeader{IsWorld: true, Player: uint8(player), Tick: s.tick}), s.state.save()...))
		}
		s.sendTurns(c, serverHeader{Tick: s.tick, Newest: c.inputs.Newest(), Hash: hash}, min(redundancy, s.tick))
		if count := min(c.end-c.gap, Tick(maxBodyBytes/binary.Size(turn))); count > 0 && s.turns.Get(c.gap) != nil {
			c.gap += count
			s.sendTurns(c, serverHeader{Tick: c.gap - 1}, count)
		}
	}
}

func (s *Server[W, Input, Peer]) sendTurns(to *seat[Input, Peer], h serverHeader, count Tick) {
	packet := appendBinary(nil, h)
	for i := range count {
		packet = appendBinary(packet, *s.turns.Get(h.Tick + 1 - count + i))
	}
	s.send(to.peer, packet)
}
