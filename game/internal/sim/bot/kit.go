package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// outfit orders a life's weapons. A bot often keeps its loadout, and otherwise any weapon is as likely as any other.
func (b *Bot) outfit() {
	switch {
	case !b.w.Has(rules.Arsenal):
	case b.w.Shopping():
		b.shop()
	case b.w.Setup.Mode.Info().Loadouts && (b.w.Kit(b.id).Loadout == rules.Loadout{} || b.dice.chance(50)):
		const anyPrice = 1 << 30
		b.orders.Push(rules.Get(b.pickGun(rules.Primary, 0, anyPrice)))
		b.orders.Push(rules.Get(b.pickGun(rules.Sidearm, 0, anyPrice)))
		b.orders.Push(rules.Get([...]rules.Weapon{rules.Blast, rules.Blast, rules.Smoke, rules.Flash}[b.dice.Between(0, 3)]))
	}
}

// pickGun returns one of a slot's guns that is for sale within a range of prices, or NoWeapon.
func (b *Bot) pickGun(slot uint8, least, most int32) (pick rules.Weapon) {
	var candidates int32
	for gun := range rules.WeaponCount {
		if price := b.w.Price(rules.Get(gun)); gun.Slot() == slot && price >= max(least, 1) && price <= most {
			if candidates++; b.dice.Between(1, candidates) == 1 {
				pick = gun
			}
		}
	}
	return pick
}

// shop buys a gun that leaves enough for armour, then armour, and grenades with the change.
// A bot that can't afford a gun saves for the next round, unless it has only the starting money.
func (b *Bot) shop() {
	t, money, items := &b.w.Setup.Tuning.Money, b.w.Kit(b.id).Money, b.w.Inventory(b.id)
	buy := func(o rules.Order) {
		if price := b.w.Price(o); price <= money && b.w.MayBuy(b.id, o) {
			money -= price
			b.orders.Push(o)
		}
	}
	if items[rules.Primary].Weapon == rules.NoWeapon {
		budget := money - t.Armour
		switch gun := b.pickGun(rules.Primary, min(budget/2, t.Loss), budget); {
		case gun != rules.NoWeapon:
			buy(rules.Get(gun))
		case money > t.Start:
			return
		case b.dice.chance(60):
			buy(rules.Get(b.pickGun(rules.Sidearm, 0, money)))
		}
	}
	if 2*int32(b.me.Armour) < b.w.Setup.Tuning.Person.Armour {
		buy(rules.BuyArmour)
	}
	if b.me.Team == arena.Metropolis && b.dice.chance(60) {
		buy(rules.BuyDefuser)
	}
	for _, grenade := range [...]rules.Weapon{rules.Smoke, rules.Blast, rules.Flash} {
		if items[grenade.Slot()].Loaded == 0 && b.dice.chance(60) {
			buy(rules.Get(grenade))
		}
	}
}

// draw takes a slot's contents in hand.
func (b *Bot) draw(slot uint8) {
	switch {
	case !b.w.Has(rules.Arsenal):
		b.tap(rules.Swap)
	case b.now >= b.gunner.drewAt+tapGap:
		b.gunner.drewAt = b.now
		b.orders.Push(rules.Draw(slot))
	}
}

func (b *Bot) usable(gun rules.Gun) bool {
	return gun.Weapon != rules.NoWeapon && (gun.Loaded > 0 || gun.Spare > 0 || b.w.Setup.Tuning.Guns[gun.Weapon].Spare == 0)
}

// suits reports whether a gun is of use at a distance. A rocket is too dangerous at arm's length.
func (b *Bot) suits(gun rules.Gun, far fixed.Metres) bool {
	t := &b.w.Setup.Tuning.Guns[gun.Weapon]
	return far < t.Range && far >= t.Blast.Radius*5/4
}

// bestSlot returns what the bot wants in hand.
func (b *Bot) bestSlot(target *contact) uint8 {
	items, held := b.w.Inventory(b.id), b.w.HandSlot(b.id)
	primary, sidearm := items[rules.Primary], items[rules.Sidearm]
	switch {
	case b.me.Gun().Weapon == rules.Turret:
		return held
	case b.lobbing() && b.lob.kind != b.firstGrenade():
		return b.lob.kind.Slot()
	case !b.usable(primary) && !b.usable(sidearm) && b.w.Has(rules.Arsenal):
		return rules.KnifeSlot
	case !b.usable(primary):
		return rules.Sidearm
	case !b.usable(sidearm) || held > rules.Sidearm:
		return rules.Primary
	case target == nil && b.now < b.gunner.releaseAt+rules.Second:
		return held
	case target == nil:
		return rules.Primary
	}
	switch far := distance(b.pos, target.pos); {
	case !b.suits(sidearm, far*5/4):
		return rules.Primary
	case !b.suits(primary, far), primary.Loaded == 0 && sidearm.Loaded > 0 && b.wits > 50 && far < 12*metre: // drawing is quicker than reloading
		return rules.Sidearm
	case primary.Loaded > 0 && (sidearm.Loaded == 0 || far > 7*metre && far < 11*metre):
		return rules.Primary
	}
	return held
}

// chooseDrop goes for a gun in sight, if the bot has none or, where guns cost money, a much cheaper one.
func (b *Bot) chooseDrop() bool {
	own, reach := b.w.Inventory(b.id)[rules.Primary], 14*metre
	var least int32
	if b.usable(own) {
		if !b.w.Shopping() || b.suspect() != nil {
			return false
		}
		least, reach = b.w.Price(rules.Get(own.Weapon))*3/2, reach/2
	}
	best := -1
	for slot := range b.w.Drops.Slots() {
		_, d := b.w.Drops.At(slot)
		if d == nil || d.Gun.Weapon.Slot() != rules.Primary || !b.usable(d.Gun) || b.w.Price(rules.Get(d.Gun.Weapon)) < least {
			continue
		}
		if b.errand.purpose == loot && b.errand.place == d.Pos {
			return true
		}
		if d.Pos.Within(b.pos, reach) && b.sees(d.Pos) {
			best, reach = slot, distance(b.pos, d.Pos)
		}
	}
	if best >= 0 {
		_, d := b.w.Drops.At(best)
		b.set(loot, d.Pos, metre*3/4, best)
	}
	return best >= 0
}

// steadies reports whether to look through the scope, or to creep up on somebody where a life is dear.
func (b *Bot) steadies() bool {
	if b.status != rules.Walking || b.fleeing() || b.errand.urgent() {
		return false
	}
	scoped := b.gun().Scope > fixed.One && b.me.ReloadedAt == 0
	if c := b.target(); c != nil {
		return scoped && !c.pos.Within(b.pos, 5*metre)
	}
	if scoped && b.errand.arrived {
		return true
	}
	c := b.suspect()
	return c != nil && (scoped && b.now < c.seenAt+rules.Second || b.preAims && b.w.Shopping() && c.pos.Within(b.pos, 10*metre))
}
