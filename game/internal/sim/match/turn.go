package match

import "hypersomnia/game/internal/sim/rules"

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
	return rules.Latest.Accept(in)
}
