package client

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Correction explains one rollback.
type Correction struct {
	// Tick is the first that was predicted wrongly.
	Tick  rules.Tick
	Cause guess.Cause
	// Player is whose input or command it was, or rules.Nobody.
	Player rules.PlayerID
	// Entity and Field name one thing that differed at Tick, with both
	// values. Except for a desync, they need Config.Explain.
	Entity, Field        string
	Predicted, Confirmed string
	// Depth is how many ticks were simulated again.
	Depth int
	// Size is the furthest that the rollback moved a walker or a truck on the screen.
	Size fixed.Metres
	// moved is what went that far. It need not be the entity that differed first.
	moved guess.Entity
}

// String returns a line for a log.
func (c *Correction) String() string {
	text := fmt.Sprintf("tick %d: %s", c.Tick, c.Cause)
	if c.Player != rules.Nobody && c.Cause != guess.LateInput {
		text += fmt.Sprintf(" of player %d", c.Player)
	}
	if c.Field != "" {
		text += fmt.Sprintf(": %s %s predicted %s, confirmed %s", c.Entity, c.Field, c.Predicted, c.Confirmed)
	}
	if c.Size == 0 {
		return text + fmt.Sprintf(" (%d ticks, nobody moved)", c.Depth)
	}
	return text + fmt.Sprintf(" (%d ticks, %s moved %.2f m)", c.Depth, c.moved, float64(c.Size)/float64(fixed.Metre))
}

// findCause notes why a turn contradicts a guess. It is called before the turn is
// confirmed, and leaves what was predicted for that tick in the scratch world.
func (w *worlds) findCause(turn *match.Turn, guessed *rules.Frame) {
	me := w.seat.me
	w.correction = Correction{Tick: turn.Tick, Cause: guess.RemoteInput, Player: rules.Nobody}
	switch {
	case guessed.Inputs[me] != turn.Frame.Inputs[me]:
		w.correction.Cause, w.correction.Player = guess.LateInput, me
	case len(turn.Frame.Commands) > 0:
		w.correction.Cause, w.correction.Player = guess.Command, turn.Frame.Commands[0].Player
	default:
		w.correction.Player = mostSurprising(guessed, &turn.Frame)
	}
	if w.config.Explain {
		w.scratch.CopyFrom(w.confirmed.Cosmos)
		rules.Step(w.scratch, guessed)
	}
}

// mostSurprising prefers a player who moved or pressed something to one who only turned.
func mostSurprising(guess, truth *rules.Frame) rules.PlayerID {
	found := rules.Nobody
	for id, in := range truth.Inputs {
		guessed := guess.Inputs[id]
		if in.Move != guessed.Move || in.Buttons != guessed.Buttons || in.Order != guessed.Order {
			return rules.PlayerID(id)
		}
		if in != guessed && found == rules.Nobody {
			found = rules.PlayerID(id)
		}
	}
	return found
}

// describe picks one difference to report. It prefers a position, since that is what a player sees.
func (c *Correction) describe(predicted, confirmed *rules.World) {
	const examined = 96
	found := cosmos.Diff(predicted.Cosmos, confirmed.Cosmos, examined)
	if len(found) == 0 {
		return
	}
	rank := func(d cosmos.Difference) (rank int) {
		if !strings.Contains(d.Field, "Pos.") {
			rank += 2
		}
		if guess.EntityOf(d, confirmed) != (guess.Entity{Kind: "player", Number: int(c.Player)}) {
			rank++
		}
		return rank
	}
	d := slices.MinFunc(found, func(a, b cosmos.Difference) int { return rank(a) - rank(b) })
	c.Entity, c.Field = guess.EntityOf(d, confirmed).String(), d.Store+"."+d.Field
	c.Predicted, c.Confirmed = d.A, d.B
}

// places is where the players and trucks of a world are.
type places struct {
	tick    rules.Tick
	walking [rules.MaxPlayers]bool
	players [rules.MaxPlayers]fixed.Vec
	trucks  [rules.MaxTrucks]fixed.Vec
}

func (p *places) note(w *rules.World) {
	p.tick = w.Tick()
	for id := range rules.PlayerID(len(w.Players())) {
		p.walking[id] = w.Player(id).Status == rules.Walking
		p.players[id], _ = w.Place(id)
	}
	for id := range rules.TruckID(len(w.Trucks())) {
		p.trucks[id] = w.TruckBody(id).Pos
	}
}

// moved returns what is furthest from its noted place, in a world of the same tick, and how far.
func (p *places) moved(w *rules.World) (furthest guess.Entity, most fixed.Metres) {
	if w.Tick() != p.tick {
		return guess.Entity{}, 0
	}
	compare := func(e guess.Entity, was, is fixed.Vec) {
		if was != is && is.Sub(was).Len() > most {
			furthest, most = e, is.Sub(was).Len()
		}
	}
	for id := range rules.PlayerID(len(w.Players())) {
		if pos, _ := w.Place(id); p.walking[id] && w.Player(id).Status == rules.Walking {
			compare(guess.Entity{Kind: "player", Number: int(id)}, p.players[id], pos)
		}
	}
	for id := range rules.TruckID(len(w.Trucks())) {
		compare(guess.Entity{Kind: "truck", Number: int(id)}, p.trucks[id], w.TruckBody(id).Pos)
	}
	return furthest, most
}
