package guess

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// Cause is why a prediction was wrong.
type Cause uint8

// The causes.
const (
	RemoteInput Cause = iota + 1 // somebody else did not go on holding what they held
	LateInput                    // the player's own input came too late, and the server made one up
	Command                      // somebody joined, left or changed sides
	Desync                       // the confirmed world itself was wrong
	Silence                      // nothing was confirmed for a while, so the guesses grew old
	Stall                        // the client itself stood still for a while

	CauseCount
)

// String returns the cause in a few words.
func (c Cause) String() string {
	return [CauseCount]string{"", "remote input", "own late input", "command", "desync", "silence", "stall"}[c]
}

// Jump is how far a rollback moved something on the screen, and why.
type Jump struct {
	Size  fixed.Metres
	Cause Cause
	Moved Entity
}

// Correction explains one rollback.
type Correction struct {
	// Tick is the last that was shown wrongly, so its prediction was the worst. First is where that began.
	Tick, First rules.Tick
	// Own is the jump of the player's body or vehicle, and Remote the largest of any other. Jump is the larger of the two.
	Jump
	Own, Remote Jump
	// Player is whose input or command it was, or rules.Nobody.
	Player rules.PlayerID
	// Silence is for how long nothing had been confirmed, if that was NotableSilence or more.
	Silence rules.Tick
	// Late counts the player's inputs that the server replaced with different ones.
	Late int
	// Depth is how many ticks were simulated again.
	Depth int
	// Entity and Field may name one thing that differed at First, with both values.
	Entity, Field        string
	Predicted, Confirmed string
}

// Why returns the cause with its particulars.
func (c *Correction) Why() string {
	text := c.Cause.String()
	switch {
	case c.Cause == Silence:
		return fmt.Sprintf("silence, nothing confirmed for %d ticks", c.Silence)
	case c.Cause == LateInput:
		text += fmt.Sprintf(", %d replaced", c.Late)
	case c.Player != rules.Nobody:
		text += fmt.Sprintf(" of player %d", c.Player)
	}
	if c.Silence > 0 {
		text += fmt.Sprintf(", after %d ticks of silence", c.Silence)
	}
	return text
}

// Shifted returns the correction with its ticks counted from another origin, such as a recording's.
func (c Correction) Shifted(by rules.Tick) Correction {
	c.Tick, c.First = c.Tick+by, c.First+by
	return c
}

// String returns a line for a log.
func (c *Correction) String() string {
	moved := "nobody moved"
	if c.Size > 0 {
		moved = fmt.Sprintf("%s moved %.2f m", c.Moved, c.Size.Float())
	}
	text := fmt.Sprintf("tick %d: %s: %s (%d ticks rolled back", c.Tick, c.Why(), moved, c.Depth)
	if c.Field != "" {
		text += fmt.Sprintf("; first wrong at tick %d: %s %s predicted %s, confirmed %s", c.First, c.Entity, c.Field, c.Predicted, c.Confirmed)
	}
	return text + ")"
}
