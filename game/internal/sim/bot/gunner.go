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
	drewAt             rules.Tick
}

func (b *Bot) gun() *rules.GunTuning { return &b.w.Setup.Tuning.Guns[b.me.Gun().Weapon] }

// pullsTrigger fires in bursts. Each is decided a moment before it starts, on
// what the bot believes, and runs its course even if the target has gone.
func (b *Bot) pullsTrigger() bool {
	g := &b.gunner
	if b.now >= g.readyAt && b.me.ReloadedAt == 0 && !b.lobbing() && (b.linedUp() || b.preFires()) {
		gun := b.gun()
		hold, pause := b.dice.ticks(4, 7), b.dice.ticks(1, 6)
		if gun.Automatic != 0 {
			hold, pause = b.dice.ticks(2*gun.Interval, (9-rules.Tick(b.wits/20))*gun.Interval), b.dice.ticks(3, 14)
		}
		g.pressAt = b.now + b.dice.ticks(0, b.stroke)
		g.releaseAt = g.pressAt + hold
		g.readyAt = max(g.releaseAt, g.pressAt+gun.Interval) + pause
	}
	return b.now >= g.pressAt && b.now < g.releaseAt && !b.me.Gun().Weapon.IsGrenade()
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
	if b.me.Gun().Weapon == rules.Knife {
		return b.foe().pos.Within(b.pos, 2*b.gun().Range)
	}
	return b.suits(*b.me.Gun(), far) && abs(aim.To(mark.Angle())) < width+2*b.tremor+int32(b.gun().Spread)/2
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
	b.mindGrenades()
	switch me, slot := b.me, b.bestSlot(b.foe()); {
	case slot != b.w.HandSlot(b.id):
		b.draw(slot)
	case b.target() == nil && me.ReloadedAt == 0 && b.now > b.gunner.releaseAt+2*rules.Second/3 &&
		int32(me.Gun().Loaded) < b.gun().Magazine*2/3 && (me.Gun().Spare > 0 || b.gun().Spare == 0):
		b.tap(rules.Reload)
	}
}
