package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

// MaxSmokes is the most clouds at once. A smoke grenade that finds no room is a dud.
const MaxSmokes = 32

// smoke is the state behind a Cloud.
type smoke struct {
	Pos   fixed.Vec
	Burst Tick
}

// ThrowDistance returns how far a grenade goes over open ground, for an Input.Reach.
func (w *World) ThrowDistance(reach uint8) fixed.Metres {
	t := &w.Setup.Tuning.Grenade
	furthest := fixed.Metres(fixed.DivRound(int64(t.Speed)*int64(t.Speed), 2*int64(max(t.Drag, fixed.Metre))))
	if reach == 0 || !w.Has(Arsenal) {
		return furthest
	}
	return min(fixed.Metres(reach)*reachStep, furthest)
}

// GrenadeWeapon returns a thrown grenade's kind. It is kept as the Owner of its body.
func (w *World) GrenadeWeapon(g *Grenade) Weapon {
	if body := w.Bodies.Get(g.Body); body != nil && w.Has(Arsenal) && Weapon(body.Owner).IsGrenade() {
		return Weapon(body.Owner)
	}
	return Blast
}

// nextGrenade returns the grenades in a player's hand, or else the first that they carry.
func (w *World) nextGrenade(id PlayerID) Gun {
	if hand := w.Player(id).Gun(); hand.Weapon.IsGrenade() {
		return *hand
	}
	items := w.Inventory(id)
	for _, item := range items[FragSlot:] {
		if item.Loaded > 0 {
			return item
		}
	}
	return Gun{}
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
	t, aim, stack := &w.Setup.Tuning.Grenade, p.Input.Aim.Angle(), w.nextGrenade(id)
	pos, vel := w.Place(id)
	if p.Status == Riding {
		var ok bool
		door := fixed.Polar(aim-w.TruckBody(p.Truck).Angle, w.Setup.Vehicle(p.Truck).HalfWidth)
		if pos, ok = w.placeBeside(p.Truck, door, PersonRadius); !ok {
			return
		}
	}
	grenade := physics.Body{Pos: pos, Vel: fixed.Polar(aim, t.Speed).Add(vel.MulDiv(1, 2)), Spin: 1 << 17, Kind: GrenadeBody}
	if w.Has(Arsenal) {
		// This is the speed that the drag takes away in just that distance.
		speed := fixed.Sqrt(2 * int64(t.Drag) * int64(w.ThrowDistance(w.reach[id])))
		grenade.Vel, grenade.Owner = fixed.Polar(aim, min(fixed.Metres(speed), t.Speed)), uint32(stack.Weapon)
		if stack.Loaded--; stack.Loaded > 0 {
			w.give(id, stack)
		} else {
			w.take(id, stack.Weapon.Slot())
		}
	} else {
		p.Grenades--
	}
	p.Shots++
	p.ReadyAt, p.ReloadedAt, p.ProtectedTo = max(p.ReadyAt, w.Tick()+t.Interval), 0, 0
	body, _ := w.Bodies.Add(grenade)
	if _, ok := w.Grenades.Add(Grenade{Body: body, Explodes: w.Tick() + t.Fuse, Serial: p.Shots, Thrower: id, Team: p.Team}); !ok {
		w.Bodies.Remove(body)
	}
	w.emitFor(id, Event{Kind: Thrown, Serial: p.Shots, Weapon: stack.Weapon, Angle: aim})
}

// burnFuses sets off the grenades that are due, and clears away the smoke that has thinned.
func (w *World) burnFuses() {
	for slot := range w.Grenades.Slots() {
		id, g := w.Grenades.At(slot)
		if g == nil || w.Tick() < g.Explodes {
			continue
		}
		if body := w.Bodies.Get(g.Body); body != nil {
			w.burst(Event{Player: g.Thrower, Team: g.Team, Weapon: w.GrenadeWeapon(g), Serial: g.Serial, Pos: body.Pos})
		}
		w.Bodies.Remove(g.Body)
		w.Grenades.Remove(id)
	}
	for slot := range w.smokes.Slots() {
		if id, s := w.smokes.At(slot); s != nil && w.Tick()-s.Burst >= w.Setup.Tuning.Grenade.SmokeTime {
			w.smokes.Remove(id)
		}
	}
}

func (w *World) burst(cause Event) {
	t := &w.Setup.Tuning.Grenade
	switch cause.Weapon {
	case Smoke:
		w.smokes.Add(smoke{Pos: cause.Pos, Burst: w.Tick()})
		cause.Kind, cause.Amount = SmokeBurst, int32(t.SmokeRadius)
		w.emit(cause)
	case Flash:
		cause.Kind, cause.Amount = FlashBurst, int32(t.FlashRadius)
		w.emit(cause)
		for i := range w.Players() {
			w.dazzle(PlayerID(i), cause)
		}
	default:
		w.blasts = append(w.blasts, blast{cause: cause, tuning: t.Blast})
	}
}

// dazzle blinds a player who sees a flash: for half as long at its edge, and a third as long if they face away.
func (w *World) dazzle(id PlayerID, flash Event) {
	p, t := w.Player(id), &w.Setup.Tuning.Grenade
	pos, _ := w.Place(id)
	if !w.vulnerable(id, flash) || !pos.Within(flash.Pos, t.FlashRadius) || !w.Sees(pos, flash.Pos) {
		return
	}
	way := flash.Pos.Sub(pos)
	ticks := t.FlashTime - Tick(fixed.DivRound(int64(t.FlashTime)*int64(way.Len()), 2*int64(max(t.FlashRadius, 1))))
	if !facing(p.Input.Aim.Angle(), way, fixed.QuarterTurn) {
		ticks /= 3
	}
	kit := w.kits.Edit(int(id))
	kit.BlindUntil = max(kit.BlindUntil, w.Tick()+ticks)
}

// facing reports whether a way lies within some angle of a direction.
func facing(direction fixed.Angle, way fixed.Vec, within fixed.Angle) bool {
	turn := direction.To(way.Angle())
	return max(turn, -turn) <= int32(within)
}
