package server

import (
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// The bounds of the messages' texts.
const (
	maxTextBytes  = 512
	maxReplyBytes = 20000
	// MaxReplyData is the most data in one admin reply.
	MaxReplyData = 40000
)

// Say shows a line from the server to everybody.
func (s *Server) Say(text string) { s.relay(&wire.Chat{Text: sanitize.Line(text, maxTextBytes)}) }

// mayAsk applies the limit on what a person does by hand.
func (s *Server) mayAsk(c *session) bool {
	if c.stage != playing {
		return false
	}
	ok := c.chat.allow(s.now)
	if !ok {
		s.send(c, link.Unreliable, &wire.Chat{Text: "Too fast: wait a second."})
		s.flooded(c)
	}
	return ok
}

// muted reports whether a player may not speak, and if so tells them.
func (s *Server) muted(c *session) bool {
	if s.config.Muted == nil {
		return false
	}
	why, muted := s.config.Muted(c.key)
	if muted {
		s.send(c, link.Reliable, &wire.Chat{Text: clip(why, maxTextBytes)})
	}
	return muted
}

func (s *Server) chat(c *session, say *wire.Say) {
	text := sanitize.Chat(say.Text)
	if text == "" || !s.mayAsk(c) || s.muted(c) {
		return
	}
	c.inputs.active = s.match.world.Tick()
	s.relay(&wire.Chat{
		FromPlayer: true, Player: uint8(c.player), Name: s.match.seats[c.player].name,
		Team: uint8(s.match.world.Player(c.player).Team), TeamOnly: say.TeamOnly, Text: text,
	})
}

func (s *Server) relay(line *wire.Chat) {
	for _, c := range s.sessions {
		if c.admitted() && (!line.TeamOnly || c.stage == playing && uint8(s.match.world.Player(c.player).Team) == line.Team) {
			s.send(c, link.Reliable, line)
		}
	}
	for _, o := range s.config.Observers {
		if o.Said != nil {
			o.Said(line)
		}
	}
}

func (s *Server) report(c *session, report *wire.Report) {
	accused := rules.PlayerID(report.Player)
	if !s.mayAsk(c) || s.match.seats[accused].free() {
		return
	}
	s.askForSeal(c)
	by, reason := c.player, sanitize.Chat(report.Reason)
	s.log.Info("player is reported", "player", accused, "name", s.match.seats[accused].name, "by", by, "reason", reason)
	for _, o := range s.config.Observers {
		if o.Reported != nil {
			o.Reported(by, accused, reason)
		}
	}
}

func (s *Server) chooseTeam(c *session, choice *wire.TeamChoice) {
	if !s.mayAsk(c) {
		return
	}
	command := rules.Command{Kind: rules.ChooseTeam, Player: c.player, Team: arena.Team(choice.Team)}
	if choice.Spectate {
		command = rules.Command{Kind: rules.Spectate, Player: c.player}
	}
	s.match.commands = append(s.match.commands, command)
}

func (s *Server) command(c *session, line string) {
	switch {
	case !c.admin.allow(s.now):
		s.flooded(c)
		s.answer(c, wire.AdminReply{Text: "Too many commands: wait a second."})
	case s.config.Command == nil:
		s.answer(c, wire.AdminReply{Text: "This server takes no commands."})
	default:
		s.config.Command(c.key, line, func(reply wire.AdminReply) { s.answer(c, reply) })
	}
}

func (s *Server) answer(c *session, reply wire.AdminReply) {
	if reply.OK && c.stage == greeting {
		c.since = s.now
	}
	if len(reply.Data) > MaxReplyData {
		reply = wire.AdminReply{Text: "The reply is too large to send."}
	}
	reply.Text = clip(reply.Text, maxReplyBytes)
	s.send(c, link.Reliable, &reply)
}

// clip returns as much valid UTF-8 as fits.
func clip(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}
