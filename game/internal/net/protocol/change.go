package protocol

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Diff returns the change that turns one control into c. Both inputs must be InRange.
func Diff(before, c match.Control) wire.Change {
	if c == before {
		return wire.Change{}
	}
	change := wire.Change{Changed: true, Turn: turnBetween(before.Input.Aim, c.Input.Aim)}
	lag := int32(c.Lag) - int32(before.Lag)
	moves, presses := c.Input.Move != before.Input.Move, c.Input.Buttons != before.Input.Buttons
	handles := c.Input.Order != before.Input.Order || c.Input.Reach != before.Input.Reach
	switch {
	case moves || presses || handles || c.Substituted != before.Substituted || lag < -1 || lag > 1:
		change.What, change.Substituted, change.Lag = wire.WhatOther, c.Substituted, lag
		if moves {
			change.Moves, change.Move = true, uint8(c.Input.Move)
		}
		if presses {
			change.Presses, change.Buttons = true, uint8(c.Input.Buttons)
		}
		if handles {
			change.Handles, change.Order, change.Reach = true, uint8(c.Input.Order), c.Input.Reach
		}
	case lag != 0 && change.Turn != 0:
		change.What, change.LagsMore = wire.WhatAimAndLag, lag > 0
	case lag != 0:
		change.What, change.LagsMore = wire.WhatLag, lag > 0
	}
	return change
}

// Patch is the reverse of Diff.
func Patch(c match.Control, change *wire.Change) match.Control {
	c.Input.Aim = turned(c.Input.Aim, change.Turn)
	switch change.What {
	case wire.WhatLag, wire.WhatAimAndLag:
		if c.Lag--; change.LagsMore {
			c.Lag += 2
		}
	case wire.WhatOther:
		c.Lag, c.Substituted = c.Lag+uint8(change.Lag), change.Substituted
	}
	if change.Moves {
		c.Input.Move = rules.Move(change.Move)
	}
	if change.Presses {
		c.Input.Buttons = rules.Buttons(change.Buttons)
	}
	if change.Handles {
		c.Input.Order, c.Input.Reach = rules.Order(change.Order), change.Reach
	}
	return c
}

// turnBetween returns the shorter way round from one aim to another.
func turnBetween(from, to rules.Aim) int32 {
	const half = rules.AimSteps / 2
	return int32((to-from+half)%rules.AimSteps) - half
}

func turned(aim rules.Aim, by int32) rules.Aim { return (aim + rules.Aim(by)) % rules.AimSteps }
