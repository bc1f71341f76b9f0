package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func (w *World) reachesPickup(pos fixed.Vec, i int) bool {
	at := w.Setup.Pickups[i].Pos
	return pos.Within(at, PickupReach) && w.PickupReady(i) && w.unobstructed(pos, at)
}

// collect takes whatever a player walks over and needs. Changing guns takes the Use button.
func (w *World) collect(id PlayerID) {
	pos, _ := w.Place(id)
	for i := range w.Setup.Pickups {
		if !w.reachesPickup(pos, i) {
			continue
		}
		if w.supply(id, w.Setup.Pickups[i].Kind) {
			w.consume(id, i)
		}
	}
	w.collectDrops(id, pos)
}

// supply gives a player what a pickup holds, and reports whether they needed it.
func (w *World) supply(id PlayerID, kind arena.Kind) bool {
	t := &w.Setup.Tuning
	if gun := GunOf(kind); w.Has(Arsenal) && gun != NoWeapon {
		return w.absorb(id, t.newGun(gun))
	} else if w.Has(Arsenal) && kind == arena.Grenades {
		return w.addGrenades(id, w.LoadoutOf(id).Grenade, t.Pickups.Grenades)
	}
	supplied := w.supplied(*w.Player(id), kind)
	if supplied == *w.Player(id) {
		return false
	}
	*w.players.Edit(int(id)) = supplied
	return true
}

// supplied returns a player as a pickup would leave them. With Arsenal it is only for health and armour.
func (w *World) supplied(p Player, kind arena.Kind) Player {
	t := &w.Setup.Tuning
	switch gun, held := GunOf(kind), &p.Guns[Primary]; {
	case kind == arena.Health:
		p.Health = int16(min(int32(p.Health)+t.Pickups.Health, t.Person.Health))
	case kind == arena.Armour:
		p.Armour = int16(min(int32(p.Armour)+t.Pickups.Armour, t.Person.Armour))
	case kind == arena.Grenades:
		p.Grenades = uint8(min(int32(p.Grenades)+t.Pickups.Grenades, t.Grenade.Most))
	case held.Weapon == NoWeapon:
		*held = t.newGun(gun)
	case held.Weapon == gun:
		held.Spare = t.newGun(gun).Spare
	}
	return p
}

func (w *World) consume(id PlayerID, pickup int) {
	*w.pickups.Edit(pickup) = w.Tick() + w.Setup.Tuning.Pickups.Return
	w.emitFor(id, Event{Kind: PickedUp, Amount: int32(w.Setup.Pickups[pickup].Kind)})
}
