package rules

import (
	"fmt"
	"reflect"
	"strconv"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// Tuning is every number that a designer might change. It travels with a match,
// so changing the defaults breaks no recording. Speeds and accelerations are a
// second. A field lies between 0 and its max tag, or maxTuned without one. A
// released limit may rise, but never fall. tuning_codec.go lists what each ruleset stores.
type Tuning struct {
	Ruleset Ruleset
	Person  PersonTuning
	Guns    [WeaponCount]GunTuning // zero for what can't be held
	Grenade GrenadeTuning
	Truck   TruckTuning
	Grounds [terrain.GroundCount]GroundTuning
	Water   GroundTuning // at full depth; it replaces the ground's
	Pickups PickupTuning
	Round   RoundTuning
	Raid    RaidTuning

	GunTruck, Buggy TruckTuning
	Match           MatchTuning
	Bomb            BombTuning
	Money           MoneyTuning
	Solo            SoloTuning
}

const maxTuned = 1 << 21

// PersonTuning is how people move and how much they take.
type PersonTuning struct {
	Walk, Sprint, Dash fixed.Metres `max:"24576"`
	// Acceleration also bounds how wrong a prediction of someone else can be.
	Acceleration                               fixed.Metres
	DashTime, RestTime, Protection             Tick
	Stamina, SprintCost, DashCost, StaminaGain int32       `max:"30000"` // SprintCost and StaminaGain are a tick
	Health, Armour, SpawnArmour                int32       `max:"30000"`
	ArmourShare                                fixed.Ratio `max:"65536"` // of damage that armour takes
	SlopeDrag                                  fixed.Ratio `max:"65536"` // of speed lost straight up a slope of 1 in 1
	SteadyPace                                 fixed.Ratio `max:"65536"` // of walking speed
	SpawnGun                                   Weapon
}

// GunTuning is the character of one gun. A knife and a grenade use a few of its fields.
type GunTuning struct {
	Damage             int32        `max:"30000"` // of each pellet
	Pellets            int32        `max:"16"`
	Speed              fixed.Metres `max:"524288"`
	Range              fixed.Metres `max:"524288"`
	Interval, Reload   Tick
	Magazine           int32        `max:"255"`
	Spare              int32        `max:"30000"` // 0: never runs out
	Automatic          uint8        `max:"1"`
	Bounces            uint8        `max:"7"`
	Spread, MoveSpread fixed.Angle  `max:"8192"` // either side of the aim; MoveSpread is added at walking speed
	Recoil, MaxRecoil  fixed.Angle  `max:"8192"` // added by a shot
	Recovery           fixed.Angle  // of recoil, a tick
	Kick               fixed.Metres `max:"16384"` // speed given to the shooter
	Impulse            fixed.Metres // times a kilogram, given to what is hit
	Pace               fixed.Ratio  `max:"98304"` // of walking speed while it is in hand
	Price              int32        // 0: not for sale
	Burst              uint8        `max:"8"`      // rounds for a pull of the trigger, if more than one
	Pierce             fixed.Metres `max:"4096"`   // the thickest cover that a bullet goes through
	Scope              fixed.Ratio  `max:"131072"` // how much further it sees, if it has one
	Blast              BlastTuning  // of a rocket
}

// BlastTuning is the strength of an explosion at its centre. It fades to nothing at Radius.
type BlastTuning struct {
	Damage int32        `max:"30000"`
	Radius fixed.Metres `max:"32768"`
	Speed  fixed.Metres `max:"24576"` // given to a person or a crate; less to what is heavier
}

// GrenadeTuning is how grenades fly.
type GrenadeTuning struct {
	Blast                    BlastTuning
	Speed, Drag              fixed.Metres `max:"28672"`
	Fuse, Interval           Tick
	AtSpawn, Most            int32        `max:"255"` // of each kind
	SmokeRadius, FlashRadius fixed.Metres `max:"32768"`
	SmokeTime, FlashTime     Tick
}

// TruckTuning is how vehicles handle and what they withstand.
type TruckTuning struct {
	Blast                      BlastTuning
	Health                     int32
	Top, Reverse               fixed.Metres `max:"36864"`
	Engine, Brake, Rolling     fixed.Metres // accelerations
	Grip, DriftGrip            fixed.Metres // the most sideways acceleration, without and with the handbrake
	TurnRadius                 fixed.Metres // at full lock and low speed
	SteerRate                  fixed.Ratio  `max:"65536"` // of full lock, a tick
	SafeSpeed                  fixed.Metres // of a collision that does no damage
	RammingDamage, CrashDamage int32        `max:"1000"`  // for each metre a second beyond it
	RiderShare                 fixed.Ratio  `max:"65536"` // of a bullet's damage that reaches a rider in its line
	WreckTime, IdleTime        Tick
}

// GroundTuning is what a surface does to those on it.
type GroundTuning struct {
	Grip, Pace fixed.Ratio `max:"98304"`
}

// PickupTuning is what pickups give.
type PickupTuning struct {
	Health, Armour, Grenades int32 `max:"30000"`
	Return                   Tick
	DropTime                 Tick // for which a dropped gun lies
}

// RoundTuning is the course of a match.
type RoundTuning struct {
	WarmUp, Deathmatch, Results, Respawn Tick
	// A deathmatch ends early at KillsAPlayer for each player of the larger team, and at least MinKills.
	KillsAPlayer, MinKills int32
}

// RaidTuning is the raid's clock and core.
type RaidTuning struct {
	Time                             Tick
	AttackerRespawn, DefenderRespawn Tick
	Winch                            Tick        `max:"60000"` // to load the core on a truck
	Return                           Tick        // until a core that is left alone goes back
	DragPace                         fixed.Ratio `max:"65536"` // of walking speed
	LoadedPace                       fixed.Ratio `max:"65536"` // of a truck's top speed
	Wins                             int32       `max:"30000"` // see World.WinsNeeded
}

// MatchTuning is for every mode.
type MatchTuning struct {
	Results      Tick  // at the end of a match
	FriendlyFire uint8 `max:"1"`
}

// BombTuning is the bomb mode's clock and bomb.
type BombTuning struct {
	Blast                            BlastTuning
	Freeze, Time                     Tick // a round is one and then the other
	BuyTime                          Tick // after the freeze
	Plant, Defuse, QuickDefuse, Fuse Tick
	Wins                             int32 `max:"30000"` // see World.WinsNeeded
}

// MoneyTuning is what the bomb mode pays, and its prices other than the weapons'.
type MoneyTuning struct {
	Start, Most       int32
	Kill, Objective   int32 // to one player
	Win, Loss, Streak int32 // to each of a team; Streak is for each earlier loss in a row
	Armour, Defuser   int32
}

// SoloTuning is for the modes in which everybody plays alone.
type SoloTuning struct {
	Time, GunGameTime Tick
	Kills             int32
}

// Validate names the first field that is out of range.
func (t *Tuning) Validate() error {
	if err := t.Ruleset.check(); err != nil {
		return err
	}
	if gun := t.Person.SpawnGun; gun != NoWeapon && (!t.Ruleset.carriable(gun) || !gun.IsGun()) {
		return fmt.Errorf("tuning.Person.SpawnGun is %d, which is no gun of ruleset %d", gun, t.Ruleset)
	}
	if err := validateTuned(reflect.ValueOf(t).Elem(), maxTuned); err != nil {
		return fmt.Errorf("tuning%w", err)
	}
	return nil
}

// validateTuned returns an error that starts with the path from v.
func validateTuned(v reflect.Value, most int64) error {
	var n int64
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			field, limit := v.Type().Field(i), int64(maxTuned)
			if tagged, ok := field.Tag.Lookup("max"); ok {
				limit, _ = strconv.ParseInt(tagged, 10, 64)
			}
			if err := validateTuned(v.Field(i), limit); err != nil {
				return fmt.Errorf(".%s%w", field.Name, err)
			}
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			if err := validateTuned(v.Index(i), most); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
	case v.CanInt():
		n = v.Int()
	default:
		n = int64(v.Uint())
	}
	if n < 0 || n > most {
		return fmt.Errorf(" is %d, outside 0 to %d", n, most)
	}
	return nil
}
