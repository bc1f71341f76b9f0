package admin

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/sim/rules"
)

// maxListed keeps a list of sanctions within one reply.
const maxListed = 50

func commands() []command {
	return []command{
		{"help", "", "list the commands", false, (*Console).help},
		{"status", "", "show the match and who is in it", false, (*Console).status},
		{"kick", "PLAYER [REASON...]", "disconnect a player", true, (*Console).kick},
		{"ban", "PLAYER [DURATION] [REASON...]", "keep a key out, for ever or for 30m, 12h, 7d...", true, (*Console).ban},
		{"unban", "PLAYER...", "lift a ban", true, (*Console).unban},
		{"mute", "PLAYER [DURATION] [REASON...]", "stop a key's chat", true, (*Console).mute},
		{"unmute", "PLAYER...", "lift a mute", true, (*Console).unmute},
		{"bans", "[TEXT...]", "list the bans and mutes, or those that mention TEXT", false, (*Console).bans},
		{"reports", "[PAGE]", "list the players' reports, the newest on page 1", false, (*Console).reports},
		{"clip", "REPORT [FILE]", "fetch the recording around a report; from the command line only", false, (*Console).clip},
		{"say", "TEXT...", "speak to everyone", true, (*Console).say},
		{"map", "MAP... [MODE]", "start a match on another map", true, (*Console).changeMap},
		{"mode", "MODE", "start a match of " + rules.ModeChoices(), true, (*Console).changeMode},
		{"next", "", "move on in the rotation", true, (*Console).next},
		{"bots", "COUNT", "set the number of bots", true, (*Console).bots},
		{"reload", "", "read the settings and the bans again", true, (*Console).reload},
	}
}

// table aligns rows whose cells are separated by tabs.
func table(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(w, strings.Join(rows, "\n"))
	_ = w.Flush() // a strings.Builder never fails
	return text.String()
}

func (c *Console) help(*call) (string, error) {
	var rows []string
	for _, cmd := range commands() {
		rows = append(rows, cmd.usage()+"\t"+cmd.help)
	}
	return table(rows) + "\nPLAYER is a slot number, a name or a fingerprint.", nil
}

func (c *Console) kick(use *call) (string, error) {
	who, rest, err := choose(use.args, c.present())
	if err != nil {
		return "", err
	}
	text := "You were kicked by an admin."
	if reason := sentence(rest); reason != "" {
		text = "You were kicked: " + reason
	}
	c.server.Kick(who.key, wire.Refusal{Cause: wire.CauseKicked, Text: text})
	return "kicked " + who.String(), nil
}

// Banned returns what a banned player is told.
func Banned(ban bans.Sanction) wire.Refusal {
	return wire.Refusal{Cause: wire.CauseBanned, Text: "You are banned from this server " + ban.Terms()}
}

func (c *Console) ban(use *call) (string, error) { return c.impose(bans.Ban, "banned", use) }

func (c *Console) mute(use *call) (string, error) { return c.impose(bans.Mute, "muted", use) }

func (c *Console) impose(kind bans.Kind, done string, use *call) (string, error) {
	who, rest, err := c.anyone(use.args)
	if err != nil {
		return "", err
	}
	length, reason, err := cutDuration(rest)
	if err != nil {
		return "", err
	}
	s := bans.Sanction{Kind: kind, Key: who.key, Name: who.name, Reason: sentence(reason), By: use.by.String()}
	if length > 0 {
		s.Until = c.now().Add(length).Add(time.Second - 1).Truncate(time.Second).UTC()
	}
	if err := c.book.Impose(s, c.now()); err != nil {
		return "", fmt.Errorf("nobody was %s: %w", done, err)
	}
	if kind == bans.Ban {
		c.server.Kick(who.key, Banned(s))
	}
	return fmt.Sprintf("%s %s %s", done, who, s.Terms()), nil
}

// cutDuration takes a duration off the front, if one is there. A word that only
// starts like one is an error, lest a slip turn ten minutes into for ever.
func cutDuration(words []string) (time.Duration, []string, error) {
	if len(words) > 0 && strings.EqualFold(words[0], "forever") {
		return 0, words[1:], nil
	}
	if len(words) == 0 || strings.IndexAny(words[0], "-+.0123456789") != 0 {
		return 0, words, nil
	}
	length, err := time.ParseDuration(strings.ToLower(words[0]))
	if count, ok := strings.CutSuffix(strings.ToLower(words[0]), "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length <= 0 {
		return 0, nil, fmt.Errorf("%q is not a duration like 30m, 12h, 7d or forever", words[0])
	}
	return length, words[1:], nil
}

func sentence(words []string) string { return sanitize.Chat(strings.Join(words, " ")) }

func (c *Console) unban(use *call) (string, error) { return c.lift(bans.Ban, use.args) }

func (c *Console) unmute(use *call) (string, error) { return c.lift(bans.Mute, use.args) }

func (c *Console) lift(kind bans.Kind, words []string) (string, error) {
	var under []person
	for _, s := range c.book.InForce(c.now()) {
		if s.Kind == kind {
			under = append(under, person{key: s.Key, name: s.Name})
		}
	}
	for _, p := range c.present() {
		if _, ok := c.book.Find(kind, p.key, c.now()); ok {
			under = append(under, p)
		}
	}
	who, rest, err := choose(words, under)
	if errors.Is(err, errNobody) || len(rest) > 0 {
		return "", fmt.Errorf(`no %s matches %q; see "bans"`, kind, strings.Join(words, " "))
	}
	if err == nil {
		err = c.book.Lift(kind, who.key, c.now())
	}
	return fmt.Sprintf("lifted the %s of %s", kind, who), err
}

func (c *Console) bans(use *call) (string, error) {
	var rows []string
	found := []bans.Sanction{}
	for _, s := range c.book.InForce(c.now()) {
		row := fmt.Sprintf("%s\t%s\t%s\t%s", s.Kind, s.Key, s.Name, s.Terms())
		if strings.Contains(strings.ToLower(row), strings.ToLower(strings.Join(use.args, " "))) {
			rows, found = append(rows, row), append(found, s)
		}
	}
	// Only reasons written into the file by hand can be too long, and then the text must do.
	if data, err := json.Marshal(found[max(len(found)-maxListed, 0):]); err == nil && len(data) <= MaxDataBytes {
		use.data = data
	}
	switch {
	case len(rows) == 0:
		return "none", nil
	case len(rows) > maxListed:
		return fmt.Sprintf("the newest %d of %d:\n%s", maxListed, len(rows), table(rows[len(rows)-maxListed:])), nil
	}
	return table(rows), nil
}

func (c *Console) say(use *call) (string, error) {
	text := sentence(use.args)
	if text == "" {
		return "", errors.New("there is nothing to say")
	}
	c.server.Say(text)
	return "said: " + text, nil
}

func (c *Console) changeMap(use *call) (string, error) {
	name, mode, err := ChooseMap(use.args, c.server.Maps())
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

func (c *Console) reload(*call) (string, error) {
	err := c.book.Reload()
	var stale []string
	if err == nil {
		stale, err = c.server.Reload()
	}
	if err != nil {
		return "", fmt.Errorf("the old settings stay: %w", err)
	}
	for _, p := range c.present() {
		if ban, ok := c.book.Find(bans.Ban, p.key, c.now()); ok {
			c.server.Kick(p.key, Banned(ban))
		}
	}
	if len(stale) > 0 {
		return "reloaded, but these need a restart: " + strings.Join(stale, ", "), nil
	}
	return "reloaded", nil
}
