package rules

import (
	"fmt"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Weapon is what a player holds, or what did some damage.
type Weapon uint8

// The weapons. Their numbers are stored: add new ones last, guns or not.
const (
	NoWeapon Weapon = iota
	Pistol
	Rifle
	Shotgun
	Marksman
	Blast     // a grenade
	Ramming   // a truck's bumper
	TruckFire // an exploding truck

	WeaponCount
)

// weaponRow is all that the rules know of a weapon. Its look is in art/guns.go, and its sound in sound/bank.go.
type weaponRow struct {
	name  string
	since Feature
	// pickup is the object on a map that gives it, if there is one.
	pickup arena.Kind
	// gun is its default tuning. Whatever has one is a gun.
	gun GunTuning
}

var weapons = func() [WeaponCount]weaponRow {
	const m = fixed.Metre
	cm, percent := fixed.Centimetres, fixed.Percent
	tenths := func(n int) fixed.Angle { return fixed.Degrees(n) / 10 } // of a degree
	return [...]weaponRow{
		NoWeapon: {name: "nothing", since: Original},
		// Light and exact, as fast as the finger, and never out of ammunition.
		Pistol: {name: "pistol", since: Original, gun: GunTuning{
			Damage: 24, Pellets: 1, Speed: 58 * m, Range: 36 * m, Interval: 11, Reload: 65, Magazine: 12, Bounces: 1,
			Spread: tenths(5), MoveSpread: tenths(5), Recoil: tenths(16), MaxRecoil: tenths(40), Recovery: 22,
			Impulse: 35 * m, Pace: percent(108),
		}},
		// Steady in bursts, wild if held.
		Rifle: {name: "rifle", since: Original, pickup: arena.Rifle, gun: GunTuning{
			Damage: 15, Pellets: 1, Speed: 66 * m, Range: 44 * m, Interval: 6, Reload: 105, Magazine: 30, Spare: 120, Automatic: 1, Bounces: 1,
			Spread: tenths(6), MoveSpread: tenths(12), Recoil: tenths(10), MaxRecoil: tenths(55), Recovery: 18,
			Kick: cm(12), Impulse: 40 * m, Pace: percent(100),
		}},
		// Ends a fight at arm's length, and throws the shooter back.
		Shotgun: {name: "shotgun", since: Original, pickup: arena.Shotgun, gun: GunTuning{
			Damage: 12, Pellets: 9, Speed: 52 * m, Range: 17 * m, Interval: 46, Reload: 130, Magazine: 6, Spare: 24,
			Spread: tenths(75), Recoil: tenths(20), MaxRecoil: tenths(30), Recovery: 10,
			Kick: 3 * m, Impulse: 36 * m, Pace: percent(100),
		}},
		// Exact only when standing still; its bullet is the fastest and skips off walls twice.
		Marksman: {name: "marksman rifle", since: Original, pickup: arena.Marksman, gun: GunTuning{
			Damage: 78, Pellets: 1, Speed: 120 * m, Range: 70 * m, Interval: 62, Reload: 150, Magazine: 5, Spare: 20, Bounces: 2,
			MoveSpread: tenths(24), Recoil: tenths(60), MaxRecoil: tenths(80), Recovery: 19,
			Kick: cm(160), Impulse: 240 * m, Pace: percent(88),
		}},
		Blast:     {name: "grenade", since: Original},
		Ramming:   {name: "truck", since: Original},
		TruckFire: {name: "wreck", since: Original},
	}
}()

// String returns the weapon's name.
func (w Weapon) String() string {
	if w >= WeaponCount {
		return fmt.Sprintf("weapon %d", uint8(w))
	}
	return weapons[w].name
}

// IsGun reports whether the weapon is held in the hand, and so has a row of Tuning.Guns, a look and a sound.
func (w Weapon) IsGun() bool { return w < WeaponCount && weapons[w].gun.Pace != 0 }

// HasWeapon reports whether a weapon is part of the ruleset.
func (r Ruleset) HasWeapon(w Weapon) bool { return w < WeaponCount && r.Has(weapons[w].since) }

// holdable reports whether a slot may hold a weapon: one of the ruleset's guns, or nothing.
func (r Ruleset) holdable(w Weapon) bool { return w == NoWeapon || w.IsGun() && r.HasWeapon(w) }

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
