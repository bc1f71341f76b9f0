package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

const (
	// drawTime is how long a gun takes to come up.
	drawTime Tick = 14
	// heldDelay is how much slower a gun that isn't automatic fires when the
	// trigger is held. So no early click is lost, and good timing still pays.
	heldDelay Tick = 8
)

// Spread returns how far to either side of the aim a player's next bullet may go.
func (w *World) Spread(id PlayerID) fixed.Angle {
	p, t := w.Player(id), &w.Setup.Tuning
	gun := &t.Guns[p.Gun().Weapon]
	_, vel := w.Place(id)
	moving := fixed.Fraction(int64(min(vel.Len(), t.Person.Walk*3/2)), int64(t.Person.Walk))
	return gun.Spread + p.Recoil + fixed.Angle(moving.Of(int32(gun.MoveSpread)))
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
	if other := p.Slot&1 ^ 1; pressed&Swap != 0 && p.Guns[other].Weapon != NoWeapon {
		w.draw(p, other)
		w.emitFor(id, Event{Kind: Swapped, Weapon: p.Gun().Weapon})
	}
	gun := p.Gun()
	t := &w.Setup.Tuning.Guns[gun.Weapon]
	p.Recoil -= min(p.Recoil, t.Recovery)
	w.reload(id, p, t)

	trigger := p.Input.Buttons&Fire != 0 && (t.Automatic != 0 || pressed&Fire != 0 || now >= p.ReadyAt+heldDelay)
	switch {
	case pressed&Throw != 0 && p.Grenades > 0 && !w.justThrew(id):
		w.throw(id, p)
	case !trigger || now < p.ReadyAt || p.ReloadedAt != 0:
	case gun.Loaded > 0:
		w.shoot(id, p, t)
	case pressed&Fire != 0:
		w.emitFor(id, Event{Kind: DryFired, Weapon: gun.Weapon})
	}
}

// draw brings up the gun in a slot. It cancels a reload, but not the wait after a shot.
func (w *World) draw(p *Player, slot uint8) {
	p.Slot, p.ReloadedAt, p.Recoil = slot, 0, 0
	p.ReadyAt = max(p.ReadyAt, w.Tick()+drawTime)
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
	case rounds > 0 && (gun.Loaded == 0 || w.pressed[id]&Reload != 0):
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
		From: pos, Left: now - 1, Expires: now + Tick(fixed.DivRound(int64(t.Range)*int64(Second), int64(t.Speed))),
		Serial: p.Shots, Shooter: id, Weapon: p.Gun().Weapon, Team: p.Team, Truck: NoTruck, Damage: int16(t.Damage),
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
		w.Bullets.Add(bullet)
	}
	p.Gun().Loaded--
	p.Recoil = min(p.Recoil+t.Recoil, t.MaxRecoil)
	p.ReadyAt, p.ProtectedTo = now+t.Interval, 0
	w.match.Edit(0).Stats.Shots++
	w.emitFor(id, Event{Kind: Shot, Serial: p.Shots, Weapon: bullet.Weapon, Angle: aim})
}

// justThrew reports whether one of a player's grenades has been in the air for less than the interval between throws.
func (w *World) justThrew(id PlayerID) bool {
	t := &w.Setup.Tuning.Grenade
	for slot := range w.Grenades.Slots() {
		if _, g := w.Grenades.At(slot); g != nil && g.Thrower == id && w.Tick()+t.Fuse < g.Explodes+t.Interval {
			return true
		}
	}
	return false
}

func (w *World) throw(id PlayerID, p *Player) {
	t, aim := &w.Setup.Tuning.Grenade, p.Input.Aim.Angle()
	pos, vel := w.Place(id)
	if p.Status == Riding {
		var ok bool
		if pos, ok = w.placeBeside(p.Truck, fixed.Polar(aim-w.TruckBody(p.Truck).Angle, truckHalfWidth), PersonRadius); !ok {
			return
		}
	}
	p.Shots++
	p.Grenades--
	p.ReadyAt, p.ReloadedAt, p.ProtectedTo = max(p.ReadyAt, w.Tick()+t.Interval), 0, 0
	body, _ := w.Bodies.Add(physics.Body{Pos: pos, Vel: fixed.Polar(aim, t.Speed).Add(vel.MulDiv(1, 2)), Spin: 1 << 17, Kind: GrenadeBody})
	if _, ok := w.Grenades.Add(Grenade{Body: body, Explodes: w.Tick() + t.Fuse, Serial: p.Shots, Thrower: id, Team: p.Team}); !ok {
		w.Bodies.Remove(body)
	}
	w.emitFor(id, Event{Kind: Thrown, Serial: p.Shots, Weapon: Blast, Angle: aim})
}
