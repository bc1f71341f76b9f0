package rules

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

var weapons = func() [WeaponCount]weaponRow {
	const m = fixed.Metre
	cm, percent := fixed.Centimetres, fixed.Percent
	tenths := func(n int) fixed.Angle { return fixed.Degrees(n) / 10 } // of a degree
	return [...]weaponRow{
		NoWeapon:  {name: "nothing", since: Original},
		Ramming:   {name: "truck", since: Original},
		TruckFire: {name: "wreck", since: Original},
		BombBlast: {name: "bomb", since: Matches},

		Pistol: {name: "pistol", since: Original, slot: Sidearm, about: "Light, exact, and never out of ammunition.", gun: GunTuning{
			Damage: 24, Pellets: 1, Speed: 58 * m, Range: 36 * m, Interval: 11, Reload: 65, Magazine: 12, Bounces: 1,
			Spread: tenths(5), MoveSpread: tenths(5), Recoil: tenths(16), MaxRecoil: tenths(40), Recovery: 22,
			Impulse: 35 * m, Pace: percent(108), Price: 200,
		}},
		Revolver: {name: "revolver", since: Arsenal, slot: Sidearm, about: "Six heavy rounds that go through a thin wall.", gun: GunTuning{
			Damage: 52, Pellets: 1, Speed: 74 * m, Range: 40 * m, Interval: 27, Reload: 130, Magazine: 6, Spare: 30, Bounces: 1,
			Spread: tenths(3), MoveSpread: tenths(16), Recoil: tenths(45), MaxRecoil: tenths(70), Recovery: 24,
			Kick: cm(60), Impulse: 110 * m, Pace: percent(104), Price: 700, Pierce: cm(70),
		}},
		MachinePistol: {name: "machine pistol", since: Arsenal, slot: Sidearm, about: "Empties itself in a second. For emergencies.", gun: GunTuning{
			Damage: 10, Pellets: 1, Speed: 50 * m, Range: 20 * m, Interval: 3, Reload: 85, Magazine: 20, Spare: 100, Automatic: 1,
			Spread: tenths(22), MoveSpread: tenths(4), Recoil: tenths(11), MaxRecoil: tenths(75), Recovery: 24,
			Impulse: 18 * m, Pace: percent(108), Price: 500,
		}},
		SawnOff: {name: "sawn-off", since: Arsenal, slot: Sidearm, about: "Two barrels, at arm's length. Its kick throws you back.", gun: GunTuning{
			Damage: 9, Pellets: 9, Speed: 48 * m, Range: 10 * m, Interval: 16, Reload: 125, Magazine: 2, Spare: 20,
			Spread: tenths(135), Recoil: tenths(20), MaxRecoil: tenths(30), Recovery: 10,
			Kick: 5 * m, Impulse: 32 * m, Pace: percent(105), Price: 600,
		}},

		Submachine: {name: "submachine gun", since: Arsenal, about: "Quick, and as steady on the run as standing.", gun: GunTuning{
			Damage: 12, Pellets: 1, Speed: 56 * m, Range: 26 * m, Interval: 4, Reload: 85, Magazine: 32, Spare: 128, Automatic: 1,
			Spread: tenths(18), Recoil: tenths(7), MaxRecoil: tenths(45), Recovery: 20,
			Impulse: 25 * m, Pace: percent(106), Price: 1300,
		}},
		Suppressed: {name: "suppressed gun", since: Arsenal, quiet: true, about: "Nobody beyond 12 m hears it.", gun: GunTuning{
			Damage: 14, Pellets: 1, Speed: 50 * m, Range: 30 * m, Interval: 5, Reload: 95, Magazine: 25, Spare: 100, Automatic: 1,
			Spread: tenths(8), MoveSpread: tenths(6), Recoil: tenths(6), MaxRecoil: tenths(30), Recovery: 16,
			Impulse: 22 * m, Pace: percent(104), Price: 1600,
		}},
		Rifle: {name: "rifle", since: Original, pickup: arena.Rifle, about: "Good at any range. Steady in bursts, wild if held.", gun: GunTuning{
			Damage: 15, Pellets: 1, Speed: 66 * m, Range: 44 * m, Interval: 6, Reload: 105, Magazine: 30, Spare: 120, Automatic: 1, Bounces: 1,
			Spread: tenths(6), MoveSpread: tenths(12), Recoil: tenths(10), MaxRecoil: tenths(55), Recovery: 18,
			Kick: cm(12), Impulse: 40 * m, Pace: percent(100), Price: 2500,
		}},
		Carbine: {name: "carbine", since: Arsenal, about: "Three fast rounds in a tight group for each pull.", gun: GunTuning{
			Damage: 21, Pellets: 1, Speed: 80 * m, Range: 46 * m, Interval: 17, Reload: 100, Magazine: 24, Spare: 96, Bounces: 1, Burst: 3,
			Spread: tenths(3), MoveSpread: tenths(10), Recoil: tenths(7), MaxRecoil: tenths(30), Recovery: 16,
			Kick: cm(10), Impulse: 40 * m, Pace: percent(100), Price: 2300,
		}},
		BattleRifle: {name: "battle rifle", since: Arsenal, about: "Single shots that go through crates and thin walls.", gun: GunTuning{
			Damage: 37, Pellets: 1, Speed: 90 * m, Range: 52 * m, Interval: 14, Reload: 125, Magazine: 15, Spare: 60, Bounces: 1,
			Spread: tenths(3), MoveSpread: tenths(20), Recoil: tenths(26), MaxRecoil: tenths(60), Recovery: 24,
			Kick: cm(45), Impulse: 90 * m, Pace: percent(94), Price: 3000, Pierce: cm(120),
		}},
		Shotgun: {name: "shotgun", since: Original, pickup: arena.Shotgun, about: "Ends a close fight in one blast.", gun: GunTuning{
			Damage: 12, Pellets: 9, Speed: 52 * m, Range: 17 * m, Interval: 46, Reload: 130, Magazine: 6, Spare: 24,
			Spread: tenths(75), Recoil: tenths(20), MaxRecoil: tenths(30), Recovery: 10,
			Kick: 3 * m, Impulse: 36 * m, Pace: percent(100), Price: 1200,
		}},
		AutoShotgun: {name: "auto shotgun", since: Arsenal, about: "Lighter blasts for as long as you hold the trigger.", gun: GunTuning{
			Damage: 9, Pellets: 6, Speed: 50 * m, Range: 15 * m, Interval: 16, Reload: 155, Magazine: 10, Spare: 40, Automatic: 1,
			Spread: tenths(70), Recoil: tenths(22), MaxRecoil: tenths(50), Recovery: 14,
			Kick: cm(130), Impulse: 28 * m, Pace: percent(95), Price: 2100,
		}},
		MachineGun: {name: "machine gun", since: Arsenal, about: "A hundred rounds that chew through cover. Stand still.", gun: GunTuning{
			Damage: 17, Pellets: 1, Speed: 70 * m, Range: 48 * m, Interval: 5, Reload: 270, Magazine: 100, Spare: 200, Automatic: 1, Bounces: 1,
			Spread: tenths(14), MoveSpread: tenths(38), Recoil: tenths(5), MaxRecoil: tenths(22), Recovery: 10,
			Kick: cm(30), Impulse: 55 * m, Pace: percent(80), Price: 4200, Pierce: cm(70),
		}},
		Marksman: {name: "marksman rifle", since: Original, pickup: arena.Marksman, about: "A short scope, and a bullet that skips off walls twice.", gun: GunTuning{
			Damage: 78, Pellets: 1, Speed: 120 * m, Range: 70 * m, Interval: 62, Reload: 150, Magazine: 5, Spare: 20, Bounces: 2,
			MoveSpread: tenths(24), Recoil: tenths(60), MaxRecoil: tenths(80), Recovery: 19,
			Kick: cm(160), Impulse: 240 * m, Pace: percent(88), Price: 2000, Scope: percent(135),
		}},
		Sniper: {name: "sniper rifle", since: Arsenal, about: "Sees furthest and kills in one shot, but only through the scope.", gun: GunTuning{
			Damage: 135, Pellets: 1, Speed: 150 * m, Range: 80 * m, Interval: 95, Reload: 200, Magazine: 4, Spare: 16,
			Spread: tenths(28), MoveSpread: tenths(45), Recoil: tenths(80), MaxRecoil: tenths(90), Recovery: 17,
			Kick: cm(260), Impulse: 380 * m, Pace: percent(82), Price: 4700, Scope: percent(170), Pierce: cm(150),
		}},
		Launcher: {name: "rocket launcher", since: Arsenal, about: "A slow rocket. Two wreck a truck.", gun: GunTuning{
			Damage: 70, Pellets: 1, Speed: 26 * m, Range: 48 * m, Interval: 40, Reload: 150, Magazine: 1, Spare: 4,
			Spread: tenths(4), MoveSpread: tenths(14), Recoil: tenths(40), MaxRecoil: tenths(40), Recovery: 12,
			Kick: 2 * m, Impulse: 300 * m, Pace: percent(82), Price: 3800, Blast: BlastTuning{Damage: 130, Radius: 4 * m, Speed: 12 * m},
		}},
		Turret: {name: "turret", since: Vehicles, slot: NoSlot, about: "A gun truck's heavy gun. It never runs dry.", gun: GunTuning{
			Damage: 24, Pellets: 1, Speed: 85 * m, Range: 50 * m, Interval: 6, Reload: 170, Magazine: 50, Automatic: 1, Bounces: 1,
			Spread: tenths(12), MoveSpread: tenths(4), Recoil: tenths(5), MaxRecoil: tenths(25), Recovery: 10,
			Impulse: 90 * m, Pace: percent(100), Pierce: cm(70),
		}},

		Knife: {name: "knife", since: Arsenal, slot: KnifeSlot, about: "You run fastest with it. It kills from behind.", gun: GunTuning{
			Damage: 60, Range: cm(180), Interval: 26, Automatic: 1, Impulse: 120 * m, Pace: percent(116),
		}},
		Blast: {name: "grenade", since: Original, slot: FragSlot, about: "Clears a corner, and hurts vehicles badly.", gun: GunTuning{Pace: percent(106), Price: 300}},
		Smoke: {name: "smoke grenade", since: Arsenal, slot: SmokeSlot, about: "A cloud that stops sight, but not bullets.", gun: GunTuning{Pace: percent(106), Price: 300}},
		Flash: {name: "flash grenade", since: Arsenal, slot: FlashSlot, about: "Blinds enemies who see it, and you too.", gun: GunTuning{Pace: percent(106), Price: 200}},
	}
}()
