package rules

import (
	"hypersomnia/cosmos/fixed"
)

const (
	// drawTime is how long a gun takes to come up.
	drawTime Tick = 14
	// heldDelay is how much slower a gun that isn't automatic fires when the
	// trigger is held. So no early click is lost, and good timing still pays.
	heldDelay Tick = 8
	// burstInterval is the time between the rounds of a burst.
	burstInterval Tick = 4
)

// Spread returns how far to either side of the aim a player's next bullet may go.
func (w *World) Spread(id PlayerID) fixed.Angle {
	p, t := w.Player(id), &w.Setup.Tuning
	gun := &t.Guns[p.Gun().Weapon]
	_, vel := w.Place(id)
	moving := fixed.Fraction(int64(min(vel.Len(), t.Person.Walk*3/2)), int64(t.Person.Walk))
	spread := gun.Spread
	if w.Zoom(id) > fixed.One {
		spread = 0
	} else if p.Input.Buttons&Steady != 0 {
		spread -= spread / 4
	}
	return spread + p.Recoil + fixed.Angle(moving.Of(int32(gun.MoveSpread)))
}

func (w *World) handleGuns() {
	for i := range w.Players() {
		if w.players.Get(i).Alive() {
			w.handleGun(PlayerID(i))
		}
	}
}

func (w *World) handleGun(id PlayerID) {
	p, now, pressed := w.players.Edit(int(id)), w.Tick(), w.pressed[id]
	if pressed&Swap != 0 {
		other := uint8(Primary)
		if slot := w.HandSlot(id); slot == Primary || slot != Sidearm && w.Inventory(id)[Primary].Weapon == NoWeapon {
			other = Sidearm
		}
		w.switchTo(id, other)
	}
	gun := p.Gun()
	t := &w.Setup.Tuning.Guns[gun.Weapon]
	p.Recoil -= min(p.Recoil, t.Recovery)
	w.reload(id, p, t)

	trigger := p.Input.Buttons&Fire != 0 && (t.Automatic != 0 || pressed&Fire != 0 || now >= p.ReadyAt+heldDelay) || w.Kit(id).burst > 0
	lobbing := gun.Weapon.IsGrenade()
	switch {
	case w.rooted(id):
	case (pressed&Throw != 0 || lobbing && pressed&Fire != 0) && w.nextGrenade(id).Loaded > 0 && !w.justThrew(id):
		w.throw(id, p)
	case lobbing || !trigger || now < p.ReadyAt || p.ReloadedAt != 0:
	case gun.Weapon == Knife:
		w.slash(id, p, t)
	case gun.Loaded > 0:
		w.shoot(id, p, t)
	case pressed&Fire != 0:
		w.emitFor(id, Event{Kind: DryFired, Weapon: gun.Weapon})
	}
}

// reload finishes a reload that is due, or starts one if it is asked for or the gun is empty.
func (w *World) reload(id PlayerID, p *Player, t *GunTuning) {
	gun := p.Gun()
	rounds := t.Magazine - int32(gun.Loaded)
	if t.Spare > 0 {
		rounds = min(rounds, int32(gun.Spare))
	}
	switch {
	case p.ReloadedAt != 0:
		if w.Tick() >= p.ReloadedAt {
			p.ReloadedAt = 0
			gun.Loaded += uint8(rounds)
			gun.Spare -= min(gun.Spare, uint16(rounds))
		}
	case rounds > 0 && (gun.Loaded == 0 || w.pressed[id]&Reload != 0 && w.Kit(id).burst == 0):
		p.ReloadedAt = w.Tick() + t.Reload
		w.emitFor(id, Event{Kind: Reloading, Weapon: gun.Weapon})
	}
}

// shoot starts bullets at the shooter's centre, not at the muzzle, which may be poking through a wall.
func (w *World) shoot(id PlayerID, p *Player, t *GunTuning) {
	now, aim, spread := w.Tick(), p.Input.Aim.Angle(), int32(w.Spread(id))
	pos, _ := w.Place(id)
	p.Shots++
	bullet := Bullet{
		From: pos, Left: now - 1, Serial: p.Shots, Shooter: id, Weapon: p.Gun().Weapon, Team: p.Team, Truck: NoTruck, Damage: int16(t.Damage),
	}
	if p.Status == Riding {
		bullet.Truck = p.Truck
	} else {
		body := w.Bodies.Edit(p.Body)
		body.Vel = body.Vel.Sub(fixed.Polar(aim, t.Kick))
	}
	random := w.Setup.random(id, p.Shots)
	for pellet := range t.Pellets {
		// Each pellet gets its own slice of the cone, so a shotgun's pattern has no holes.
		slice := 2 * spread / t.Pellets
		offset := -spread + pellet*slice + (random.Between(0, slice)+random.Between(0, slice))/2
		speed := t.Speed - fixed.Metres(random.Between(0, min(t.Pellets-1, 1)*int32(t.Speed)/6))
		bullet.Pellet, bullet.Vel = uint8(pellet), fixed.Polar(aim+fixed.Angle(offset), speed)
		far := w.flight(pos, aim+fixed.Angle(offset), t.Range)
		if far == t.Range {
			speed = t.Speed // A slow pellet falls short.
		}
		bullet.Expires = now + Tick(fixed.DivRound(int64(far)*int64(Second), int64(speed)))
		w.Bullets.Add(bullet)
	}
	p.Gun().Loaded--
	p.Recoil = min(p.Recoil+t.Recoil, t.MaxRecoil)
	p.ReadyAt, p.ProtectedTo = now+t.Interval, 0
	if w.Has(Arsenal) {
		w.countShot(id, p, t)
	}
	w.match.Edit(0).Stats.Shots++
	w.emitFor(id, Event{Kind: Shot, Serial: p.Shots, Weapon: bullet.Weapon, Angle: aim})
}

// countShot puts a shot on the player's record, and starts or goes on with a burst.
func (w *World) countShot(id PlayerID, p *Player, t *GunTuning) {
	kit := w.kits.Edit(int(id))
	if w.Match().Phase == Playing {
		kit.Record.Fired += t.Pellets
	}
	if kit.burst == 0 {
		kit.burst = max(t.Burst, 1)
	}
	if kit.burst = min(kit.burst-1, p.Gun().Loaded); kit.burst > 0 {
		p.ReadyAt = w.Tick() + burstInterval
	}
}
