package rules

import (
	"fmt"

	"hypersomnia/game/internal/sim/arena"
)

// Weapon is what a player holds, or what did some damage.
type Weapon uint8

// The weapons. Their numbers are stored: add new ones last, guns or not. arsenal.go has their rows.
const (
	NoWeapon Weapon = iota
	Pistol
	Rifle
	Shotgun
	Marksman
	Blast     // a fragmentation grenade
	Ramming   // a vehicle's bumper
	TruckFire // an exploding vehicle
	Revolver
	MachinePistol
	SawnOff
	Submachine
	Suppressed
	Carbine
	BattleRifle
	AutoShotgun
	MachineGun
	Sniper
	Launcher
	Turret // a gun truck's
	Knife
	Smoke
	Flash
	BombBlast

	WeaponCount
)

// MaxWeapons is the room that orders and tallies have for weapons, in any ruleset.
const MaxWeapons = 48

// The slots of an inventory. Each holds one thing, or one stack of grenades.
const (
	Primary = iota
	Sidearm
	KnifeSlot
	FragSlot
	SmokeSlot
	FlashSlot

	SlotCount
	// NoSlot is the slot of what can't be carried.
	NoSlot = SlotCount
)

// weaponRow is all that the rules know of a weapon. Its look is in art/guns.go, and its sound in sound/shots.go.
type weaponRow struct {
	name, about string
	since       Feature
	slot        uint8
	// pickup is the object on a map that gives it, if there is one.
	pickup arena.Kind
	// quiet guns are heard only from nearby.
	quiet bool
	// gun is its default tuning. Whatever has a Pace can be held, and whatever has Pellets is a gun.
	gun GunTuning
}

// String returns the weapon's name.
func (w Weapon) String() string {
	if w >= WeaponCount {
		return fmt.Sprintf("weapon %d", uint8(w))
	}
	return weapons[w].name
}

// About says in a line why a player would pick the weapon.
func (w Weapon) About() string {
	if w >= WeaponCount {
		return ""
	}
	return weapons[w].about
}

// Held reports whether the weapon can be in a player's hands, and so has a row of Tuning.Guns.
func (w Weapon) Held() bool { return w < WeaponCount && weapons[w].gun.Pace != 0 }

// IsGun reports whether the weapon fires bullets, and so has a look and a sound.
func (w Weapon) IsGun() bool { return w < WeaponCount && weapons[w].gun.Pellets != 0 }

// IsGrenade reports whether the weapon is thrown.
func (w Weapon) IsGrenade() bool { return w.Slot() >= FragSlot && w.Slot() < SlotCount }

// Slot returns where in an inventory the weapon goes, or NoSlot.
func (w Weapon) Slot() uint8 {
	if !w.Held() {
		return NoSlot
	}
	return weapons[w].slot
}

// HasWeapon reports whether a weapon is part of the ruleset.
func (r Ruleset) HasWeapon(w Weapon) bool { return w < WeaponCount && r.Has(weapons[w].since) }

// holdable reports whether a hand may hold a weapon, or nothing. Before Arsenal it held only guns.
func (r Ruleset) holdable(w Weapon) bool {
	return w == NoWeapon || r.HasWeapon(w) && (w.IsGun() || w.Held() && r.Has(Arsenal))
}

// carriable reports whether a weapon may be in one of the ruleset's inventories.
func (r Ruleset) carriable(w Weapon) bool { return r.holdable(w) && w.Slot() != NoSlot }

// GunOf returns the gun that a pickup gives, or NoWeapon.
func GunOf(kind arena.Kind) Weapon {
	if kind >= arena.KindCount {
		return NoWeapon
	}
	return gunsByPickup[kind]
}

var gunsByPickup = func() (guns [arena.KindCount]Weapon) {
	for w := range WeaponCount {
		if kind := weapons[w].pickup; kind.Pickup() {
			guns[kind] = w
		}
	}
	return guns
}()
