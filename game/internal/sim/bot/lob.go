package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// lob is a grenade that the bot is lining up.
type lob struct {
	kind  rules.Weapon
	at    fixed.Vec
	until rules.Tick // when it gives up
	next  rules.Tick // when it next thinks of throwing one
	reach uint8
}

func (b *Bot) lobbing() bool { return b.now < b.lob.until }

// firstGrenade returns the kind that the Throw button throws while a gun is in hand.
func (b *Bot) firstGrenade() rules.Weapon {
	items := b.w.Inventory(b.id)
	for _, item := range items[rules.FragSlot:] {
		if item.Loaded > 0 {
			return item.Weapon
		}
	}
	return rules.NoWeapon
}

// mindGrenades thinks of a throw, and lets go once the grenade is at hand and the aim is right.
func (b *Bot) mindGrenades() {
	l := &b.lob
	if !b.lobbing() {
		if b.now >= l.next && b.firstGrenade() != rules.NoWeapon {
			b.considerGrenades()
		}
		return
	}
	way, held := l.at.Sub(b.pos), b.me.Gun().Weapon
	l.reach = rules.ReachOf(way.Len())
	ready := held == l.kind || l.kind == b.firstGrenade() && !held.IsGrenade()
	switch {
	case b.now > b.senses.hurtAt+keyPeriod || l.kind == rules.Smoke && l.kind == b.firstGrenade():
	case b.foe() != nil:
		l.until = 0
		return
	}
	if ready && abs(b.hand.angle.To(way.Angle())) < degrees(7) && b.now >= b.tappedAt+tapGap {
		if l.until, l.next = 0, b.now+3*rules.Second; b.reaches(l.at) {
			b.tap(rules.Throw)
		}
	}
}

// considerGrenades has a fragmentation grenade for a truck or for someone behind cover, a flash for
// someone round a corner, and smoke for an objective or for someone whom the bot can't stand up to.
func (b *Bot) considerGrenades() {
	c := b.foe()
	if c == nil {
		if at, wanted := b.screenWanted(); wanted && b.offer(rules.Smoke, at, 0, 100) {
			return
		}
		c = b.suspect()
	}
	if c == nil || b.now > c.at+2*rules.Second {
		return
	}
	t, at, keen := &b.w.Setup.Tuning.Grenade, ahead(c.pos, c.vel, rules.Second/2), b.wits/6
	if c.riding || !c.visible {
		keen = b.wits
	}
	outgunned := c.visible && (b.vulnerable() || !c.pos.Within(b.pos, b.gun().Range))
	switch {
	case b.offer(rules.Blast, at, t.Blast.Radius*4/3, keen):
	case !c.visible && b.offer(rules.Flash, at, t.FlashRadius*3/4, keen):
	case outgunned:
		b.offer(rules.Smoke, b.pos.Add(at.Sub(b.pos).MulDiv(2, 3)), t.SmokeRadius, b.wits)
	}
}

// offer reports whether the bot has a grenade that would reach a place beyond some distance. By a chance in a hundred it then lines it up.
func (b *Bot) offer(kind rules.Weapon, at fixed.Vec, least fixed.Metres, keen int32) bool {
	if b.w.Inventory(b.id)[kind.Slot()].Loaded == 0 || at.Within(b.pos, least) || !b.reaches(at) ||
		b.me.Gun().Weapon == rules.Turret && kind != b.firstGrenade() {
		return false
	}
	if b.lob.next = b.now + 2*rules.Second; b.dice.chance(keen) {
		b.lob.kind, b.lob.at, b.lob.until = kind, at, b.now+3*rules.Second/2
		b.hand.hurry(b.now)
	}
	return true
}

// reaches reports whether a throw would end near a place, with no wall to throw it back.
func (b *Bot) reaches(at fixed.Vec) bool {
	way := at.Sub(b.pos)
	carry := b.w.ThrowDistance(rules.ReachOf(way.Len()))
	return (way.Len()-carry).Abs() < 4*metre && b.w.Bodies.Clear(b.pos, b.pos.Add(way.WithLen(carry*3/4)), anyWalls)
}
