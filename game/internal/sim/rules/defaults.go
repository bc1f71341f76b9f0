package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// DefaultTuning returns the game as it is shipped.
func DefaultTuning() Tuning {
	const m = fixed.Metre
	cm, percent := fixed.Centimetres, fixed.Percent
	ground := func(grip, pace int) GroundTuning { return GroundTuning{Grip: percent(grip), Pace: percent(pace)} }
	return Tuning{
		Person: PersonTuning{
			Walk: 5 * m, Sprint: cm(750), Dash: 15 * m, Acceleration: 36 * m,
			DashTime: 9, RestTime: 45, Protection: 2 * Second,
			Stamina: 1200, SprintCost: 3, DashCost: 450, StaminaGain: 6,
			Health: 100, Armour: 100, SpawnArmour: 25, ArmourShare: percent(60),
			SlopeDrag: percent(65), SpawnGun: Rifle,
		},
		Guns: defaultGuns(),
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
}

func defaultGuns() [GunCount]GunTuning {
	const m = fixed.Metre
	cm, percent := fixed.Centimetres, fixed.Percent
	tenths := func(n int) fixed.Angle { return fixed.Degrees(n) / 10 } // of a degree
	return [GunCount]GunTuning{
		// Light and exact, as fast as the finger, and never out of ammunition.
		Pistol: {
			Damage: 24, Pellets: 1, Speed: 58 * m, Range: 36 * m, Interval: 11, Reload: 65, Magazine: 12, Bounces: 1,
			Spread: tenths(5), MoveSpread: tenths(5), Recoil: tenths(16), MaxRecoil: tenths(40), Recovery: 22,
			Impulse: 35 * m, Pace: percent(108),
		},
		// Steady in bursts, wild if held.
		Rifle: {
			Damage: 15, Pellets: 1, Speed: 66 * m, Range: 44 * m, Interval: 6, Reload: 105, Magazine: 30, Spare: 120, Automatic: 1, Bounces: 1,
			Spread: tenths(6), MoveSpread: tenths(12), Recoil: tenths(10), MaxRecoil: tenths(55), Recovery: 18,
			Kick: cm(12), Impulse: 40 * m, Pace: percent(100),
		},
		// Ends a fight at arm's length, and throws the shooter back.
		Shotgun: {
			Damage: 12, Pellets: 9, Speed: 52 * m, Range: 17 * m, Interval: 46, Reload: 130, Magazine: 6, Spare: 24,
			Spread: tenths(75), Recoil: tenths(20), MaxRecoil: tenths(30), Recovery: 10,
			Kick: 3 * m, Impulse: 36 * m, Pace: percent(100),
		},
		// Exact only when standing still; its bullet is the fastest and skips off walls twice.
		Marksman: {
			Damage: 78, Pellets: 1, Speed: 120 * m, Range: 70 * m, Interval: 62, Reload: 150, Magazine: 5, Spare: 20, Bounces: 2,
			MoveSpread: tenths(24), Recoil: tenths(60), MaxRecoil: tenths(80), Recovery: 19,
			Kick: cm(160), Impulse: 240 * m, Pace: percent(88),
		},
	}
}
