package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// DefaultTuning returns the game as it is shipped, under the latest ruleset. The guns' numbers are in arsenal.go.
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
			SlopeDrag: percent(65), SteadyPace: percent(55), SpawnGun: Rifle,
		},
		Grenade: GrenadeTuning{
			Blast: BlastTuning{Damage: 170, Radius: 6 * m, Speed: 14 * m},
			Speed: 27 * m, Drag: 16 * m, Fuse: 105, Interval: 40, AtSpawn: 1, Most: 3,
			SmokeRadius: cm(450), SmokeTime: 15 * Second, FlashRadius: 16 * m, FlashTime: 4 * Second,
		},
		Truck: TruckTuning{
			Blast:  BlastTuning{Damage: 90, Radius: 6 * m, Speed: 11 * m},
			Health: 1100, Top: 25 * m, Reverse: 8 * m, Engine: 13 * m, Brake: 24 * m, Rolling: cm(180),
			Grip: 26 * m, DriftGrip: 8 * m, TurnRadius: cm(480), SteerRate: percent(11),
			SafeSpeed: 6 * m, RammingDamage: 16, CrashDamage: 9, RiderShare: percent(45),
			WreckTime: 10 * Second, IdleTime: 25 * Second,
		},
		GunTruck: TruckTuning{
			Blast:  BlastTuning{Damage: 110, Radius: 7 * m, Speed: 12 * m},
			Health: 1300, Top: 20 * m, Reverse: 7 * m, Engine: 11 * m, Brake: 22 * m, Rolling: 2 * m,
			Grip: 25 * m, DriftGrip: 9 * m, TurnRadius: cm(520), SteerRate: percent(10),
			SafeSpeed: 6 * m, RammingDamage: 16, CrashDamage: 9, RiderShare: percent(45),
			WreckTime: 25 * Second, IdleTime: 25 * Second,
		},
		Buggy: TruckTuning{
			Blast:  BlastTuning{Damage: 60, Radius: 4 * m, Speed: 9 * m},
			Health: 380, Top: 33 * m, Reverse: 10 * m, Engine: 21 * m, Brake: 30 * m, Rolling: cm(160),
			Grip: 34 * m, DriftGrip: 10 * m, TurnRadius: cm(340), SteerRate: percent(16),
			SafeSpeed: 8 * m, RammingDamage: 9, CrashDamage: 7, RiderShare: percent(85),
			WreckTime: 8 * Second, IdleTime: 25 * Second,
		},
		Grounds: [...]GroundTuning{
			terrain.Grass: ground(75, 95), terrain.Sand: ground(60, 80), terrain.Dirt: ground(80, 97),
			terrain.Rock: ground(90, 90), terrain.Asphalt: ground(100, 100), terrain.Concrete: ground(100, 100),
			terrain.Mud: ground(40, 65),
		},
		Water:   ground(50, 35),
		Pickups: PickupTuning{Health: 50, Armour: 50, Grenades: 2, Return: 20 * Second, DropTime: 20 * Second},
		Round: RoundTuning{
			WarmUp: 8 * Second, Deathmatch: 240 * Second, Results: 8 * Second, Respawn: 3 * Second,
			KillsAPlayer: 7, MinKills: 15,
		},
		Raid: RaidTuning{
			Time: 180 * Second, AttackerRespawn: 7 * Second, DefenderRespawn: 5 * Second,
			Winch: 5 * Second, Return: 40 * Second, DragPace: percent(50), LoadedPace: percent(70), Wins: 3,
		},
		Match: MatchTuning{Results: 15 * Second},
		Bomb: BombTuning{
			Blast:  BlastTuning{Damage: 600, Radius: 18 * m, Speed: 22 * m},
			Freeze: 8 * Second, Time: 90 * Second, BuyTime: 12 * Second,
			Plant: 3 * Second, Defuse: 8 * Second, QuickDefuse: 4 * Second, Fuse: 35 * Second, Wins: 6,
		},
		Money: MoneyTuning{Start: 800, Most: 12000, Kill: 300, Objective: 300, Win: 3200, Loss: 1900, Streak: 500, Armour: 650, Defuser: 400},
		Solo:  SoloTuning{Time: 8 * 60 * Second, GunGameTime: 10 * 60 * Second, Kills: 25},
	}
	for weapon := range WeaponCount {
		t.Guns[weapon] = weapons[weapon].gun
	}
	return t
}
