package admin

import (
	"errors"
	"fmt"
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
}

func (p person) String() string {
	if p.name == "" {
		return p.key.String()
	}
	return fmt.Sprintf("%s (%s)", p.name, p.key)
}

// Met notes a player, so that leaving in time is no escape from a ban by name.
func (c *Console) Met(key secure.Fingerprint, name string) {
	c.recent = slices.DeleteFunc(c.recent, func(p person) bool { return p.key == key && p.name == name })
	if len(c.recent) == maxRecent {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, person{key: key, name: name})
}

func (c *Console) present() []person {
	var people []person
	for _, p := range c.server.Status().Players {
		if !p.Bot {
			people = append(people, person{p.Fingerprint, p.Name, strconv.Itoa(p.Slot)})
		}
	}
	return people
}

// anyone finds a player who is here, or was, or whose whole fingerprint is given.
func (c *Console) anyone(word string) (person, error) {
	who, err := choose(word, c.present())
	if errors.Is(err, errNobody) {
		who, err = choose(word, c.recent)
	}
	if key, parseErr := secure.ParseFingerprint(word); errors.Is(err, errNobody) && parseErr == nil {
		return person{key: key}, nil
	}
	return who, err
}

// choose never guesses: a word that could mean two people is an error, since a
// player may well take another's slot number or fingerprint as a name.
func choose(word string, among []person) (person, error) {
	var found []person
	for _, p := range among {
		byKey := len(word) >= minPrefix && strings.HasPrefix(p.key.String(), strings.ToLower(word))
		matches := word != "" && (byKey || word == p.slot || p.name != "" && sanitize.Alike(word, p.name))
		if matches && !slices.ContainsFunc(found, func(f person) bool { return f.key == p.key }) {
			found = append(found, p)
		}
	}
	switch len(found) {
	case 0:
		return person{}, fmt.Errorf(`%w as %q; see "status", and use "bots" for bots`, errNobody, word)
	case 1:
		return found[0], nil
	default:
		return person{}, fmt.Errorf("%q could be %s or %s: give the fingerprint", word, found[0], found[1])
	}
}
