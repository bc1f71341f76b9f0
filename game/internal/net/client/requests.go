package client

import (
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// maxTextBytes bounds the texts of messages.
const maxTextBytes = 512

// Say sends a line of chat.
func (c *connection) Say(text string, teamOnly bool) {
	c.send(link.Reliable, &wire.Say{TeamOnly: teamOnly, Text: sanitize.Chat(text)})
}

// ChooseTeam asks to play for a team. With arena.NoTeam the rules choose.
func (c *connection) ChooseTeam(team arena.Team) {
	c.send(link.Reliable, &wire.TeamChoice{Team: uint8(min(team, arena.Resistance))})
}

// Rename changes the player's name and party, also for later connections.
func (c *connection) Rename(name string, party uint32) {
	c.config.Name, c.config.Party = name, party
	c.send(link.Reliable, &wire.Rename{Name: sanitize.Clean(name), Party: party})
}

// Spectate asks to watch.
func (c *connection) Spectate() { c.send(link.Reliable, &wire.TeamChoice{Spectate: true}) }

// Accuse reports a player to the server's admins.
func (c *connection) Accuse(player rules.PlayerID, reason string) {
	if player >= rules.MaxPlayers {
		return
	}
	reason = sanitize.Chat(reason)
	c.send(link.Reliable, &wire.Report{Player: uint8(player), Reason: reason})
	for _, o := range c.config.Observers {
		if o.Accused != nil {
			o.Accused(player, reason)
		}
	}
}

// Admin sends a command. Observer.Answered gets the reply.
func (c *connection) Admin(line string) {
	c.send(link.Reliable, &wire.AdminRequest{Line: sanitize.Line(line, maxTextBytes)})
}
