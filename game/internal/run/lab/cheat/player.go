package cheat

import (
	"math/rand/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// User is whoever plays with a cheat: a bot.Bot, or a hand.Pilot.
type User interface {
	Input(*rules.World) rules.Input
	Target() rules.PlayerID
	Show(players uint64)
	Jog(to rules.Aim)
}

// Player is a user with a cheat between them and their controls.
type Player struct {
	behaviour behaviour
	user      User
	id        rules.PlayerID
	random    *rand.Rand
	now       rules.Tick

	aimbot
	pressAt, releaseAt rules.Tick
	outlinedUntil      [rules.MaxPlayers]rules.Tick
}

// Wrap gives the cheat to the user who plays a slot.
func (c Cheat) Wrap(user User, id rules.PlayerID, seed uint64) *Player {
	return &Player{behaviour: c.behaviour(), user: user, id: id, random: rand.New(rand.NewPCG(^seed, uint64(id)))}
}

// Input returns what is sent for the world's next step. Call it once a tick.
func (p *Player) Input(w *rules.World) rules.Input {
	p.now++
	b := &p.behaviour
	if b.reveal != nil {
		p.user.Show(b.reveal(p, w))
	}
	in := p.user.Input(w)
	if !w.Player(p.id).Alive() || p.muzzle(w) == 0 {
		return in
	}
	if b.aim != nil {
		aim := b.aim(p, w, in)
		if aim != in.Aim && !b.silent {
			p.user.Jog(aim)
		}
		in.Aim = aim
	}
	if b.fire != nil {
		fires := b.fire(p, w, in)
		if in.Buttons &^= rules.Fire; fires {
			in.Buttons |= rules.Fire
		}
	}
	return in
}

func (p *Player) between(least, most rules.Tick) rules.Tick {
	return least + rules.Tick(p.random.Uint32N(uint32(most-least+1)))
}

// muzzle returns the speed of the user's bullets, which is 0 for what is no gun.
func (p *Player) muzzle(w *rules.World) fixed.Metres {
	return w.Setup.Tuning.Guns[w.Player(p.id).Gun().Weapon].Speed
}

// leadOf returns the way to where a bullet would meet somebody who is at pos now.
func (p *Player) leadOf(w *rules.World, pos, vel fixed.Vec) fixed.Vec {
	eye, _ := w.Place(p.id)
	way := pos.Sub(eye)
	return way.Add(vel.MulDiv(int64(way.Len()), int64(p.muzzle(w))))
}

func (p *Player) inView(w *rules.World, enemy rules.PlayerID) bool {
	pos, _ := w.Place(enemy)
	return w.Player(enemy).Alive() && w.Hostile(p.id, enemy) && w.CanSee(p.id, pos)
}

// nearest returns the way to the enemy in view who is nearest to the aim, if any is within
// reach of it. With lead, it is the way to where a bullet would meet them.
func (p *Player) nearest(w *rules.World, aim rules.Aim, reach fixed.Angle, lead bool) (best fixed.Vec, found bool) {
	least := int32(reach) + 1
	for i := range w.Players() {
		enemy := rules.PlayerID(i)
		if !w.Hostile(p.id, enemy) {
			continue
		}
		pos, vel := w.Place(enemy)
		if !lead {
			vel = fixed.Vec{}
		}
		way := p.leadOf(w, pos, vel)
		if turn := aim.Angle().To(way.Angle()); max(turn, -turn) < least && p.inView(w, enemy) {
			best, found, least = way, true, max(turn, -turn)
		}
	}
	return best, found
}

func ahead(pos, vel fixed.Vec, ticks rules.Tick) fixed.Vec {
	return pos.Add(vel.MulDiv(int64(ticks), int64(rules.Second)))
}
