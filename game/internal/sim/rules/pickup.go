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
		if supplied := w.supplied(*w.Player(id), w.Setup.Pickups[i].Kind); supplied != *w.Player(id) {
			*w.players.Edit(int(id)) = supplied
			w.consume(id, i)
		}
	}
}

// supplied returns a player as a pickup would leave them.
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
