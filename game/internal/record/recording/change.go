package recording

import (
	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// The network codes inputs much as this file does, but is free to change. This is not.

// storedInputs is the ruleset whose inputs a Change holds. extras.go has the rest.
const storedInputs rules.Ruleset = 1

// aimSteps is the stored steps of aim to a circle.
const aimSteps = 4096

// change returns how a control differs from the one before, and keeps it for the next.
func change(last *match.Control, c match.Control) stored.Change {
	before := *last
	c.Input = storedInputs.Accept(c.Input)
	*last = c
	if c == before {
		return stored.Change{}
	}
	const half = aimSteps / 2
	change := stored.Change{Changed: true, Turn: int32((c.Input.Aim-before.Input.Aim+half)%aimSteps) - half}
	lag := int32(c.Lag) - int32(before.Lag)
	moves, presses := c.Input.Move != before.Input.Move, c.Input.Buttons != before.Input.Buttons
	switch {
	case moves || presses || c.Substituted != before.Substituted || lag < -1 || lag > 1:
		change.Rest, change.Substituted, change.Lag = stored.RestOther, c.Substituted, lag
		if moves {
			change.Moves, change.Move = true, uint8(c.Input.Move)
		}
		if presses {
			change.Presses, change.Buttons = true, uint8(c.Input.Buttons)
		}
	case lag == 1:
		change.Rest = stored.RestLagUp
	case lag == -1:
		change.Rest = stored.RestLagDown
	}
	return change
}

// changed is the reverse of change.
func changed(c match.Control, change *stored.Change) match.Control {
	c.Input.Aim = (c.Input.Aim + rules.Aim(change.Turn)) % aimSteps
	switch change.Rest {
	case stored.RestLagUp:
		c.Lag++
	case stored.RestLagDown:
		c.Lag--
	case stored.RestOther:
		c.Lag, c.Substituted = c.Lag+uint8(change.Lag), change.Substituted
	}
	if change.Moves {
		c.Input.Move = rules.Move(change.Move)
	}
	if change.Presses {
		c.Input.Buttons = rules.Buttons(change.Buttons)
	}
	return c
}
