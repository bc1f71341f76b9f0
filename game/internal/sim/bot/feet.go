package bot

import (
	"slices"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/bot/nav"
	"hypersomnia/game/internal/sim/rules"
)

const eighth = fixed.QuarterTurn / 2

// feet is the state of walking: eight directions, as on a keyboard.
type feet struct {
	heading fixed.Angle
	// anchor is where the bot was when it last made headway.
	anchor     fixed.Vec
	anchoredAt rules.Tick
	// The bot gets unstuck by going some other way for a moment.
	detour      fixed.Angle
	detourUntil rules.Tick
}

// walk sets the movement keys. Danger comes first, then a fight, then the errand.
func (b *Bot) walk() {
	b.sprint = false
	if away, ok := b.danger(); ok {
		b.sprint = true
		b.head(away.Angle())
		return
	}
	switch f := &b.feet; {
	case b.working:
		b.stand()
	case b.now < f.detourUntil:
		b.head(f.detour)
	case !b.errand.urgent() && b.manoeuvre():
	case b.errand.arrived:
		b.stand()
	default:
		b.march()
	}
	b.breakThrough()
	b.watchHeadway()
}

func (b *Bot) stand() { b.move = 0 }

func (b *Bot) march() {
	g, to := gait{nav.Tight, nav.Ample}, b.errand.place
	if b.errand.purpose == haul {
		g.like = nav.Road
	}
	if !b.pos.Within(to, 3*metre) || !b.shortCut(to) {
		var ok bool
		if to, ok = b.follow(g, 9-5*int(g.like-nav.Ample)/2); !ok {
			to = b.errand.place
		}
	}
	b.head(to.Sub(b.pos).Angle())
	// Sprinting stops with enough left for a dash, and starts again when rested.
	t := &b.w.Setup.Tuning.Person
	enough := t.Stamina * 9 / 10
	if b.me.Input.Buttons&rules.Sprint != 0 {
		enough = t.DashCost
	}
	b.sprint = b.target() == nil && int32(b.me.Stamina) > enough && !b.pos.Within(b.errand.place, 5*metre)
}

// head presses the keys that come nearest to a direction without walking into
// something. It keeps those that are down while they will do.
func (b *Bot) head(want fixed.Angle) {
	f := &b.feet
	reach := fixed.Vec{X: 2 * metre, Y: 2 * metre}
	b.bodies = b.w.Bodies.Near(b.bodies[:0], b.pos.Sub(reach), b.pos.Add(reach))
	if b.move != 0 && abs(f.heading.To(want)) < degrees(36) && b.open(f.heading) {
		return
	}
	nearest := (want + eighth/2) / eighth * eighth
	side := eighth
	if lean := nearest.To(want); b.move != 0 && nearest.To(f.heading) < 0 || (b.move == 0 || nearest == f.heading) && lean < 0 {
		side = -side
	}
	if b.meetsSomebody(nearest) {
		side = eighth // both keep right, or each would mirror the other
	}
	f.heading = nearest // with nothing open, push
	for _, turn := range [...]fixed.Angle{0, side, -side, 2 * side, -(2 * side)} {
		if b.open(nearest + turn) {
			f.heading = nearest + turn
			break
		}
	}
	stick := fixed.Polar(f.heading, 4*rules.FullTilt)
	b.move = rules.MoveOf(int(stick.X), int(stick.Y))
}

// open reports whether a step in a direction is free of walls, cliffs and the bodies that head found.
func (b *Bot) open(direction fixed.Angle) bool {
	step := b.pos.Add(fixed.Polar(direction, metre*7/10))
	if !b.w.Setup.Scene.Free(step, rules.PersonRadius*3/4) || b.w.Setup.Map.Terrain.Sample(step).Cliff {
		return false
	}
	for _, id := range b.bodies {
		switch body := b.w.Bodies.Get(id); {
		case id == b.me.Body || body.Kind == rules.GrenadeBody:
		case rules.IsVehicle(body):
			if b.gapToTruck(body, step) < rules.PersonRadius*3/4 {
				return false
			}
		case body.Pos.Within(step, metre*4/5) && body.Vel.Rotate(-direction).X < 2*metre: // it won't have moved on
			return false
		}
	}
	return true
}

// meetsSomebody reports whether a step in a direction leads into another of the people that head found.
func (b *Bot) meetsSomebody(direction fixed.Angle) bool {
	step := b.pos.Add(fixed.Polar(direction, metre*7/10))
	return slices.ContainsFunc(b.bodies, func(id cosmos.ID) bool {
		body := b.w.Bodies.Get(id)
		return id != b.me.Body && (body.Kind == rules.MetropolisBody || body.Kind == rules.ResistanceBody) && body.Pos.Within(step, metre*4/5)
	})
}

func (b *Bot) watchHeadway() {
	f := &b.feet
	switch {
	case b.move == 0 || !b.pos.Within(f.anchor, 3*metre/2):
		f.anchor, f.anchoredAt = b.pos, b.now
	case b.now > f.anchoredAt+3*rules.Second/2:
		f.detour = f.heading + fixed.Angle(b.dice.side()*b.dice.Between(degrees(70), degrees(180)))
		f.detourUntil, f.anchoredAt = b.now+b.dice.ticks(18, 45), b.now
		b.route.valid, b.route.taste = false, 0
		b.route.snag, b.route.snagUntil = b.pos.Add(fixed.Polar(f.heading, metre/2)), b.now+10*rules.Second
	}
}
