package cheat

import (
	"fmt"
	"strconv"
	"strings"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/sim/rules"
)

// Cheat is a kind of cheat at one of two strengths.
type Cheat struct {
	Kind   detect.Kind
	Subtle bool
}

const subtleSuffix = ":subtle"

// String returns KIND or KIND:subtle.
func (c Cheat) String() string {
	if c.Subtle {
		return c.Kind.String() + subtleSuffix
	}
	return c.Kind.String()
}

// Parse reads PLAYER=KIND or PLAYER=KIND:subtle.
func Parse(text string) (rules.PlayerID, Cheat, error) {
	number, name, _ := strings.Cut(text, "=")
	player, err := strconv.ParseUint(number, 10, 8)
	if err != nil || player >= rules.MaxPlayers {
		return 0, Cheat{}, fmt.Errorf("the cheat %q must start with a player's number, 0 to %d, as in 0=aimbot", text, rules.MaxPlayers-1)
	}
	name, subtle := strings.CutSuffix(name, subtleSuffix)
	for kind := range detect.KindCount {
		if kind.String() == name {
			return rules.PlayerID(player), Cheat{kind, subtle}, nil
		}
	}
	return 0, Cheat{}, fmt.Errorf("there is no cheat %q: choose %s, %s, %s or %s, with or without %s",
		name, detect.Aimbot, detect.Triggerbot, detect.Wallhack, detect.Speedhack, subtleSuffix)
}

// Overclock returns the share by which the client's input clock runs fast.
func (c Cheat) Overclock() float64 {
	switch {
	case c.Kind != detect.Speedhack:
		return 0
	case c.Subtle:
		return 0.03
	default:
		return 0.5
	}
}
