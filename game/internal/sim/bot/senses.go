package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// glancePeriod is the time between looks at anyone but the target.
	glancePeriod rules.Tick = 3
	// memory is how long the place of an enemy stays worth knowing.
	memory = 6 * rules.Second
	// blink is how long an enemy can be hidden and yet be no surprise on returning.
	blink rules.Tick = 20
	// stride is about the time between two footsteps. It is a multiple of glancePeriod.
	stride rules.Tick = 21
)

// glimpse is where someone was, and how they moved.
type glimpse struct {
	pos, vel fixed.Vec
	at       rules.Tick
}

// contact is what the bot believes of one enemy.
type contact struct {
	glimpse            // the last news, by eye or by ear
	seenAt  rules.Tick // the last time in sight
	answer  rules.Tick // when the bot will have reacted to the news
	visible bool
	// coveredAt is the last time that the enemy was shown through a wall.
	coveredAt rules.Tick
	riding    bool
	// A world holds no events, but these counters rise with each one that makes a sound.
	shots   uint32
	rustles uint8
}

type senses struct {
	contacts [rules.MaxPlayers]contact
	target   rules.PlayerID
	trail    [32]glimpse // of the target, by tick
	shown    uint64
	hurtAt   rules.Tick
	vigour   int16 // health and armour a tick ago
}

func (s *senses) forget() {
	for i := range s.contacts {
		c := &s.contacts[i]
		*c = contact{shots: c.shots, rustles: c.rustles}
	}
	s.target = rules.Nobody
}

func (b *Bot) sees(at fixed.Vec) bool {
	return b.w.CanSee(b.id, at)
}

// Show draws a set of players, one bit each, for the bot, wherever they are,
// until the next call. The bot follows them, and fires once they are in the open.
func (b *Bot) Show(players uint64) { b.senses.shown = players }

// Target returns the enemy whom the bot is fighting, or rules.Nobody.
func (b *Bot) Target() rules.PlayerID { return b.senses.target }

// perceive is the only reader of where enemies are.
func (b *Bot) perceive() {
	s := &b.senses
	vigour := b.me.Health + b.me.Armour
	if vigour < s.vigour {
		s.hurtAt = b.now
	}
	s.vigour = vigour
	if b.now%glancePeriod == 0 {
		for i := range b.w.Players() {
			b.observe(rules.PlayerID(i))
		}
		b.chooseTarget()
	} else if s.target != rules.Nobody {
		b.observe(s.target)
	}
	if c := b.target(); c != nil {
		s.trail[b.now%rules.Tick(len(s.trail))] = c.glimpse
	}
}

func (b *Bot) observe(id rules.PlayerID) {
	p, c := b.w.Player(id), &b.senses.contacts[id]
	if !b.w.Hostile(b.id, id) || !p.Alive() {
		// A death is in the kill feed, but takes a moment to sink in.
		if c.visible = false; b.now > c.seenAt+b.lag {
			c.at = 0
		}
		return
	}
	pos, vel := b.w.Place(id)
	earshot := c.listen(p)
	if b.now%stride < glancePeriod {
		earshot = max(earshot, b.w.StepEarshot(id))
	}
	if c.visible = b.sees(pos); !c.visible && b.senses.shown>>id&1 != 0 {
		c.visible, c.coveredAt = true, b.now
	}
	switch {
	case c.visible:
		if b.now > c.seenAt+blink {
			c.answer = b.now + b.reactionTo(c, pos)
		}
		c.glimpse, c.seenAt, c.riding = glimpse{pos, vel, b.now}, b.now, p.Status == rules.Riding
	case earshot > 0 && b.pos.Within(pos, earshot):
		b.hear(c, pos)
	}
}

// listen returns how far off a player's sounds since the last call could be heard.
func (c *contact) listen(p *rules.Player) (earshot fixed.Metres) {
	var rustles uint8
	for _, n := range p.Tally {
		rustles += n
	}
	if int8(rustles-c.rustles) > 0 {
		earshot = rules.Reloading.Earshot()
	}
	if p.Shots > c.shots && p.Input.Buttons&rules.Fire != 0 {
		earshot = (&rules.Event{Kind: rules.Shot, Weapon: p.Gun().Weapon}).Earshot()
		if !p.Gun().Weapon.IsGun() {
			earshot = rules.Slashed.Earshot()
		}
	}
	c.shots, c.rustles = p.Shots, rustles
	return earshot
}

// hear places a sound roughly: the further, the rougher.
func (b *Bot) hear(c *contact, pos fixed.Vec) {
	if b.now > c.at+memory {
		c.answer = b.now + b.reaction
	}
	c.glimpse = glimpse{pos: b.dice.around(pos, 0, distance(b.pos, pos)/5), at: b.now}
}

// reactionTo has a long tail, as people's has. It is shorter for someone who
// was expected, and longer for someone far from where the bot is looking.
func (b *Bot) reactionTo(c *contact, pos fixed.Vec) rules.Tick {
	delay := b.reaction + min(b.dice.ticks(0, b.reaction), b.dice.ticks(0, b.reaction))
	if b.now < c.at+rules.Second && c.pos.Within(pos, 4*metre) {
		delay -= delay / 5
	}
	if abs(b.hand.angle.To(pos.Sub(b.pos).Angle())) > degrees(60) {
		delay += delay / 4
	}
	return delay
}

// chooseTarget takes the nearest enemy in sight, but is slow to give up the one it has.
func (b *Bot) chooseTarget() {
	s := &b.senses
	best, nearest := rules.Nobody, fixed.Metres(1<<30)
	for i := range b.w.Players() {
		c, kept := &s.contacts[i], rules.PlayerID(i) == s.target
		if !kept && (!c.visible || b.now < c.answer) || b.now > c.seenAt+b.lag {
			continue
		}
		far := distance(b.pos, c.pos)
		if kept {
			far /= 2
		}
		if !b.exposed(c) {
			far += rules.ScreenWidth
		}
		if far < nearest {
			best, nearest = rules.PlayerID(i), far
		}
	}
	if best != s.target && best != rules.Nobody {
		for i := range s.trail {
			s.trail[i] = s.contacts[best].glimpse
		}
		b.hand.hurry(b.now)
	}
	s.target = best
}

func (b *Bot) target() *contact {
	if b.senses.target == rules.Nobody {
		return nil
	}
	return &b.senses.contacts[b.senses.target]
}

// exposed reports whether the bot has had time to see that nothing covers a contact.
func (b *Bot) exposed(c *contact) bool { return b.now >= c.coveredAt+b.lag/2 }

// foe returns the target, if it can be fought.
func (b *Bot) foe() *contact {
	if c := b.target(); c != nil && b.exposed(c) {
		return c
	}
	return nil
}

// suspect returns the unseen enemy who matters most, by nearness and freshness, or nil.
func (b *Bot) suspect() (best *contact) {
	least := fixed.Metres(1 << 30)
	for i := range b.w.Players() {
		c := &b.senses.contacts[i]
		if b.now > c.at+memory || b.now < c.answer {
			continue
		}
		if doubt := distance(b.pos, c.pos) + fixed.Metres(b.now-c.at)*metre/8; doubt < least {
			best, least = c, doubt
		}
	}
	return best
}

// guess returns where a contact probably is now.
func (b *Bot) guess(c *contact) fixed.Vec {
	return ahead(c.pos, c.vel, min(b.now-c.at, rules.Second/2))
}
