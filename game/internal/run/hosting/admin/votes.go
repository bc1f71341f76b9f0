package admin

import (
	"fmt"
	"strconv"
	"strings"

	"hypersomnia/game/internal/run/hosting/vote"
	"hypersomnia/netproto/secure"
)

// Votes is what the players' own commands act on. Each method checks that the key is in the match.
type Votes interface {
	CallKick(by, accused secure.Fingerprint) error
	// CallMap keeps the present mode if none is named.
	CallMap(by secure.Fingerprint, mapName, mode string) error
	Cast(by secure.Fingerprint, choice int) error
	Veto() error
}

func (c *Console) voteKick(use *call) (string, error) {
	who, err := chooseOnly(use.args, c.present())
	if err != nil {
		return "", err
	}
	return "", c.server.Votes().CallKick(use.by, who.key)
}

func (c *Console) voteMap(use *call) (string, error) {
	name, mode, err := chooseMap(use.args, c.server.Maps())
	if err != nil {
		return "", err
	}
	return "", c.server.Votes().CallMap(use.by, name, mode)
}

func (c *Console) vote(use *call) (string, error) {
	choice, ok := map[string]int{"yes": vote.Yes, "no": vote.No}[strings.ToLower(use.args[0])]
	if number, err := strconv.Atoi(use.args[0]); err == nil {
		choice = number - 1
	} else if !ok {
		return "", fmt.Errorf("%q is not yes, no or a number", use.args[0])
	}
	return "", c.server.Votes().Cast(use.by, choice)
}

func (c *Console) veto(*call) (string, error) { return "ended the vote", c.server.Votes().Veto() }
