package rules

import "hypersomnia/cosmos/fixed"

// Kit is what ruleset 2 adds to a Player.
type Kit struct {
	// pack is all that the player carries but the thing in hand, which is Player.Gun.
	pack   fixed.Vector[Gun, [8]Gun]
	wounds fixed.Vector[wound, [4]wound] // of this life, the latest attacker last

	Record     Record
	BlindUntil Tick
	Money      int32
	keptArmour int16 // from the round that the player survived

	Loadout Loadout // as chosen; see World.LoadoutOf
	Defuser uint8   // 1 with a defusing kit
	Level   uint8   // an index into Ladder
	burst   uint8   // rounds still to come
	order   Order   // of the last step
	// turretSpent is the rounds missing from the last turret that the player left in this life, so that changing seats is no reload.
	turretSpent uint8
	_           [2]uint8
}

// Loadout is what a player spawns with, besides a knife.
type Loadout struct{ Primary, Sidearm, Grenade Weapon }

// Kit returns a player's kit, which is empty for an ID that names no player, and in ruleset 1.
func (w *World) Kit(id PlayerID) *Kit {
	if int(id) >= w.kits.Len() {
		return &w.noKit
	}
	return w.kits.Get(int(id))
}

// Inventory returns what a player carries, by slot, the thing in hand included. A grenade's Loaded is their number.
func (w *World) Inventory(id PlayerID) (items [SlotCount]Gun) {
	p := w.Player(id)
	if !w.Has(Arsenal) {
		copy(items[:], p.Guns[:])
		if p.Grenades > 0 {
			items[FragSlot] = Gun{Weapon: Blast, Loaded: p.Grenades}
		}
		return items
	}
	for _, item := range w.Kit(id).pack.Items() {
		items[item.Weapon.Slot()] = item
	}
	if slot := w.HandSlot(id); slot != NoSlot {
		items[slot] = *p.Gun()
	}
	return items
}

// HandSlot returns the slot of the thing in a player's hands, or NoSlot.
func (w *World) HandSlot(id PlayerID) uint8 {
	if !w.Has(Arsenal) {
		return w.Player(id).Slot
	}
	return w.Player(id).Gun().Weapon.Slot()
}

// LoadoutOf returns a player's loadout, with the defaults for what they haven't chosen.
func (w *World) LoadoutOf(id PlayerID) Loadout {
	loadout := Loadout{Sidearm: Pistol, Grenade: Blast}
	chosen := w.Kit(id).Loadout
	for _, weapon := range [...]Weapon{w.Setup.Tuning.Person.SpawnGun, chosen.Primary, chosen.Sidearm, chosen.Grenade} {
		loadout.set(weapon)
	}
	return loadout
}

func (l *Loadout) set(weapon Weapon) {
	switch {
	case weapon.Slot() == Primary:
		l.Primary = weapon
	case weapon.Slot() == Sidearm:
		l.Sidearm = weapon
	case weapon.IsGrenade():
		l.Grenade = weapon
	}
}

// choose changes a loadout. A player who has only just spawned, and not yet attacked, gets it at once.
func (w *World) choose(id PlayerID, weapon Weapon) {
	if !w.Setup.Tuning.Ruleset.carriable(weapon) {
		return
	}
	before := w.LoadoutOf(id)
	w.kits.Edit(int(id)).Loadout.set(weapon)
	if p := w.Player(id); p.Status == Walking && w.Tick() < p.ProtectedTo && w.LoadoutOf(id) != before {
		w.Setup.mode.equip(w, id)
	}
}

func (w *World) equipLoadout(id PlayerID) {
	loadout, t := w.LoadoutOf(id), &w.Setup.Tuning
	w.rearm(id, t.newGun(loadout.Primary), t.newGun(loadout.Sidearm), Gun{Weapon: loadout.Grenade, Loaded: uint8(t.Grenade.AtSpawn)})
}

// rearm replaces all that a player carries with a knife and some items.
func (w *World) rearm(id PlayerID, items ...Gun) {
	w.disarm(id)
	w.give(id, Gun{Weapon: Knife})
	for _, item := range items {
		w.give(id, item)
	}
	if w.Player(id).Gun().Weapon == NoWeapon {
		w.drawBest(id)
	}
}

// disarm leaves a player nothing but a turret that they sit at.
func (w *World) disarm(id PlayerID) {
	kit := w.kits.Edit(int(id))
	kit.pack, kit.burst = Kit{}.pack, 0
	if p := w.players.Edit(int(id)); p.Gun().Weapon != Turret {
		*p.Gun(), p.ReloadedAt = Gun{}, 0
	}
}

// give puts an item in its slot, and returns what was there. It ignores nothing, and a stack of no grenades.
func (w *World) give(id PlayerID, item Gun) (old Gun) {
	slot := item.Weapon.Slot()
	switch {
	case slot == NoSlot || item.Weapon.IsGrenade() && item.Loaded == 0:
	case slot == w.HandSlot(id):
		hand := w.players.Edit(int(id)).Gun()
		old, *hand = *hand, item
	default:
		old = w.unpack(id, slot)
		w.kits.Edit(int(id)).pack.Push(item)
	}
	return old
}

// take empties a slot, and returns what was there.
func (w *World) take(id PlayerID, slot uint8) Gun {
	if slot != w.HandSlot(id) {
		return w.unpack(id, slot)
	}
	p := w.players.Edit(int(id))
	item := *p.Gun()
	*p.Gun() = Gun{}
	w.drawBest(id)
	w.raise(id)
	return item
}

func (w *World) unpack(id PlayerID, slot uint8) Gun {
	for i, item := range w.Kit(id).pack.Items() {
		if item.Weapon.Slot() == slot {
			w.kits.Edit(int(id)).pack.Remove(i)
			return item
		}
	}
	return Gun{}
}

// hold packs the thing in hand, unless it is a turret, and puts an item in its place.
func (w *World) hold(id PlayerID, item Gun) {
	hand := w.players.Edit(int(id)).Gun()
	if hand.Weapon.Slot() != NoSlot {
		w.kits.Edit(int(id)).pack.Push(*hand)
	}
	*hand = item
}

// drawBest takes the first thing that a player has in hand.
func (w *World) drawBest(id PlayerID) {
	w.hold(id, Gun{})
	for slot := uint8(0); slot < SlotCount && w.Player(id).Gun().Weapon == NoWeapon; slot++ {
		w.hold(id, w.unpack(id, slot))
	}
}

// raise brings up the thing in hand. It cancels a reload and a burst, but not the wait after a shot.
func (w *World) raise(id PlayerID) {
	p := w.players.Edit(int(id))
	p.ReloadedAt, p.Recoil = 0, 0
	p.ReadyAt = max(p.ReadyAt, w.Tick()+drawTime)
	if w.Kit(id).burst != 0 {
		w.kits.Edit(int(id)).burst = 0
	}
}

// switchTo takes a slot's contents in hand, if it has any, and the player isn't at a turret.
func (w *World) switchTo(id PlayerID, slot uint8) {
	p := w.Player(id)
	if slot >= SlotCount || slot == w.HandSlot(id) || w.Inventory(id)[slot].Weapon == NoWeapon || p.Gun().Weapon == Turret {
		return
	}
	if w.Has(Arsenal) {
		w.hold(id, w.unpack(id, slot))
	} else {
		w.players.Edit(int(id)).Slot = slot
	}
	w.raise(id)
	w.emitFor(id, Event{Kind: Swapped, Weapon: p.Gun().Weapon})
}

// cycle goes round the slots in steps of some length, to the next that isn't empty.
func (w *World) cycle(id PlayerID, step uint8) {
	items, slot := w.Inventory(id), w.HandSlot(id)
	for range SlotCount {
		if slot = (slot + step) % SlotCount; items[slot].Weapon != NoWeapon {
			w.switchTo(id, slot)
			return
		}
	}
}

// addGrenades reports whether the player had room for any of them.
func (w *World) addGrenades(id PlayerID, kind Weapon, count int32) bool {
	had := w.Inventory(id)[kind.Slot()].Loaded
	has := uint8(min(int32(had)+count, w.Setup.Tuning.Grenade.Most))
	if has > had {
		w.give(id, Gun{Weapon: kind, Loaded: has})
	}
	return has > had
}
