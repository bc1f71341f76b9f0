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
	orphan bool // a person in a resumed world, who has not come back yet
	key    secure.PublicKey
	name   string
}

func (s *seat) free() bool { return s.client == nil && s.bot == nil && !s.orphan }

// departure is what a player gets back on rejoining.
type departure struct {
	team  arena.Team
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
		m.seats[id] = seat{orphan: !profile.Bot(), key: profile.Key, name: profile.Name.String()}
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
	}
	bots := 0
	for id := range rules.PlayerID(m.slots) {
		if m.seats[id].orphan && m.world.Tick() >= m.opened+orphanTicks {
			s.vacate(id)
		}
		if m.seats[id].bot != nil {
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
		s.occupy(id, seat{bot: bot.New(m.atlas, id, s.config.Skill, m.Setup.Seed), name: bot.Name(m.Setup.Seed, id)}, 0)
	}
}

func (s *Server) seatClient(c *session) {
	m := s.match
	id := rules.PlayerID(slices.IndexFunc(m.seats[:], func(old seat) bool { return old.orphan && old.key == c.key }))
	if id != rules.Nobody {
		m.seats[id].client, m.seats[id].orphan = c, false
	} else if id = s.makeRoom(c); id != rules.Nobody {
		s.occupy(id, seat{client: c, key: c.key, name: c.name}, c.party)
	} else {
		s.refuse(c, wire.Refusal{Cause: wire.CauseFull, Text: "The server is full."})
		return
	}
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

func (s *Server) occupy(id rules.PlayerID, by seat, party uint32) {
	m := s.match
	var taken []string
	for i := range m.slots {
		if !m.seats[i].free() {
			taken = append(taken, m.seats[i].name)
		}
	}
	by.name = sanitize.Unique(by.name, taken)
	if by.client != nil {
		by.client.name = by.name // or a look-alike could take the plain name by loading the next map faster
	}
	m.seats[id], m.slots = by, max(m.slots, int(id)+1)
	join := rules.Command{Kind: rules.Join, Player: id, Profile: rules.Profile{Name: rules.NameOf(by.name), Key: by.key, Party: party}}
	if before, ok := m.departed[by.key]; ok && s.now-before.at <= rejoinTicks {
		join.Team, join.Score = before.team, before.score
	}
	delete(m.departed, by.key)
	m.commands = append(m.commands, join)
	if by.client != nil && by.client.spectates {
		m.commands = append(m.commands, rules.Command{Kind: rules.Spectate, Player: id})
	}
}

func (s *Server) vacate(id rules.PlayerID) {
	m := s.match
	if left := &m.seats[id]; left.bot == nil && m.world.Profile(id).Key == left.key {
		if len(m.departed) >= maxDeparted {
			maps.DeleteFunc(m.departed, func(_ secure.PublicKey, d departure) bool { return s.now-d.at > rejoinTicks })
		}
		if p := m.world.Player(id); len(m.departed) < maxDeparted {
			m.departed[left.key] = departure{p.Team, p.Score, s.now}
		}
	}
	m.seats[id] = seat{}
	m.commands = append(m.commands, rules.Command{Kind: rules.Leave, Player: id})
}
