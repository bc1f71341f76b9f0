package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// breakThrough breaks a pane that the bot is about to walk into. One who drags the core lets go of it first.
func (b *Bot) breakThrough() {
	if b.move == 0 || b.w.Bodies.Clear(b.pos, b.pos.Add(fixed.Polar(b.feet.heading, rules.SmashReach)), rules.LayerGlass) {
		return
	}
	if action, _ := b.w.UseOf(b.id); action == rules.BreakGlass || action == rules.LetGo {
		b.tap(rules.Use)
	} else if !b.w.Bodies.Free(b.pos, rules.SmashReach) {
		b.tap(rules.Dash)
	}
}

// shortCut reports whether a straight line meets no wall, and breaks no glass that the way goes round.
func (b *Bot) shortCut(to fixed.Vec) bool {
	return b.w.Setup.Scene.Clear(b.pos, to, anyWalls) && (len(b.w.Setup.Openings) == 0 || b.w.Bodies.Clear(b.pos, to, rules.LayerGlass))
}

// covers reports whether a place is safer from a threat: out of its sight, in a bush, or behind sandbags.
func (b *Bot) covers(at, threat fixed.Vec) bool {
	s := b.w.Setup
	return !s.InSight(threat, at) || s.InBush(at) && !at.Within(threat, 2*rules.BushSight) || s.Sheltered(at, threat)
}

// entrench holds sandbags, or makes for some that are a few steps away. It reports false if there are none, or the threat is too far to fight from them.
func (b *Bot) entrench(threat fixed.Vec) bool {
	s := b.w.Setup
	if !b.pos.Within(threat, b.gun().Range*3/4) {
		return false
	}
	if s.Sheltered(b.pos, threat) {
		b.stand()
		return true
	}
	for far := metre; far <= 3*metre; far += metre {
		for turn := range fixed.Angle(8) {
			if at := b.pos.Add(fixed.Polar(turn*eighth, far)); s.Sheltered(at, threat) && s.Scene.Free(at, rules.PersonRadius) && b.shortCut(at) {
				b.head(turn * eighth)
				return true
			}
		}
	}
	return false
}
