package rules

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

// MaxDrops is the most guns that lie about. One more takes the place of the oldest.
const MaxDrops = 64

// Drop is a gun on the ground.
type Drop struct {
	Pos     fixed.Vec
	Expires Tick
	Gun     Gun
	Angle   fixed.Angle
	_       [2]uint8
}

// drop leaves a gun on the ground. Nobody wants a pistol, since everybody starts with one.
func (w *World) drop(id PlayerID, gun Gun, pos fixed.Vec) {
	if gun.Weapon.Slot() > Sidearm || gun.Weapon == Pistol || w.Setup.info.issuesGuns {
		return
	}
	if w.Drops.Len() == MaxDrops {
		w.Drops.Remove(w.oldestDrop())
	}
	aim := w.Player(id).Input.Aim.Angle()
	w.Drops.Add(Drop{Pos: pos, Expires: w.Tick() + w.Setup.Tuning.Pickups.DropTime, Gun: gun, Angle: aim + fixed.Degrees(50+70*int(gun.Weapon.Slot()))})
	w.emit(Event{Kind: Dropped, Player: id, Team: w.Player(id).Team, Weapon: gun.Weapon, Pos: pos, Serial: w.Player(id).Shots<<8 | uint32(gun.Weapon)})
}

func (w *World) oldestDrop() (oldest cosmos.ID) {
	for slot := range w.Drops.Slots() {
		if id, d := w.Drops.At(slot); d != nil && (oldest == noBody || d.Expires < w.Drops.Get(oldest).Expires) {
			oldest = id
		}
	}
	return oldest
}

// expireDrops spares those of a mode with one life, where a gun is worth going back for.
func (w *World) expireDrops() {
	for slot := range w.Drops.Slots() {
		if id, d := w.Drops.At(slot); d != nil && w.Tick() >= d.Expires && !w.Setup.info.OneLife {
			w.Drops.Remove(id)
		}
	}
}

// dropGuns is for a player who has just died.
func (w *World) dropGuns(id PlayerID) {
	items, pos := w.Inventory(id), w.Player(id).Fell
	w.drop(id, items[Primary], pos)
	w.drop(id, items[Sidearm], pos)
}

// throwAway drops the gun in hand, for a team-mate to take.
func (w *World) throwAway(id PlayerID) {
	if p := w.Player(id); p.Status == Walking && w.HandSlot(id) <= Sidearm && p.Gun().Weapon != Pistol && !w.Setup.info.issuesGuns {
		w.drop(id, w.take(id, w.HandSlot(id)), w.placeAhead(id))
	}
}

// placeAhead returns a place just out of a player's reach or, if something is in the way, their own.
func (w *World) placeAhead(id PlayerID) fixed.Vec {
	pos, _ := w.Place(id)
	ahead := pos.Add(fixed.Polar(w.Player(id).Input.Aim.Angle(), PickupReach*3/2))
	if !w.unobstructed(pos, ahead) || w.cliffBetween(pos, ahead) {
		return pos
	}
	return ahead
}

// exchange hands a player a gun, and drops the one that it replaces.
func (w *World) exchange(id PlayerID, gun Gun) {
	pos, _ := w.Place(id)
	w.drop(id, w.give(id, gun), pos)
	if slot := gun.Weapon.Slot(); w.Player(id).Gun().Weapon != Turret {
		if slot != w.HandSlot(id) {
			w.hold(id, w.unpack(id, slot))
		}
		w.raise(id)
	}
}

// dropToTake returns the slot in Drops of the nearest gun within reach that a player doesn't have, or -1.
func (w *World) dropToTake(id PlayerID, pos fixed.Vec) int {
	nearest, reach := -1, PickupReach
	for slot := range w.Drops.Slots() {
		_, d := w.Drops.At(slot)
		if d != nil && pos.Within(d.Pos, reach) && w.Inventory(id)[d.Gun.Weapon.Slot()].Weapon != d.Gun.Weapon && w.unobstructed(pos, d.Pos) {
			nearest, reach = slot, pos.Sub(d.Pos).Len()
		}
	}
	return nearest
}

func (w *World) takeDrop(id PlayerID, slot int) {
	drop, d := w.Drops.At(slot)
	gun := d.Gun
	w.Drops.Remove(drop)
	w.exchange(id, gun)
	w.emitFor(id, Event{Kind: PickedUp, Weapon: gun.Weapon})
}

// collectDrops takes a gun that a player walks over if its slot is empty, and its rounds if they fit their own.
func (w *World) collectDrops(id PlayerID, pos fixed.Vec) {
	for slot := range w.Drops.Slots() {
		drop, d := w.Drops.At(slot)
		if d != nil && pos.Within(d.Pos, PickupReach) && w.unobstructed(pos, d.Pos) && w.absorb(id, d.Gun) {
			w.emitFor(id, Event{Kind: PickedUp, Weapon: d.Gun.Weapon})
			w.Drops.Remove(drop)
		}
	}
}

// absorb reports whether a player had a use for a gun, or for its rounds, without giving anything up.
func (w *World) absorb(id PlayerID, gun Gun) bool {
	own, most := w.Inventory(id)[gun.Weapon.Slot()], w.Setup.Tuning.Guns[gun.Weapon].Spare
	switch {
	case own.Weapon == NoWeapon:
		own = gun
	case own.Weapon == gun.Weapon && int32(own.Spare) < most:
		own.Spare = uint16(min(int32(own.Spare)+int32(gun.Spare)+int32(gun.Loaded), most))
	default:
		return false
	}
	w.give(id, own)
	return true
}
