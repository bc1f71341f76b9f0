package recording

import (
	"errors"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/rules"
)

// hasExtras reports whether a match's turns and steps are stored with what ruleset 2 adds to an input.
func hasExtras(tuning []byte) bool { return rules.RulesetOf(tuning).Has(rules.Arsenal) }

// extraBatch gathers the changes to those parts of the inputs, for one chunk.
type extraBatch struct {
	held    [rules.MaxPlayers]stored.Extra
	changes []stored.Extra
}

func (b *extraBatch) add(tick int, id rules.PlayerID, in rules.Input) {
	in = rules.Ruleset(rules.Arsenal).Accept(in)
	extra := stored.Extra{Steady: in.Buttons&rules.Steady != 0, Order: byte(in.Order), Reach: in.Reach}
	if extra != b.held[id] {
		b.held[id] = extra
		extra.Tick, extra.Player = byte(tick), byte(id)
		b.changes = append(b.changes, extra)
	}
}

// applyExtras completes the inputs of a chunk of so many ticks.
func applyExtras(extras []stored.Extra, ticks int, input func(tick int, id rules.PlayerID) *rules.Input) error {
	var latest byte
	for _, extra := range extras {
		id := rules.PlayerID(extra.Player)
		if extra.Tick < latest || int(extra.Tick) >= ticks {
			return errors.New("an input's extra part is out of place")
		}
		latest = extra.Tick
		for tick := int(extra.Tick); tick < ticks; tick++ {
			in := input(tick, id)
			in.Buttons, in.Order, in.Reach = in.Buttons&^rules.Steady, rules.Order(extra.Order), extra.Reach
			if extra.Steady {
				in.Buttons |= rules.Steady
			}
		}
	}
	return nil
}
