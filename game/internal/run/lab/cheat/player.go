package cheat

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

// The strengths of the subtle cheats.
const (
	// The aimbot wakes only once its user has picked a target and is within
	// assistDegrees of it. Each tick it takes out assistPercent of the error,
	// towards a point that wanders over the body.
	assistDegrees, assistPercent = 12, 20
	// The triggerbot waits 67 to 133 ms, to pass for a quick finger.
	leastDelay, mostDelay = 4, 8
	// The wallhack shows only those who are about to come into view.
	foresight = 5 * rules.Second / 4
)

// radar is how far the wallhack looks, which is well beyond the screen.
const radar = 45 * fixed.Metre

// Player is a bot with a cheat between it and its controls.
type Player struct {
	cheat  Cheat
	bot    *bot.Bot
	id     rules.PlayerID
	random fixed.Rand

	now                rules.Tick
	wander             fixed.Metres // of the subtle aimbot's point, across the body
	pressAt, releaseAt rules.Tick
	outlinedUntil      [rules.MaxPlayers]rules.Tick
}

// Wrap gives the cheat to the bot that plays a slot.
func (c Cheat) Wrap(b *bot.Bot, id rules.PlayerID, seed uint64) *Player {
	return &Player{cheat: c, bot: b, id: id, random: fixed.Rand(^seed + uint64(id))}
}

// Input returns what is sent for the world's next step. Call it once a tick.
func (p *Player) Input(w *rules.World) rules.Input {
	p.now++
	if p.cheat.Kind == detect.Wallhack {
		p.bot.Show(p.outlined(w))
	}
	in := p.bot.Input(w)
	switch {
	case !w.Player(p.id).Alive():
	case p.cheat.Kind == detect.Aimbot && p.cheat.Subtle:
		in.Aim = p.assist(w, in.Aim)
	case p.cheat.Kind == detect.Aimbot:
		in.Aim = p.lock(w, in.Aim)
	case p.cheat.Kind == detect.Triggerbot:
		if in.Buttons &^= rules.Fire; p.trigger(w, in.Aim) {
			in.Buttons |= rules.Fire
		}
	}
	return in
}

// offset returns the way to an enemy who is in view, or with lead, to where a bullet would meet them.
func (p *Player) offset(w *rules.World, enemy rules.PlayerID, lead bool) (fixed.Vec, bool) {
	me, other := w.Player(p.id), w.Player(enemy)
	if !other.Alive() || !w.Hostile(p.id, enemy) {
		return fixed.Vec{}, false
	}
	eye, _ := w.Place(p.id)
	pos, vel := w.Place(enemy)
	way := pos.Sub(eye)
	if lead {
		way = way.Add(vel.MulDiv(int64(way.Len()), int64(w.Setup.Tuning.Guns[me.Gun().Weapon].Speed)))
	}
	return way, w.CanSee(p.id, pos)
}

// nearest returns the offset of the enemy in view who is nearest to the aim.
func (p *Player) nearest(w *rules.World, aim rules.Aim, lead bool) (best fixed.Vec, found bool) {
	least := int32(fixed.HalfTurn) + 1
	for i := range w.Players() {
		if way, ok := p.offset(w, rules.PlayerID(i), lead); ok {
			if turn := aim.Angle().To(way.Angle()); max(turn, -turn) < least {
				best, found, least = way, true, max(turn, -turn)
			}
		}
	}
	return best, found
}

func (p *Player) lock(w *rules.World, aim rules.Aim) rules.Aim {
	if way, ok := p.nearest(w, aim, true); ok {
		aim = rules.AimAt(way.Angle())
		p.bot.Jog(aim)
	}
	return aim
}

func (p *Player) assist(w *rules.World, aim rules.Aim) rules.Aim {
	way, ok := p.offset(w, p.bot.Target(), true)
	if !ok {
		return aim
	}
	const drift, edge = int32(fixed.Metre / 20), rules.PersonRadius * 3 / 4
	p.wander = min(max(p.wander+fixed.Metres(p.random.Between(-drift, drift)), -edge), edge)
	turn := aim.Angle().To(way.Add(way.Rotate(fixed.QuarterTurn).WithLen(p.wander)).Angle())
	if max(turn, -turn) < int32(fixed.Degrees(assistDegrees)) {
		aim = rules.AimAt(aim.Angle() + fixed.Angle(turn*assistPercent/100))
		p.bot.Jog(aim)
	}
	return aim
}

// trigger fires whenever the aim is on an enemy. The subtle one allows for the
// bullet's flight, waits a moment, and holds on for a human length of burst.
func (p *Player) trigger(w *rules.World, aim rules.Aim) bool {
	way, on := p.nearest(w, aim, p.cheat.Subtle)
	way = way.Rotate(-aim.Angle())
	on = on && way.X > 0 && way.Y.Abs() < rules.PersonRadius
	if !p.cheat.Subtle {
		return on
	}
	if on {
		if p.now >= p.releaseAt {
			p.pressAt = p.now + rules.Tick(p.random.Between(leastDelay, mostDelay))
		}
		p.releaseAt = max(p.releaseAt, max(p.now, p.pressAt)+rules.Tick(p.random.Between(6, 12)))
	}
	return p.now >= p.pressAt && p.now < p.releaseAt
}

// outlined returns the players to whom the wallhack draws its user's eye: those
// who are about to come into view. Failing any, the blatant user stares at the rest.
func (p *Player) outlined(w *rules.World) (players uint64) {
	var near uint64
	sees := func(eye, at fixed.Vec) bool { return rules.OnScreen(eye, at) && w.Sees(eye, at) }
	eye, pace := w.Place(p.id)
	for i, other := range w.Players() {
		pos, vel := w.Place(rules.PlayerID(i))
		if !other.Alive() || !w.Hostile(p.id, rules.PlayerID(i)) || !eye.Within(pos, radar) {
			continue
		}
		near |= 1 << i
		for soon := foresight / 5; soon <= foresight; soon += foresight / 5 {
			after := func(from, v fixed.Vec) fixed.Vec { return from.Add(v.MulDiv(int64(soon), int64(rules.Second))) }
			if sees(after(eye, pace), after(pos, vel)) || sees(after(eye, pace), pos) || sees(eye, after(pos, vel)) {
				p.outlinedUntil[i] = p.now + foresight/2
				break
			}
		}
		if p.now < p.outlinedUntil[i] {
			players |= 1 << i
		}
	}
	if players == 0 && !p.cheat.Subtle {
		return near
	}
	return players
}
