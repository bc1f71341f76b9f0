package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/sim/arena"
)

// Commands are what the console can do in a match.
func (m *matchScreen) Commands() []overlay.Command {
	var names []string
	for _, p := range m.others() {
		names = append(names, consoleName(&p))
	}
	say := func(teamOnly bool) func([]string) (string, error) {
		return func(words []string) (string, error) {
			m.connection.post(func(c *client.Client) { c.Say(strings.Join(words, " "), teamOnly) })
			return "", nil
		}
	}
	commands := []overlay.Command{
		{Name: "say", Usage: "TEXT", Help: "Chat", Run: say(false)},
		{Name: "say_team", Usage: "TEXT", Help: "Chat with your team", Run: say(true)},
		{Name: "team", Usage: "TEAM", Help: "Change sides, or watch", Complete: overlay.FirstOf("metropolis", "resistance", "spectate"), Run: m.teamCommand},
		{Name: "leave", Help: "Leave the match", Run: func([]string) (string, error) { m.Remove(m); return "", nil }},
	}
	if m.local {
		return commands
	}
	return append(commands,
		overlay.Command{Name: "mute", Usage: "PLAYER", Help: "Hide a player's chat from you, or show it again", Complete: overlay.FirstOf(names...), Run: m.muteCommand},
		overlay.Command{Name: "report", Usage: "PLAYER REASON", Help: "Report a player to the admins", Complete: overlay.FirstOf(names...), Run: m.reportCommand},
		overlay.Command{Name: "vote", Usage: "yes|no|NUMBER", Help: "Vote", Complete: overlay.FirstOf("yes", "no"), Run: m.serverCommand("vote")},
		overlay.Command{Name: "votekick", Usage: "PLAYER", Help: "Call a vote to remove a player", Complete: overlay.FirstOf(names...), Run: m.serverCommand("votekick")},
		overlay.Command{Name: "votemap", Usage: "MAP [MODE]", Help: "Call a vote for a map", Complete: overlay.FirstOf(m.rights.Maps...), Run: m.serverCommand("votemap")},
		overlay.Command{
			Name: "admin", Usage: "COMMAND...", Help: "Run a command on the server, if you are its admin or moderator; try admin help",
			Complete: func(before []string) []string {
				if len(before) > 0 {
					return slices.Concat(names, m.rights.Maps)
				}
				return m.adminCommands
			},
			Run: func(words []string) (string, error) {
				m.connection.post(func(c *client.Client) { c.Admin(strings.Join(words, " ")) })
				return "", nil
			},
		})
}

// serverCommand passes a command on to the server, which answers in the console.
func (m *matchScreen) serverCommand(name string) func([]string) (string, error) {
	return func(words []string) (string, error) {
		m.connection.post(func(c *client.Client) { c.Admin(name + " " + strings.Join(words, " ")) })
		return "", nil
	}
}

// consoleName is a player's name as one word.
func consoleName(p *hud.Member) string { return strings.ReplaceAll(p.Name.String(), " ", "_") }

func (m *matchScreen) named(args []string) (hud.Member, error) {
	if len(args) == 0 {
		return hud.Member{}, errors.New("name a player; Tab completes")
	}
	for _, p := range m.others() {
		if strings.EqualFold(consoleName(&p), args[0]) {
			return p, nil
		}
	}
	return hud.Member{}, fmt.Errorf("nobody else here is called %q; Tab completes", args[0])
}

func (m *matchScreen) teamCommand(args []string) (string, error) {
	choice := strings.Join(args, " ")
	if choice == "spectate" {
		m.connection.post((*client.Client).Spectate)
		return "", nil
	}
	for _, team := range []arena.Team{arena.Metropolis, arena.Resistance} {
		if !strings.EqualFold(choice, hud.TeamName(team)) {
			continue
		}
		if !m.state.MayChoose[team] {
			return "", fmt.Errorf("%s has enough players", hud.TeamName(team))
		}
		m.connection.post(func(c *client.Client) { c.ChooseTeam(team) })
		return "", nil
	}
	return "", errors.New("choose metropolis, resistance or spectate")
}

func (m *matchScreen) muteCommand(args []string) (string, error) {
	p, err := m.named(args)
	if err != nil {
		return "", err
	}
	if m.chat.muted[p.Key] = !m.chat.muted[p.Key]; m.chat.muted[p.Key] {
		return p.Name.String() + " is muted", nil
	}
	return p.Name.String() + " is no longer muted", nil
}

func (m *matchScreen) reportCommand(args []string) (string, error) {
	p, err := m.named(args)
	if err != nil {
		return "", err
	}
	if len(args) < 2 {
		return "", errors.New("give a reason")
	}
	return m.report(p, strings.Join(args[1:], " ")), nil
}

// report accuses a player, and returns what it told the player in the chat.
func (m *matchScreen) report(p hud.Member, reason string) string {
	text := fmt.Sprintf("You reported %s.", p.Name)
	if status := m.viewport.HUD.Status(); status.Member(p.ID).Key == p.Key {
		m.connection.post(func(c *client.Client) { c.Accuse(p.ID, reason) })
	} else {
		text = fmt.Sprintf("%s has left, and can't be reported.", p.Name)
	}
	m.chat.add(chatLine{at: time.Now(), text: text})
	return text
}
