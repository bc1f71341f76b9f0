package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// hand moves the aim as a person moves a mouse: in separate strokes, each
// planned ahead and a little off, on top of a steady pursuit of what moves.
// Between strokes with nothing to follow it is still, and so costs no bandwidth.
type hand struct {
	angle       fixed.Angle
	sweep, done int32 // of the stroke, in fixed.Angle units
	began, ends rules.Tick
	restsUntil  rules.Tick
	pursuit     int32 // a tick
}

// hurry ends a rest, for something new has come up.
func (h *hand) hurry(now rules.Tick) { h.restsUntil = min(h.restsUntil, now) }

func (h *hand) idle(now rules.Tick) bool { return now >= h.ends && now >= h.restsUntil }

// move speeds up and slows down again along the stroke.
func (h *hand) move(now rules.Tick) {
	if now <= h.ends {
		t, whole := int64(now-h.began), int64(h.ends-h.began)
		done := int32(fixed.DivRound(int64(h.sweep)*t*t*(3*whole-2*t), whole*whole*whole))
		h.angle += fixed.Angle(done - h.done)
		h.done = done
	}
	h.angle += fixed.Angle(h.pursuit)
}

// Jog moves the bot's aim from outside, as if its mouse had been pushed.
func (b *Bot) Jog(to rules.Aim) { b.hand.angle = to.Angle() }

// strokeTo begins a movement. A longer one takes longer, and tends to overshoot.
func (b *Bot) strokeTo(goal fixed.Angle, rest rules.Tick) {
	const overshoot = 5 // per cent
	h := &b.hand
	sweep := h.angle.To(goal)
	duration := b.stroke + rules.Tick(fixed.Sqrt(int64(abs(sweep)/degrees(3))))
	h.sweep = sweep + sweep*(overshoot+b.dice.bell(b.scatter))/100 + b.dice.bell(b.tremor)
	h.done, h.began, h.ends, h.restsUntil = 0, b.now, b.now+duration, b.now+duration+rest
}

func (b *Bot) aim() {
	h := &b.hand
	h.move(b.now)
	switch {
	case !h.idle(b.now):
	case b.lobbing():
		h.pursuit = 0
		b.strokeTo(b.lob.at.Sub(b.pos).Angle(), keyPeriod)
	case b.target() != nil:
		const span = 8
		goal := b.mark(0).Angle()
		h.pursuit = goal.To(b.mark(span).Angle()) / span * (90 + b.dice.bell(b.scatter)) / 100
		b.strokeTo(goal, b.dice.ticks(1, b.stroke/2+1))
	default:
		h.pursuit = 0
		b.lookAbout()
	}
}

// mark returns the offset to where the bot believes that it should shoot, some
// ticks from now. It works from an old picture, so a dodge fools it for a moment.
func (b *Bot) mark(later rules.Tick) fixed.Vec {
	s := &b.senses
	old := s.trail[(b.now-b.lag)%rules.Tick(len(s.trail))]
	offset := ahead(old.pos, old.vel, b.now-old.at+later).Sub(ahead(b.pos, b.vel, later))
	speed := b.w.Setup.Tuning.Guns[b.me.Gun().Weapon].Speed
	if speed == 0 { // a knife or a grenade
		return offset
	}
	return offset.Add(old.vel.MulDiv(int64(offset.Len())*int64(b.lead), 100*int64(speed)))
}

// lookAbout points the gun where trouble is likeliest: at a noise, or along the way.
func (b *Bot) lookAbout() {
	at, rest, slack := b.outlook(), b.dice.ticks(15, 50), degrees(14)
	c := b.suspect()
	wary := c != nil && c.pos.Within(b.pos, 30*metre)
	if wary {
		at, rest, slack = b.guess(c), b.dice.ticks(6, 22), degrees(5)
	}
	goal := at.Sub(b.pos).Angle()
	if b.preAims {
		goal, slack = b.cornerNear(at), slack/2
		if wary { // holds the spot while walking past it
			const span = 12
			spot := fixed.Polar(goal, max(distance(b.pos, at), 4*metre))
			b.hand.pursuit = goal.To(ahead(spot, fixed.Vec{}.Sub(b.vel), span).Angle()) / span
		}
	}
	if abs(b.hand.angle.To(goal)) > slack {
		b.strokeTo(goal, rest)
	} else {
		b.hand.restsUntil = b.now + rest
	}
}

// outlook returns a place worth watching when nobody has been seen or heard.
func (b *Bot) outlook() fixed.Vec {
	const far = 14
	switch r := &b.route; {
	case b.status == rules.Riding:
		return b.dice.around(b.pos.Add(fixed.Polar(b.w.TruckBody(b.me.Truck).Angle, far*metre)), 0, 10*metre)
	case !b.errand.arrived && len(r.way) > r.next+far/3:
		return b.dice.around(r.way[min(r.next+far, len(r.way)-1)], 0, 3*metre)
	default:
		towards := b.atlas.bases[b.me.Team.Opponent()].Sub(b.pos).WithLen(far * metre)
		return b.dice.around(b.pos.Add(towards), 0, 12*metre)
	}
}

// cornerNear returns the direction of a place, or if that is hidden, of the
// nearest edge round which someone could come from there.
func (b *Bot) cornerNear(at fixed.Vec) fixed.Angle {
	line := at.Sub(b.pos).Limit(18 * metre)
	for turn := int32(0); turn <= degrees(48); turn += degrees(4) {
		for _, side := range [...]fixed.Angle{fixed.Angle(turn), fixed.Angle(-turn)} {
			if b.w.Setup.Scene.Clear(b.pos, b.pos.Add(line.Rotate(side)), tallWalls) {
				return line.Angle() + side
			}
		}
	}
	return line.Angle()
}
