package protocol

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
)

// MaxLag is the greatest lag that is told, in ticks.
const MaxLag = 255

// Turn is all that a server applied in one tick. Every client learns every
// turn exactly. An empty slot has a zero Control.
type Turn struct {
	Tick  rules.Tick
	Frame rules.Frame
	// Lag is, for each input, Tick less the confirmed tick on which its player's
	// screen rested. It is 0 for the server's bots.
	Lag [rules.MaxPlayers]uint8
	// Substituted marks the inputs that the server made up, having none in time.
	Substituted [rules.MaxPlayers]bool
	// Closes says that the turn is the last of its Segment, which the server then seals.
	Closes bool
}

// Control is one player's part of a turn.
type Control struct {
	Input       rules.Input
	Lag         uint8
	Substituted bool
}

// Control returns a player's part.
func (t *Turn) Control(id rules.PlayerID) Control {
	return Control{t.Frame.Inputs[id], t.Lag[id], t.Substituted[id]}
}

// SetControl replaces a player's part.
func (t *Turn) SetControl(id rules.PlayerID, c Control) {
	t.Frame.Inputs[id], t.Lag[id], t.Substituted[id] = c.Input, c.Lag, c.Substituted
}

// InRange returns the input with the same effect that a message can carry.
func InRange(in rules.Input) rules.Input {
	if in.Move >= rules.MoveCount {
		in.Move = 0
	}
	return rules.Input{Aim: in.Aim % rules.AimSteps, Move: in.Move, Buttons: in.Buttons & rules.AllButtons}
}

// Since returns the change that turns an earlier control into c. Both inputs must be InRange.
func (c Control) Since(before Control) wire.Change {
	if c == before {
		return wire.Change{}
	}
	const half = rules.AimSteps / 2
	change := wire.Change{Changed: true, Turn: int32((c.Input.Aim-before.Input.Aim+half)%rules.AimSteps) - half}
	lag := int32(c.Lag) - int32(before.Lag)
	moves, presses := c.Input.Move != before.Input.Move, c.Input.Buttons != before.Input.Buttons
	switch {
	case moves || presses || c.Substituted != before.Substituted || lag < -1 || lag > 1:
		change.Rest, change.Substituted, change.Lag = wire.RestOther, c.Substituted, lag
		if moves {
			change.Moves, change.Move = true, uint8(c.Input.Move)
		}
		if presses {
			change.Presses, change.Buttons = true, uint8(c.Input.Buttons)
		}
	case lag == 1:
		change.Rest = wire.RestLagUp
	case lag == -1:
		change.Rest = wire.RestLagDown
	}
	return change
}

// With is the reverse of Since.
func (c Control) With(change *wire.Change) Control {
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
	return c
}
