package admin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"hypersomnia/game/internal/sim/arena"
)

func (c *Console) say(use *call) (string, error) {
	text := sentence(use.args)
	if text == "" {
		return "", errors.New("there is nothing to say")
	}
	c.server.Say(text)
	return "said: " + text, nil
}

func (c *Console) move(use *call) (string, error) {
	last := len(use.args) - 1
	word := strings.ToLower(use.args[last])
	team, ok := map[string]arena.Team{
		"metropolis": arena.Metropolis, "resistance": arena.Resistance, "spectators": arena.NoTeam, "spectate": arena.NoTeam,
	}[word]
	if !ok {
		return "", fmt.Errorf("there is no team %q: choose metropolis, resistance or spectators", use.args[last])
	}
	who, err := chooseOnly(use.args[:last], c.present())
	if err != nil {
		return "", err
	}
	c.server.Move(who.key, team)
	return fmt.Sprintf("moved %s to %s", who, word), nil
}

func (c *Console) changeMap(use *call) (string, error) {
	name, mode, err := chooseMap(use.args, c.server.Maps())
	if err != nil {
		return "", err
	}
	return c.nowPlaying(c.server.Play(name, mode))
}

func (c *Console) changeMode(use *call) (string, error) {
	return c.nowPlaying(c.server.Play("", strings.ToLower(use.args[0])))
}

func (c *Console) next(*call) (string, error) { return c.nowPlaying(c.server.Next()) }

func (c *Console) nowPlaying(err error) (string, error) {
	status := c.server.Status()
	return fmt.Sprintf("now playing %s on %s", status.Mode, status.Map), err
}

func (c *Console) bots(use *call) (string, error) {
	n, err := strconv.Atoi(use.args[0])
	if err != nil {
		return "", fmt.Errorf("%q is not a number", use.args[0])
	}
	return fmt.Sprintf("set bots to %d", n), c.server.SetBots(n)
}

func (c *Console) drain(use *call) (string, error) {
	if len(use.args) == 0 {
		c.server.Drain(true)
		return "draining: nobody new is let in, and the server stops when no round is being played", nil
	}
	if !strings.EqualFold(use.args[0], "cancel") {
		return "", errors.New("usage: drain [cancel]")
	}
	c.server.Drain(false)
	return "the server plays on", nil
}

func (c *Console) reload(*call) (string, error) {
	err := c.book.Reload()
	var stale []string
	if err == nil {
		stale, err = c.server.Reload()
	}
	if err != nil {
		return "", fmt.Errorf("the old settings stay: %w", err)
	}
	if c.server.Enforce(); len(stale) > 0 {
		return "reloaded, but these need a restart: " + strings.Join(stale, ", "), nil
	}
	return "reloaded", nil
}
