package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/bot/nav"
	"hypersomnia/game/internal/sim/rules"
)

// fight is the state of footwork under fire.
type fight struct {
	side       int32 // which way round the target the bot circles
	step       fixed.Angle
	planted    bool // standing still, for a steady shot
	stances    int  // in a row
	turnAt     rules.Tick
	cover      fixed.Vec
	coverUntil rules.Tick
	nextCover  rules.Tick
	dugIn      rules.Tick // spent at sandbags, since it last tired of them
	sallyUntil rules.Tick
	alarmAt    rules.Tick // when a danger that is in view will have been noticed, or 0
}

// manoeuvre moves as a fight demands, and reports false if there is none.
func (b *Bot) manoeuvre() bool {
	f, c := &b.fight, b.foe()
	if c != nil && b.now >= f.nextCover && b.vulnerable() {
		b.seekCover(c.pos)
	}
	switch {
	case b.now < f.coverUntil && b.pos.Within(f.cover, metre*7/10):
		if b.stand(); c != nil && c.visible && b.me.ReloadedAt == 0 {
			f.coverUntil = 0
		}
	case b.now < f.coverUntil:
		b.head(f.cover.Sub(b.pos).Angle())
	case c != nil && b.me.Gun().Weapon == rules.Knife:
		b.sprint = true
		b.head(b.guess(c).Sub(b.pos).Angle())
	case c != nil && b.now >= f.sallyUntil && b.entrench(c.pos):
		// Two who are both behind sandbags would trade shots for ever.
		if f.dugIn += keyPeriod; f.dugIn >= 8*rules.Second {
			f.dugIn, f.sallyUntil = 0, b.now+4*rules.Second
		}
	case c != nil:
		b.strafe(c)
	default:
		return false
	}
	return true
}

func (b *Bot) vulnerable() bool {
	return b.me.ReloadedAt != 0 || int32(b.me.Health) < b.w.Setup.Tuning.Person.Health*2/5 && b.now < b.senses.hurtAt+rules.Second
}

// seekCover looks for the nearest place, a short run away, that covers it from a threat.
func (b *Bot) seekCover(threat fixed.Vec) {
	f := &b.fight
	if f.nextCover = b.now + 2*rules.Second; !b.dice.chance(b.wits) {
		return
	}
	back := b.pos.Sub(threat).Angle()
	for far := 2 * metre; far <= 8*metre; far += 2 * metre {
		for _, turn := range [...]int32{-90, 90, -45, 45, 0, -125, 125} {
			at := b.pos.Add(fixed.Polar(back+fixed.Angle(degrees(turn)), far))
			if b.atlas.grid.Room(at) >= nav.Tight && b.covers(at, threat) &&
				b.atlas.grid.Straight(b.pos, at, nav.Tight) && b.shortCut(at) {
				f.cover, f.coverUntil = at, b.now+b.dice.ticks(80, 130)
				return
			}
		}
	}
}

// strafe circles the target, closing or opening to the distance that suits the gun.
func (b *Bot) strafe(c *contact) {
	f := &b.fight
	if b.now >= f.turnAt || !f.planted && b.move != 0 && b.vel.Within(fixed.Vec{}, metre/2) {
		if f.side = -f.side; f.side == 0 || b.dice.chance(30) {
			f.side = b.dice.side()
		}
		turn := degrees(90)
		switch far, best := distance(b.pos, c.pos), min(b.gun().Range/4, 15*metre); {
		case far > b.gun().Range:
			turn = degrees(20)
		case far > best*5/4:
			turn = degrees(45)
		case far < best/2:
			turn = degrees(130)
		}
		f.step = c.pos.Sub(b.pos).Angle() + fixed.Angle(f.side*turn)
		f.turnAt = b.now + b.dice.ticks(b.pace/2, 3*b.pace/2)
		shaky := b.gun().MoveSpread > 2*fixed.Degrees(1) && b.me.ReadyAt < b.w.Tick()+b.pace/2
		f.planted = turn > degrees(20) && f.stances < 3 && b.w.Match().Phase != rules.Results && (b.dice.chance((100-b.wits)/2) || shaky)
		if f.stances++; !f.planted {
			f.stances = 0
		}
		if !f.planted && b.now < b.senses.hurtAt+rules.Second/2 && b.dice.chance(b.wits/4) {
			b.tap(rules.Dash)
		}
	}
	if f.planted {
		b.stand()
	} else {
		b.head(f.step)
	}
}

// danger returns the way to run from a grenade or a truck, once the bot has noticed it.
func (b *Bot) danger() (away fixed.Vec, found bool) {
	f := &b.fight
	if away, found = b.grenadeDanger(); !found {
		away, found = b.truckDanger()
	}
	switch {
	case !found:
		f.alarmAt = 0
	case f.alarmAt == 0:
		f.alarmAt = b.now + b.reaction + b.dice.ticks(0, rules.Tick(100-b.wits))
	case b.now >= f.alarmAt+keyPeriod && b.dice.chance(b.wits/4):
		b.tap(rules.Dash)
	}
	return away, b.fleeing()
}

func (b *Bot) fleeing() bool { return b.fight.alarmAt != 0 && b.now >= b.fight.alarmAt }

func (b *Bot) grenadeDanger() (fixed.Vec, bool) {
	for slot := range b.w.Grenades.Slots() {
		_, g := b.w.Grenades.At(slot)
		if g == nil || g.Thrower != b.id && b.friend(g.Thrower) && b.w.Setup.Tuning.Match.FriendlyFire == 0 || b.w.GrenadeWeapon(g) != rules.Blast {
			continue
		}
		if body := b.w.Bodies.Get(g.Body); body != nil {
			lands := ahead(body.Pos, body.Vel, rules.Second/2)
			if lands.Within(b.pos, b.w.Setup.Tuning.Grenade.Blast.Radius) && b.sees(body.Pos) {
				return b.pos.Sub(lands), true
			}
		}
	}
	return fixed.Vec{}, false
}

func (b *Bot) truckDanger() (fixed.Vec, bool) {
	for i := range b.w.Trucks() {
		body := b.w.TruckBody(rules.TruckID(i))
		if !rules.OnScreen(b.pos, body.Pos) || body.Vel.Within(fixed.Vec{}, 4*metre) {
			continue
		}
		course := body.Vel.Angle()
		at := b.pos.Sub(body.Pos).Rotate(-course)
		if at.X > 0 && at.X < body.Vel.Len()*3/2 && at.Y.Abs() < 2*b.w.Setup.Vehicle(rules.TruckID(i)).HalfWidth && b.sees(body.Pos) {
			return fixed.Vec{Y: at.Y | 1}.WithLen(metre).Rotate(course), true
		}
	}
	return fixed.Vec{}, false
}
