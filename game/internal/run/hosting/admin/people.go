package admin

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/netproto/secure"
)

const (
	// maxRecent players who have left can still be named in a command.
	maxRecent = 512
	// minPrefix digits of a fingerprint stand for the whole.
	minPrefix = 6
)

var errNobody = errors.New("no such player")

type person struct {
	key  secure.Fingerprint
	name string
	slot string // empty if absent
	addr netip.Addr
}

func (p person) String() string {
	if p.name == "" {
		return p.key.String()
	}
	return fmt.Sprintf("%s (%s)", p.name, p.key)
}

// Met notes a player, so that leaving in time is no escape from a ban by name.
func (c *Console) Met(key secure.Fingerprint, name string, addr netip.Addr) {
	c.recent = slices.DeleteFunc(c.recent, func(p person) bool { return p.key == key && p.name == name })
	if len(c.recent) == maxRecent {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, person{key: key, name: name, addr: addr})
}

func (c *Console) present() []person {
	var people []person
	for _, p := range c.server.Status().Players {
		if !p.Bot {
			people = append(people, person{p.Fingerprint, p.Name, strconv.Itoa(p.Slot), p.Address.Addr()})
		}
	}
	return people
}

// anyone finds a player who is here, or was, or whose whole fingerprint is given.
func (c *Console) anyone(words []string) (who person, rest []string, err error) {
	who, rest, err = choose(words, c.present())
	if errors.Is(err, errNobody) {
		newestFirst := slices.Clone(c.recent)
		slices.Reverse(newestFirst)
		who, rest, err = choose(words, newestFirst)
	}
	key, parseErr := secure.ParseFingerprint(words[0])
	switch {
	case parseErr != nil || !errors.Is(err, errNobody):
		return who, rest, err
	case key == secure.Fingerprint{}:
		return who, nil, fmt.Errorf("%s is nobody's fingerprint", key)
	}
	return person{key: key}, words[1:], nil
}

// choose finds the player whom the first words name, and returns the other words. It never guesses: words that
// could mean two people are an error, since a player may well take another's slot number or first name as a name.
// A whole fingerprint means its key alone.
func choose(words []string, among []person) (who person, rest []string, err error) {
	key, keyErr := secure.ParseFingerprint(words[0])
	found := 0
	for _, p := range among {
		used := p.namedBy(words)
		switch {
		case used == 0 || keyErr == nil && p.key != key || found > 0 && p.key == who.key:
		case found > 0:
			return who, nil, fmt.Errorf("%q could be %s or %s: give the fingerprint", strings.Join(words[:max(found, used)], " "), who, p)
		default:
			who, found = p, used
		}
	}
	if found == 0 {
		return who, nil, fmt.Errorf(`%w as %q; see "status", and use "bots" for bots`, errNobody, words[0])
	}
	return who, words[found:], nil
}

// chooseOnly is choose for words that must all be a name.
func chooseOnly(words []string, among []person) (person, error) {
	who, rest, err := choose(words, among)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf(`%w as %q; see "status"`, errNobody, strings.Join(words, " "))
	}
	return who, err
}

// namedBy returns how many of the first words name a person, or 0. The console completes a space as an underscore.
func (p person) namedBy(words []string) int {
	first := words[0]
	if first == "" {
		return 0
	}
	if first == p.slot || len(first) >= minPrefix && strings.HasPrefix(p.key.String(), strings.ToLower(first)) {
		return 1
	}
	spaced := strings.NewReplacer("_", " ")
	for n := min(len(words), len(strings.Fields(p.name))); n > 0; n-- {
		if sanitize.Alike(spaced.Replace(strings.Join(words[:n], " ")), spaced.Replace(p.name)) {
			return n
		}
	}
	return 0
}
