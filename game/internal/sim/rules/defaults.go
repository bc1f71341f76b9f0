package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// DefaultTuning returns the game as it is shipped, under the latest ruleset. The guns' numbers are in weapons.go.
func DefaultTuning() Tuning {
	const m = fixed.Metre
	cm, percent := fixed.Centimetres, fixed.Percent
	ground := func(grip, pace int) GroundTuning { return GroundTuning{Grip: percent(grip), Pace: percent(pace)} }
	t := Tuning{
		Ruleset: Latest,
		Person: PersonTuning{
			Walk: 5 * m, Sprint: cm(750), Dash: 15 * m, Acceleration: 36 * m,
			DashTime: 9, RestTime: 45, Protection: 2 * Second,
			Stamina: 1200, SprintCost: 3, DashCost: 450, StaminaGain: 6,
			Health: 100, Armour: 100, SpawnArmour: 25, ArmourShare: percent(60),
			SlopeDrag: percent(65), SpawnGun: Rifle,
		},
		Grenade: GrenadeTuning{
			Blast: BlastTuning{Damage: 170, Radius: 6 * m, Speed: 14 * m},
			Speed: 17 * m, Drag: 10 * m, Fuse: 100, Interval: 40, AtSpawn: 1, Most: 3,
		},
		Truck: TruckTuning{
			Blast:  BlastTuning{Damage: 90, Radius: 6 * m, Speed: 11 * m},
			Health: 1100, Top: 25 * m, Reverse: 8 * m, Engine: 13 * m, Brake: 24 * m, Rolling: cm(180),
			Grip: 26 * m, DriftGrip: 8 * m, TurnRadius: cm(480), SteerRate: percent(11),
			SafeSpeed: 6 * m, RammingDamage: 16, CrashDamage: 9, RiderShare: percent(45),
			WreckTime: 10 * Second, IdleTime: 25 * Second,
		},
		Grounds: [...]GroundTuning{
			terrain.Grass: ground(75, 95), terrain.Sand: ground(60, 80), terrain.Dirt: ground(80, 97),
			terrain.Rock: ground(90, 90), terrain.Asphalt: ground(100, 100), terrain.Concrete: ground(100, 100),
			terrain.Mud: ground(40, 65),
		},
		Water:   ground(50, 35),
		Pickups: PickupTuning{Health: 50, Armour: 50, Grenades: 2, Return: 20 * Second},
		Round: RoundTuning{
			WarmUp: 8 * Second, Deathmatch: 240 * Second, Results: 8 * Second, Respawn: 3 * Second,
			KillsAPlayer: 7, MinKills: 15,
		},
		Raid: RaidTuning{
			Time: 180 * Second, AttackerRespawn: 5 * Second, DefenderRespawn: 6 * Second,
			Winch: 150, Return: 40 * Second, DragPace: percent(50), LoadedPace: percent(70),
		},
	}
	for weapon := range WeaponCount {
		t.Guns[weapon] = weapons[weapon].gun
	}
	return t
}
