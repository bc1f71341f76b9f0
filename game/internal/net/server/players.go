package server

import (
	"net/netip"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Player describes whoever is in a slot.
type Player struct {
	ID             rules.PlayerID
	Name           string
	Team           arena.Team
	Score          rules.Score
	Bot, Spectator bool

	// The rest is zero for a bot.
	Key       secure.PublicKey
	Addr      netip.AddrPort
	RoundTrip time.Duration
	IdleTicks rules.Tick // since its input last changed, or it spoke
}

// Players lists the bots and the seated clients, by slot.
func (s *Server) Players() []Player {
	m := s.match
	var players []Player
	for id := range rules.PlayerID(m.slots) {
		seat, state := &m.seats[id], m.world.Player(id)
		if seat.bot == nil && seat.client == nil {
			continue
		}
		p := Player{ID: id, Name: seat.name, Team: state.Team, Score: state.Score, Bot: seat.bot != nil, Spectator: state.Status == rules.Spectating}
		if c := seat.client; c != nil {
			p.Key, p.Addr, p.RoundTrip = c.key, c.addr, s.host.Stats(c.peer).RoundTrip
			p.IdleTicks = m.world.Tick() - c.inputs.active
		}
		players = append(players, p)
	}
	return players
}

// People counts the clients that were admitted, with those who are still loading the map.
func (s *Server) People() (n int) {
	for _, c := range s.sessions {
		if c.admitted() {
			n++
		}
	}
	return n
}

// Guest is a person who has a place, whether or not they play yet.
type Guest struct {
	Key  secure.PublicKey
	Addr netip.AddrPort // zero while a seat waits for them to come back
}

// Guests lists the clients that were admitted, and those whom a seat is waiting for.
func (s *Server) Guests() []Guest {
	var guests []Guest
	for _, c := range s.sessions {
		if c.admitted() {
			guests = append(guests, Guest{c.key, c.addr})
		}
	}
	for id := range s.match.slots {
		if seat := &s.match.seats[id]; seat.orphan {
			guests = append(guests, Guest{Key: seat.key})
		}
	}
	return guests
}

// Kick tells every admitted client with a key why it must go, and returns how many there were.
// A seat that was waiting for the key is freed.
func (s *Server) Kick(key secure.PublicKey, why wire.Refusal) (kicked int) {
	for _, c := range s.sessions {
		if c.key == key && c.admitted() {
			s.refuse(c, why)
			kicked++
		}
	}
	for id := s.match.seatWaitingFor(key); id != rules.Nobody; id = s.match.seatWaitingFor(key) {
		s.vacate(id)
	}
	return kicked
}
