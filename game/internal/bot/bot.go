package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/rules"
)

// Atlas is what bots know of a match's map. Make one for each Setup and share
// it, also across goroutines: sharing changes nobody's play.
type Atlas struct{ setup *rules.Setup }

// NewAtlas returns the atlas of a match. It does its work when first used.
func NewAtlas(s *rules.Setup) *Atlas { return &Atlas{setup: s} }

// Bot plays one player in one match.
type Bot struct {
	atlas  *Atlas
	id     rules.PlayerID
	skill  Skill
	random fixed.Rand
	input  rules.Input
}

// New returns a bot for a slot. Bots of one match can all have the same seed.
func New(atlas *Atlas, id rules.PlayerID, skill Skill, seed uint64) *Bot {
	return &Bot{atlas: atlas, id: id, skill: skill, random: fixed.Rand(seed ^ uint64(id)<<40)}
}

// Input returns what the bot holds during the world's next step. Call it once a tick.
func (b *Bot) Input(w *rules.World) rules.Input {
	me := w.Player(b.id)
	if b.random.Between(0, 40) == 0 {
		b.input.Move = rules.MoveOf(2*int(b.random.Between(-1, 1)), 2*int(b.random.Between(-1, 1)))
	}
	b.input.Buttons = 0
	pos, _ := w.Place(b.id)
	for i := range w.Players() {
		at, _ := w.Place(rules.PlayerID(i))
		if p := &w.Players()[i]; p.Alive() && p.Team != me.Team && at.Within(pos, 20*fixed.Metre) && w.Setup.InSight(pos, at) {
			b.input.Aim, b.input.Buttons = rules.AimAt(at.Sub(pos).Angle()), rules.Fire
		}
	}
	return b.input
}
