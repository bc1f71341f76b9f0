package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

const (
	tallWalls = arena.LayerTall
	anyWalls  = arena.LayerTall | arena.LayerLow
)

// gunner is the state of the trigger finger.
type gunner struct {
	pressAt, releaseAt rules.Tick // of the burst that is decided or under way
	readyAt            rules.Tick // for the next one
	lobUntil           rules.Tick // while the bot lines up a grenade
	nextLob            rules.Tick
	reach              uint8 // of the next throw
}

func (b *Bot) gun() *rules.GunTuning { return &b.w.Setup.Tuning.Guns[b.me.Gun().Weapon] }

// pullsTrigger fires in bursts. Each is decided a moment before it starts, on
// what the bot believes, and runs its course even if the target has gone.
func (b *Bot) pullsTrigger() bool {
	g := &b.gunner
	if b.now >= g.readyAt && b.me.ReloadedAt == 0 && (b.linedUp() || b.preFires()) {
		gun := b.gun()
		hold, pause := b.dice.ticks(4, 7), b.dice.ticks(1, 6)
		if gun.Automatic != 0 {
			hold, pause = b.dice.ticks(2*gun.Interval, (9-rules.Tick(b.wits/20))*gun.Interval), b.dice.ticks(3, 14)
		}
		g.pressAt = b.now + b.dice.ticks(0, b.stroke)
		g.releaseAt = g.pressAt + hold
		g.readyAt = max(g.releaseAt, g.pressAt+gun.Interval) + pause
	}
	return b.now >= g.pressAt && b.now < g.releaseAt
}

// linedUp reports whether the aim seems near enough to the target, or is about to be.
func (b *Bot) linedUp() bool {
	if c := b.foe(); c == nil || b.now < c.answer || b.w.Match().Phase == rules.Results {
		return false
	}
	mark, h := b.mark(0), &b.hand
	far := max(mark.Len(), metre)
	aim := h.angle
	if b.now+3 >= h.ends {
		aim += fixed.Angle(h.sweep - h.done)
	}
	const radian = 10430 // in fixed.Angle units
	width := int32(radian * 3 * rules.PersonRadius / 2 / far)
	return far < b.gun().Range && abs(aim.To(mark.Angle())) < width+2*b.tremor+int32(b.gun().Spread)/2
}

// preFires now and then sends a burst at the corner where someone has just been seen.
func (b *Bot) preFires() bool {
	if !b.preAims || b.now%(2*keyPeriod) != 0 || b.target() != nil || b.me.Gun().Loaded < 12 {
		return false
	}
	c := b.suspect()
	return c != nil && b.now < c.seenAt+3*rules.Second/2 && b.dice.chance(10) &&
		abs(b.hand.angle.To(b.guess(c).Sub(b.pos).Angle())) < degrees(15)
}

// tendGuns changes guns, reloads and throws.
func (b *Bot) tendGuns() {
	me, target := b.me, b.foe()
	switch {
	case b.bestSlot(target) != b.w.HandSlot(b.id):
		b.tap(rules.Swap)
	case b.w.Inventory(b.id)[rules.FragSlot].Loaded > 0 && b.lobs(target):
		b.tap(rules.Throw)
	case b.target() == nil && me.ReloadedAt == 0 && b.now > b.gunner.releaseAt+2*rules.Second/3 &&
		int32(me.Gun().Loaded) < b.gun().Magazine*2/3 && (me.Gun().Spare > 0 || b.gun().Spare == 0):
		b.tap(rules.Reload)
	}
}

func (b *Bot) bestSlot(target *contact) uint8 {
	primary := b.w.Inventory(b.id)[rules.Primary]
	switch {
	case primary.Weapon == rules.NoWeapon || primary.Loaded == 0 && primary.Spare == 0:
		return rules.Sidearm
	case target == nil && b.now < b.gunner.releaseAt+rules.Second:
		return b.w.HandSlot(b.id)
	case target == nil:
		return rules.Primary
	case b.preAims && primary.Loaded == 0 && target.pos.Within(b.pos, 9*metre), // drawing is quicker than reloading
		!target.pos.Within(b.pos, b.w.Setup.Tuning.Guns[primary.Weapon].Range):
		return rules.Sidearm
	case primary.Loaded > 0 && target.pos.Within(b.pos, 11*metre):
		return rules.Primary
	}
	return b.w.HandSlot(b.id)
}

// lobs reports whether a grenade thrown now would land by a truck, or by someone behind cover.
func (b *Bot) lobs(target *contact) bool {
	g, t, c := &b.gunner, &b.w.Setup.Tuning.Grenade, target
	if b.now < g.nextLob {
		return false
	}
	if c == nil {
		c = b.suspect()
	}
	if c == nil || b.now > c.at+2*rules.Second {
		return false
	}
	at := ahead(c.pos, c.vel, rules.Second/2)
	g.reach = rules.ReachOf(max(distance(at, b.pos), 2*t.Blast.Radius))
	carry := b.w.ThrowDistance(g.reach)
	if (distance(at, b.pos) - carry).Abs() > t.Blast.Radius*2/3 {
		return false
	}
	if b.now > g.lobUntil {
		keen := b.wits / 6
		if c.riding || !c.visible {
			keen = b.wits
		}
		if !b.dice.chance(keen) {
			g.nextLob = b.now + 2*rules.Second
			return false
		}
		g.lobUntil = b.now + rules.Second
	}
	throw := fixed.Polar(b.hand.angle, carry)
	if !b.pos.Add(throw).Within(at, t.Blast.Radius*2/3) ||
		!b.w.Setup.Scene.Clear(b.pos, b.pos.Add(throw.MulDiv(2, 3)), anyWalls) {
		return false
	}
	g.nextLob = b.now + 3*rules.Second
	return true
}
