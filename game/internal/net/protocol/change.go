package protocol

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Diff returns the change that turns an earlier control into c. Both inputs must be InRange.
func Diff(before, c match.Control) wire.Change {
	if c == before {
		return wire.Change{}
	}
	const half = rules.AimSteps / 2
	change := wire.Change{Changed: true, Turn: int32((c.Input.Aim-before.Input.Aim+half)%rules.AimSteps) - half}
	lag := int32(c.Lag) - int32(before.Lag)
	moves, presses := c.Input.Move != before.Input.Move, c.Input.Buttons != before.Input.Buttons
	handles := c.Input.Order != before.Input.Order || c.Input.Reach != before.Input.Reach
	switch {
	case moves || presses || handles || c.Substituted != before.Substituted || lag < -1 || lag > 1:
		change.Rest, change.Substituted, change.Lag = wire.RestOther, c.Substituted, lag
		if moves {
			change.Moves, change.Move = true, uint8(c.Input.Move)
		}
		if presses {
			change.Presses, change.Buttons = true, uint8(c.Input.Buttons)
		}
		if handles {
			change.Handles, change.Order, change.Reach = true, uint8(c.Input.Order), c.Input.Reach
		}
	case lag == 1:
		change.Rest = wire.RestLagUp
	case lag == -1:
		change.Rest = wire.RestLagDown
	}
	return change
}

// Patch is the reverse of Diff.
func Patch(c match.Control, change *wire.Change) match.Control {
	c.Input.Aim = (c.Input.Aim + rules.Aim(change.Turn)) % rules.AimSteps
	switch change.Rest {
	case wire.RestLagUp:
		c.Lag++
	case wire.RestLagDown:
		c.Lag--
	case wire.RestOther:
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
