package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Every player's map marks the core and their own team, so these read both freely.

// bearCore takes the core to the extraction point, if it is in the bot's hands or on its truck.
func (b *Bot) bearCore() bool {
	core, goal := b.w.Core(), &b.w.Setup.Extraction
	if core.Dragger != b.id && (b.status != rules.Riding || core.Truck != b.me.Truck) {
		return false
	}
	b.set(haul, goal.Pos, max(goal.Size.X/6, metre), 0)
	return true
}

func (b *Bot) attack() {
	core := b.w.Core()
	at, _ := b.w.CorePlace()
	switch {
	case core.Truck != rules.NoTruck && b.status == rules.Walking && b.w.Trucks()[core.Truck].Aboard() == 0:
		b.set(board, at, 0, int(core.Truck))
	case core.Truck != rules.NoTruck:
		b.set(seize, at, 12*metre, 0)
	case at.Within(b.w.Setup.Core.Pos, 5*metre) && b.goRound(at):
	case b.status == rules.Riding && !b.vehicle().Hauls:
		b.post(at, 10*metre, 20*metre)
	case b.status == rules.Riding:
		b.set(seize, at, rules.WinchReach-metre, 0)
	case core.Dragger != rules.Nobody && at.Within(b.pos, 25*metre):
		b.post(at, 3*metre, 9*metre)
	default:
		b.set(seize, at, rules.DragReach*3/4, 0)
	}
}

// goRound takes some attackers to a goal by a side way.
func (b *Bot) goRound(goal fixed.Vec) bool {
	e, way := &b.errand, goal.Sub(b.pos)
	if way.Len() < 50*metre || e.purpose == flank && b.pos.Within(e.place, 16*metre) {
		b.flanks = false
	}
	if b.flanks && e.purpose != flank {
		aside := way.MulDiv(1, 3).Limit(70*metre).Rotate(fixed.QuarterTurn).MulDiv(int64(b.dice.side()), 1)
		b.set(flank, b.placeNear(b.pos.Add(way.MulDiv(3, 5)).Add(aside), 0, 14*metre), 8*metre, 0)
		b.flanks = b.atlas.grid.Easy(e.place)
	}
	return b.flanks
}

// guardsCore reports whether the bot defends a core that lies near its home. One such bot mans each turret there.
func (b *Bot) guardsCore() bool {
	core, ok := b.w.CorePlace()
	return ok && b.me.Team == arena.Metropolis && core.Within(b.w.Setup.Core.Pos, 20*metre) && core.Within(b.pos, 30*metre)
}

// defend keeps a post while the core is at home, and otherwise cuts it off.
func (b *Bot) defend() {
	core, home := b.w.Core(), b.w.Setup.Core.Pos
	at, _ := b.w.CorePlace()
	switch {
	case core.Truck != rules.NoTruck && b.status == rules.Walking && b.w.Trucks()[core.Truck].Aboard() == 0:
		b.set(board, at, 0, int(core.Truck)) // capturing the truck drops the core
	case core.Truck != rules.NoTruck || core.Dragger != rules.Nobody || core.Winched > 0:
		b.set(seize, at, 6*metre, 0)
	case !at.Within(home, 10*metre):
		b.post(at, 2*metre, 12*metre)
	case b.pos.Within(home, 30*metre) && b.chase(16*metre):
	case b.id/2%2 == 0:
		b.watchOver(home, 4*metre, 14*metre, b.atlas.bases[arena.Resistance])
	default: // half of the team meets the attack on its way
		way := b.atlas.bases[arena.Resistance].Sub(home)
		b.watchOver(home.Add(way.MulDiv(2, 5).Limit(60*metre)), 0, 20*metre, b.atlas.bases[arena.Resistance])
	}
}
