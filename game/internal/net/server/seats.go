package server

import (
	"maps"
	"slices"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// maxDeparted bounds how many leavers a match remembers.
const maxDeparted = 1024

// seat says who plays a slot. It is ahead of the world while commands are waiting.
type seat struct {
	client *session
	bot    *bot.Bot
	orphan bool // its person has no connection, and may come back
	key    secure.PublicKey
	name   string
	party  uint32
	side   side // as last commanded
	// keptUntil is when the seat is given up if its person is absent or loading, on the server's own count.
	keptUntil rules.Tick
	// renamed and moved say that the world has yet to learn the name or the side.
	renamed, moved bool
}

// side is a team, or the spectators. The zero value leaves the choice to the rules.
type side struct {
	team      arena.Team
	spectates bool
}

func (s *seat) free() bool { return s.client == nil && s.bot == nil && !s.orphan }

// departure is what a player gets back on rejoining.
type departure struct {
	side  side
	score rules.Score
	at    rules.Tick
}

// SetBots sets how many bots play, as far as people leave room.
func (s *Server) SetBots(n int) { s.config.Bots = n }

// adoptPlayers gives seats to those who are in the opening state.
func (s *Server) adoptPlayers() {
	m := s.match
	m.slots = len(m.world.Players())
	for id := range rules.PlayerID(m.slots) {
		if m.world.Player(id).Status == rules.Absent {
			continue
		}
		profile := m.world.Profile(id)
		m.seats[id] = seat{orphan: !profile.Bot(), key: profile.Key, name: profile.Name.String(), party: profile.Party, keptUntil: s.now + orphanTicks}
		if profile.Bot() {
			m.seats[id].bot = bot.New(m.atlas, id, s.config.Skill, m.Setup.Seed)
		}
	}
}

// arrangeSeats seats those who are ready and brings the bots to their number.
func (s *Server) arrangeSeats() {
	m := s.match
	for _, c := range s.sessions {
		if c.stage == ready && c.player == rules.Nobody {
			s.seatClient(c)
		}
		s.rename(c)
	}
	bots := 0
	for id := range rules.PlayerID(m.slots) {
		seat := &m.seats[id]
		if s.now >= seat.keptUntil && (seat.orphan || seat.client != nil && seat.client.stage == loading) {
			s.vacate(id)
		}
		if m.reseat(id); seat.bot != nil {
			bots++
		}
	}
	// Bots wait for an empty queue, so that people never wait behind them.
	if len(m.commands) > 0 {
		return
	}
	if bots > s.config.Bots {
		s.vacate(s.spareBot())
	} else if id := s.freeSlot(); bots < s.config.Bots && id != rules.Nobody {
		s.occupy(id, seat{bot: bot.New(m.atlas, id, s.config.Skill, m.Setup.Seed), name: bot.Name(m.Setup.Seed, id)})
	}
}

func (s *Server) seatClient(c *session) {
	id := s.makeRoom(c)
	if id == rules.Nobody {
		s.refuse(c, wire.Refusal{Cause: wire.CauseFull, Text: "The server is full."})
		return
	}
	s.occupy(id, seat{client: c, key: c.key, name: c.name, party: c.party})
	s.seated(id, c)
}

func (s *Server) seated(id rules.PlayerID, c *session) {
	m := s.match
	c.player, c.inputs.active = id, m.world.Tick()
	s.stats.Joins++
	s.log.Info("player joins", "player", id, "name", m.seats[id].name, "fingerprint", c.key.Fingerprint())
}

// makeRoom returns an empty slot for a client, sending a bot away if need be.
func (s *Server) makeRoom(c *session) rules.PlayerID {
	id := rules.PlayerID(slices.Index(s.config.Seats, c.key))
	if id == rules.Nobody || s.match.seats[id].client != nil {
		id = s.freeSlot()
	}
	if id == rules.Nobody {
		id = s.spareBot()
	}
	if id != rules.Nobody && !s.match.seats[id].free() {
		s.vacate(id)
	}
	return id
}

func (s *Server) freeSlot() rules.PlayerID {
	for slot := len(s.config.Seats); slot < rules.MaxPlayers; slot++ {
		if s.match.seats[slot].free() {
			return rules.PlayerID(slot)
		}
	}
	return rules.Nobody
}

// spareBot returns the last bot of the larger team that has one.
func (s *Server) spareBot() rules.PlayerID {
	m := s.match
	sizes, spare, largest := m.world.TeamSizes(), rules.Nobody, 0
	for id := range rules.PlayerID(m.slots) {
		if size := sizes[m.world.Player(id).Team]; m.seats[id].bot != nil && size >= largest {
			spare, largest = id, size
		}
	}
	return spare
}

func (s *Server) occupy(id rules.PlayerID, by seat) {
	m := s.match
	by.name = m.uniqueName(by.name, id)
	before, ok := m.departed[by.key]
	if ok && s.now-before.at <= rejoinTicks {
		by.side = before.side
	} else {
		before = departure{}
	}
	delete(m.departed, by.key)
	m.seats[id], m.slots = by, max(m.slots, int(id)+1)
	m.join(id, before.score)
}

// uniqueName numbers a name that looks like that of another slot, in the chat or on the scoreboard.
func (m *liveMatch) uniqueName(name string, id rules.PlayerID) string {
	var taken []string
	for other := range rules.PlayerID(m.slots) {
		if seat := &m.seats[other]; other != id && !seat.free() {
			if taken = append(taken, seat.name); seat.renamed {
				taken = append(taken, m.world.Profile(other).Name.String())
			}
		}
	}
	return sanitize.Unique(name, taken)
}

// join tells the world of a seat.
func (m *liveMatch) join(id rules.PlayerID, score rules.Score) {
	seat := &m.seats[id]
	seat.renamed, seat.moved = false, false
	m.commands = append(m.commands, rules.Command{
		Kind: rules.Join, Player: id, Team: seat.side.team, Score: score,
		Profile: rules.Profile{Name: rules.NameOf(seat.name), Key: seat.key, Party: seat.party},
	})
	if seat.side.spectates {
		m.commands = append(m.commands, rules.Command{Kind: rules.Spectate, Player: id})
	}
}

// sideOf returns where a seat's player is, or is about to be.
func (m *liveMatch) sideOf(id rules.PlayerID) side {
	seat, p := &m.seats[id], m.world.Player(id)
	if seat.moved || p.Status == rules.Absent || m.world.Profile(id).Key != seat.key {
		return seat.side
	}
	return side{p.Team, p.Status == rules.Spectating}
}

func (s *Server) vacate(id rules.PlayerID) {
	m := s.match
	left := &m.seats[id]
	if left.bot == nil && m.world.Profile(id).Key == left.key {
		if len(m.departed) >= maxDeparted {
			maps.DeleteFunc(m.departed, func(_ secure.PublicKey, d departure) bool { return s.now-d.at > rejoinTicks })
		}
		if len(m.departed) < maxDeparted {
			m.departed[left.key] = departure{m.sideOf(id), m.world.Player(id).Score, s.now}
		}
	}
	if left.client != nil {
		left.client.player = rules.Nobody
	}
	m.seats[id] = seat{}
	m.commands = append(m.commands, rules.Command{Kind: rules.Leave, Player: id})
}
