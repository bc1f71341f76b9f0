package client

import (
	"slices"
	"strings"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Correction explains one rollback. Except for a desync, its Field needs Config.Explain.
type Correction = guess.Correction

// noteTurn is called before a turn is confirmed. If that is the first to contradict
// a guess, it leaves what was predicted for its tick in the scratch world.
func (w *worlds) noteTurn(turn *match.Turn, sent *match.Control, wrong *rules.Frame) {
	own := turn.Frame.Inputs[w.seat.me]
	if sent != nil {
		own = sent.Input
	}
	if w.inquiry.Turn(&turn.Frame, own); wrong == nil {
		return
	}
	w.correction = Correction{First: turn.Tick, Player: w.inquiry.Suspect()}
	if w.config.Explain {
		w.scratch.CopyFrom(w.confirmed.Cosmos)
		rules.Step(w.scratch, wrong)
	}
}

// describe picks one difference to report. It prefers a position, since that is what a player sees.
func describe(c *Correction, predicted, confirmed *rules.World) {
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
