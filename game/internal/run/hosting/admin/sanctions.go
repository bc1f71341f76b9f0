package admin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/bans"
)

const (
	// maxListed keeps a list of sanctions within one reply.
	maxListed = 50
	day       = 24 * time.Hour
	// Addresses change hands, so a ban of one always ends.
	addressBan, maxAddressBan = day, 365 * day
	// forever is the length of a sanction that doesn't end.
	forever time.Duration = -1
)

// errAddresses keeps players' addresses from moderators, who are players too.
var errAddresses = errors.New(`only admins may name addresses; "banip PLAYER" bans a player's without showing it`)

// Banned returns what a banned player is told.
func Banned(ban bans.Sanction) wire.Refusal {
	return wire.Refusal{Cause: wire.CauseBanned, Text: "You are banned from this server " + ban.Terms()}
}

// mayPunish lets a moderator act on players alone.
func (c *Console) mayPunish(use *call, who person) error {
	if use.role != wire.RoleAdmin && c.server.Role(who.key) != wire.RolePlayer {
		return fmt.Errorf("%s is an admin or a moderator, so only an admin may do that", who)
	}
	return nil
}

func (c *Console) kick(use *call) (string, error) {
	who, rest, err := choose(use.args, c.present())
	if err = cmp.Or(err, c.mayPunish(use, who)); err != nil {
		return "", err
	}
	text := "You were kicked by an admin."
	if reason := sentence(rest); reason != "" {
		text = "You were kicked: " + reason
	}
	c.server.Kick(who.key, wire.Refusal{Cause: wire.CauseKicked, Text: text})
	return "kicked " + who.String(), nil
}

// namedRange returns the address or range that a command starts with. It is zero if the command names a player.
func namedRange(use *call) (netip.Prefix, error) {
	if !bans.LooksLikeRange(use.args[0]) {
		return netip.Prefix{}, nil
	}
	if use.role != wire.RoleAdmin {
		return netip.Prefix{}, errAddresses
	}
	return bans.ParseRange(use.args[0])
}

func (c *Console) ban(use *call) (string, error) { return c.banWith(use, false) }

func (c *Console) banAddress(use *call) (string, error) { return c.banWith(use, true) }

func (c *Console) banWith(use *call, address bool) (string, error) {
	named, err := namedRange(use)
	if err != nil {
		return "", err
	}
	if named.IsValid() {
		return c.impose(use, bans.Sanction{Kind: bans.Ban, Address: named}, use.args[1:], "banned", named.String())
	}
	who, rest, err := c.anyone(use.args)
	if err = cmp.Or(err, c.mayPunish(use, who)); err != nil {
		return "", err
	}
	s := bans.Sanction{Kind: bans.Ban, Key: who.key, Name: who.name}
	if !address {
		return c.impose(use, s, rest, "banned", who.String())
	}
	if !who.addr.IsValid() {
		return "", fmt.Errorf("%s has not been here lately, so their address is not known", who)
	}
	s.Address = netip.PrefixFrom(who.addr, who.addr.BitLen())
	return c.impose(use, s, rest, "banned", who.String()+" and their address")
}

func (c *Console) mute(use *call) (string, error) {
	who, rest, err := c.anyone(use.args)
	if err = cmp.Or(err, c.mayPunish(use, who)); err != nil {
		return "", err
	}
	return c.impose(use, bans.Sanction{Kind: bans.Mute, Key: who.key, Name: who.name}, rest, "muted", who.String())
}

// impose completes a sanction with the words after its subject, and puts it in force.
func (c *Console) impose(use *call, s bans.Sanction, words []string, done, subject string) (string, error) {
	length, reason, err := cutDuration(words)
	if err != nil {
		return "", err
	}
	if s.Address.IsValid() {
		if length = cmp.Or(length, addressBan); length == forever || length > maxAddressBan {
			return "", fmt.Errorf("addresses change hands, so one can be banned for at most %dd", maxAddressBan/day)
		}
	}
	if s.Reason, s.By = sentence(reason), use.by.String(); length > 0 {
		s.Until = bans.After(c.now(), length)
	}
	if err := c.book.Impose(s, c.now()); err != nil {
		return "", fmt.Errorf("nobody was %s: %w", done, hidePath(use, err))
	}
	c.server.Enforce()
	return fmt.Sprintf("%s %s %s", done, subject, s.Terms()), nil
}

// hidePath keeps from a moderator an error that may quote the file of bans, addresses and all.
func hidePath(use *call, err error) error {
	if err == nil || use.role == wire.RoleAdmin {
		return err
	}
	return errors.New("the server's file of bans can't be changed; tell an admin")
}

// cutDuration takes a duration off the front, if one is there. A word that only
// starts like one is an error, lest a slip turn ten minutes into for ever.
func cutDuration(words []string) (time.Duration, []string, error) {
	if len(words) > 0 && strings.EqualFold(words[0], "forever") {
		return forever, words[1:], nil
	}
	if len(words) == 0 || strings.IndexAny(words[0], "-+.0123456789") != 0 {
		return 0, words, nil
	}
	word := strings.ToLower(words[0])
	length, err := time.ParseDuration(word)
	if count, ok := strings.CutSuffix(word, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		length = time.Duration(days) * day
	}
	if err != nil || length <= 0 {
		return 0, nil, fmt.Errorf("%q is not a duration like 30m, 12h, 7d or forever", words[0])
	}
	return length, words[1:], nil
}

func (c *Console) unban(use *call) (string, error) {
	named, err := namedRange(use)
	if err != nil {
		return "", err
	}
	if !named.IsValid() {
		return c.lift(bans.Ban, use)
	}
	for _, s := range c.book.InForce(c.now()) {
		if s.Address == named {
			return "lifted the ban of " + named.String(), c.book.LiftRange(named, c.now())
		}
	}
	return "", fmt.Errorf(`no ban matches %q; see "bans"`, use.args[0])
}

func (c *Console) unmute(use *call) (string, error) { return c.lift(bans.Mute, use) }

func (c *Console) lift(kind bans.Kind, use *call) (string, error) {
	var under []person
	for _, s := range c.book.InForce(c.now()) {
		if s.Kind == kind && s.HasKey() {
			under = append(under, person{key: s.Key, name: s.Name})
		}
	}
	for _, p := range c.present() {
		if _, ok := c.book.Find(kind, p.key, c.now()); ok {
			under = append(under, p)
		}
	}
	who, rest, err := choose(use.args, under)
	if errors.Is(err, errNobody) || len(rest) > 0 {
		return "", fmt.Errorf(`no %s matches %q; see "bans"`, kind, strings.Join(use.args, " "))
	}
	// Without this, a moderator could lift their own ban.
	if err = cmp.Or(err, c.mayPunish(use, who)); err != nil {
		return "", err
	}
	return fmt.Sprintf("lifted the %s of %s", kind, who), hidePath(use, c.book.Lift(kind, who.key, c.now()))
}

func (c *Console) bans(use *call) (string, error) {
	var rows []string
	found := []bans.Sanction{}
	for _, s := range c.book.InForce(c.now()) {
		var subject []string
		if s.HasKey() {
			subject = append(subject, s.Key.String())
		}
		if s.Address.IsValid() && use.role == wire.RoleAdmin {
			subject = append(subject, s.Address.String())
		} else if s.Address.IsValid() {
			subject, s.Address = append(subject, "an address"), netip.Prefix{}
		}
		row := fmt.Sprintf("%s\t%s\t%s\t%s", s.Kind, strings.Join(subject, " and "), s.Name, s.Terms())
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
