package server

import (
	"slices"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// This file is how a seat outlasts a connection, a match, a name and a team.

// orphan parts a session from its seat, and keeps the seat for the same key.
func (s *Server) orphan(c *session) {
	if c.player != rules.Nobody {
		seat := &s.match.seats[c.player]
		seat.client, seat.orphan, seat.keptUntil = nil, true, s.now+orphanTicks
		c.player = rules.Nobody
	}
}

func (m *liveMatch) seatWaitingFor(key secure.PublicKey) rules.PlayerID {
	return rules.PlayerID(slices.IndexFunc(m.seats[:], func(old seat) bool { return old.orphan && old.key == key }))
}

// reclaim gives a waiting seat back. Its player never left the world, so nothing is lost.
func (s *Server) reclaim(id rules.PlayerID, c *session) {
	seat := &s.match.seats[id]
	seat.client, seat.orphan = c, false
	s.seated(id, c)
}

// carrySeats puts everybody of the last match into the new one, in the same slot and team. They join at once and
// from each team in turn, without waiting for their maps to load, or the rules would even out those who came first.
func (s *Server) carrySeats(last *liveMatch) {
	m := s.match
	var byTeam [3][]rules.PlayerID
	for id := range rules.PlayerID(last.slots) {
		seat := last.seats[id]
		if seat.free() {
			continue
		}
		seat.side, seat.keptUntil = last.sideOf(id), s.now+carriedTicks
		if seat.bot != nil {
			seat.bot = bot.New(m.atlas, id, s.config.Skill, m.Setup.Seed)
		} else if seat.client != nil {
			s.stats.Joins++
		}
		m.seats[id], m.slots = seat, int(id)+1
		byTeam[seat.side.team] = append(byTeam[seat.side.team], id)
	}
	for i := range rules.MaxPlayers {
		for _, team := range byTeam[arena.Metropolis:] {
			if i < len(team) {
				m.join(team[i], rules.Score{})
			}
		}
	}
	for _, id := range byTeam[arena.NoTeam] {
		m.join(id, rules.Score{})
	}
}

// Move puts a player in a team, whatever the balance, or with NoTeam among the spectators.
func (s *Server) Move(id rules.PlayerID, team arena.Team) {
	m, to := s.match, side{team, team == arena.NoTeam}
	if id < rules.MaxPlayers && !m.seats[id].free() && m.sideOf(id) != to {
		m.seats[id].side, m.seats[id].moved = to, true
	}
}

// rename gives a player the name that they last asked for, unless they are muted or changed it a moment ago.
func (s *Server) rename(c *session) {
	if c.renaming == nil || c.stage != playing || s.now < c.mayRenameAt {
		return
	}
	m, asked := s.match, c.renaming
	c.renaming, c.mayRenameAt = nil, s.now+renameTicks
	seat, name := &m.seats[c.player], m.uniqueName(asked.Name, c.player)
	if name == seat.name && asked.Party == seat.party || s.muted(c) {
		return
	}
	if name != seat.name {
		s.log.Info("player is renamed", "player", c.player, "name", name, "was", seat.name)
		s.Say(seat.name + " is now called " + name + ".")
	}
	c.name, c.party = asked.Name, asked.Party
	seat.name, seat.party, seat.renamed = name, asked.Party, true
}

// reseat tells the world of a new name or side, by having the player leave and join in one turn. That ends a
// life, so a name waits until its player is not alive in a round.
func (m *liveMatch) reseat(id rules.PlayerID) {
	seat, p := &m.seats[id], m.world.Player(id)
	fighting := p.Alive() && m.world.Match().Phase == rules.Playing
	if len(m.commands) == 0 && (seat.moved || seat.renamed && !fighting) {
		seat.side = m.sideOf(id)
		m.commands = append(m.commands, rules.Command{Kind: rules.Leave, Player: id})
		m.join(id, p.Score)
	}
}
