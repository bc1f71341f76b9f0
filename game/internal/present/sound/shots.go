package sound

import "hypersomnia/game/internal/sim/rules"

// shots returns each gun's sound: a crack of noise, a thump that falls in pitch, a tail, and whatever its action adds.
// Heavier rounds are lower and longer, and a gun that fires fast is short, so that its shots stay apart.
func shots() [rules.WeaponCount]clip {
	var none clip
	return [rules.WeaponCount]clip{
		rules.Pistol: none.hiss(part{0, 0.16, 1}, 5200, 1300).tone(part{0, 0.13, 0.9}, 720, 130).
			hiss(part{0.01, 0.4, 0.14}, 1200, 500).driven(1.6, 0.5),
		rules.Revolver: none.hiss(part{0, 0.22, 1.3}, 4200, 600).tone(part{0, 0.26, 1.3}, 480, 70).ring(part{0, 0.5, 0.12}, 1480).
			hiss(part{0.02, 0.8, 0.2}, 1100, 350).driven(2.2, 0.66),
		rules.MachinePistol: none.hiss(part{0, 0.06, 1}, 6400, 2600).tone(part{0, 0.06, 0.7}, 1100, 260).
			hiss(part{0.01, 0.16, 0.1}, 2400, 1200).driven(1.8, 0.38),
		rules.SawnOff: none.hiss(part{0, 0.55, 1.6}, 1900, 150).tone(part{0, 0.42, 1.6}, 150, 36).hiss(part{0.012, 0.1, 0.9}, 5000, 900).driven(3, 0.78),

		rules.Submachine: none.hiss(part{0, 0.09, 1}, 3000, 1500).tone(part{0, 0.09, 0.9}, 560, 170).ring(part{0.025, 0.05, 0.22}, 1350).
			hiss(part{0.01, 0.24, 0.1}, 1300, 700).driven(1.7, 0.42),
		rules.Suppressed: none.hiss(part{0, 0.08, 0.6}, 1300, 500).tone(part{0, 0.05, 0.4}, 320, 140).ring(part{0.03, 0.04, 0.2}, 3100).driven(1, 0.42),
		rules.Rifle: none.hiss(part{0, 0.14, 1}, 3800, 800).tone(part{0, 0.16, 1.1}, 380, 75).
			ring(part{0.03, 0.06, 0.1}, 2100).hiss(part{0.01, 0.45, 0.16}, 800, 300).driven(2, 0.48),
		rules.Carbine: none.hiss(part{0, 0.08, 1.2}, 6000, 1700).tone(part{0, 0.12, 0.8}, 1700, 120).
			hiss(part{0.01, 0.34, 0.14}, 1900, 800).driven(2, 0.47),
		rules.BattleRifle: none.hiss(part{0, 0.2, 1.3}, 3400, 480).tone(part{0, 0.24, 1.4}, 290, 58).ring(part{0.09, 0.14, 0.12}, 900).
			hiss(part{0.02, 0.75, 0.22}, 700, 240).driven(2.4, 0.62),
		rules.Shotgun: latch(latch(none.hiss(part{0, 0.42, 1.3}, 2800, 260).tone(part{0, 0.34, 1.4}, 210, 44), 0.36, 700), 0.5, 950).
			driven(2.2, 0.72),
		rules.AutoShotgun: latch(none.hiss(part{0, 0.24, 1.2}, 2200, 420).tone(part{0, 0.2, 1.2}, 260, 62), 0.13, 560).driven(2.2, 0.6),
		rules.MachineGun: none.hiss(part{0, 0.13, 1.1}, 2300, 520).tone(part{0, 0.17, 1.5}, 230, 60).ring(part{0.045, 0.08, 0.16}, 3300).
			hiss(part{0.01, 0.5, 0.16}, 520, 200).driven(2.6, 0.54),
		rules.Marksman: none.hiss(part{0, 0.1, 1.4}, 6800, 3000).tone(part{0, 0.36, 0.6}, 2900, 190).tone(part{0, 0.4, 1.2}, 190, 48).
			hiss(part{0.02, 1.2, 0.3}, 1500, 220).driven(2, 0.72),
		rules.Sniper: latch(latch(none.hiss(part{0, 0.16, 1.8}, 6000, 1100).tone(part{0, 0.7, 1.8}, 160, 32).
			hiss(part{0.03, 1.9, 0.45}, 900, 110).driven(2.8, 0.85), 0.85, 620), 1.12, 840),
		rules.Launcher: none.tone(part{0, 0.3, 1.3}, 140, 45).hiss(part{0, 0.15, 0.9}, 900, 300).hiss(part{0.05, 1.5, 0.7}, 700, 3000).driven(1.6, 0.7),
		rules.Turret: none.hiss(part{0, 0.16, 1.1}, 1700, 320).tone(part{0, 0.22, 1.8}, 165, 46).ring(part{0.01, 0.22, 0.24}, 470).
			hiss(part{0.02, 0.55, 0.18}, 420, 160).driven(2.6, 0.62),
	}
}
