package sound

import (
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/rules"
)

// bank holds every sound.
type bank struct {
	events   [rules.EventKindCount]clip
	shots    [rules.WeaponCount]clip
	surfaces [rules.Earth + 1]clip
	steps    [terrain.GroundCount]clip

	hitGiven, hitTaken, killGiven, died, roundLost clip
	splash, click, beep, engine, skid              clip
	band                                           band
}

// latch adds the click of a metal catch.
func latch(c clip, at, pitch float64) clip {
	return c.hiss(part{at, 0.05, 0.4}, 2*pitch, pitch).ring(part{at, 0.09, 0.14}, pitch)
}

func newBank() *bank {
	var none clip
	tread := func(from, to, length, thump float64) clip {
		return none.hiss(part{0, length, 0.2}, from, to).hiss(part{0.045, length, 0.1}, from*1.2, to).tone(part{0, 0.09, thump}, 150, 75)
	}
	door := func(pitch float64) clip {
		return latch(none, 0, 1100).tone(part{0.07, 0.22, 0.6}, pitch*1.6, pitch).hiss(part{0.07, 0.14, 0.4}, 700, 200)
	}
	b := &bank{
		shots: shots(),
		surfaces: [...]clip{
			rules.Stone:  none.hiss(part{0, 0.1, 0.3}, 3600, 1200).tone(part{0, 0.05, 0.12}, 500, 220),
			rules.Wood:   none.hiss(part{0, 0.08, 0.25}, 1500, 600).tone(part{0, 0.12, 0.3}, 340, 190),
			rules.Metal:  none.hiss(part{0, 0.04, 0.25}, 6000, 3000).ring(part{0, 0.3, 0.14}, 1250),
			rules.Shield: none.tone(part{0, 0.2, 0.16}, 500, 1500).tone(part{0, 0.2, 0.1}, 760, 2200),
			rules.Earth:  none.hiss(part{0, 0.16, 0.3}, 900, 250).tone(part{0, 0.08, 0.2}, 170, 80),
		},
		steps: [...]clip{
			terrain.Grass: tread(2600, 1300, 0.13, 0.16), terrain.Sand: tread(3800, 2400, 0.17, 0.1), terrain.Dirt: tread(1500, 600, 0.11, 0.2),
			terrain.Rock: tread(2200, 1500, 0.06, 0.2), terrain.Asphalt: tread(1200, 500, 0.07, 0.24), terrain.Concrete: tread(1700, 900, 0.05, 0.26),
			terrain.Mud: tread(400, 1100, 0.18, 0.2),
		},
		events: [rules.EventKindCount]clip{
			rules.Reloading: latch(latch(latch(none, 0, 900).hiss(part{0.12, 0.3, 0.1}, 900, 2200), 0.62, 650), 0.86, 1250),
			rules.DryFired:  latch(none, 0, 1900),
			rules.Swapped:   latch(none.hiss(part{0, 0.16, 0.18}, 700, 2400), 0.1, 1050),
			rules.Dashed:    none.hiss(part{0, 0.4, 0.45}, 350, 1900).tone(part{0, 0.2, 0.2}, 90, 210),
			rules.PickedUp:  none.notes(part{0, 0.3, 0.2}, 660, 0.06, 0, 7, 12),
			rules.Spawned:   none.tone(part{0, 0.7, 0.2}, 140, 660).hiss(part{0, 0.6, 0.1}, 600, 5000).notes(part{0.15, 0.5, 0.08}, 880, 0.07, 0, 7),
			rules.Boarded:   door(70),
			rules.Alighted:  door(95),
			rules.Thrown:    none.ring(part{0, 0.2, 0.12}, 2400).hiss(part{0.05, 0.3, 0.25}, 1500, 500),
			rules.Ricochet:  none.hiss(part{0, 0.05, 0.2}, 5000, 3000).tone(part{0, 0.45, 0.14}, 3900, 1300).tone(part{0, 0.4, 0.06}, 4100, 1370),
			rules.Hit:       none.tone(part{0, 0.13, 0.45}, 260, 90).hiss(part{0, 0.08, 0.3}, 1300, 450),
			rules.Explosion: none.hiss(part{0, 0.3, 1}, 4500, 700).hiss(part{0, 2, 1.3}, 700, 60).tone(part{0, 1.3, 1.8}, 110, 30).
				hiss(part{0.18, 1.3, 0.1}, 3000, 1400).driven(1.8, 0.95),
			rules.Crash: none.tone(part{0, 0.3, 1}, 130, 48).hiss(part{0, 0.35, 0.7}, 1900, 350).ring(part{0.01, 0.45, 0.2}, 310).driven(1.5, 0.7),

			rules.Kill:         none.tone(part{0, 0.5, 0.25}, 420, 70).hiss(part{0.18, 0.25, 0.35}, 500, 150),
			rules.Wrecked:      none.ring(part{0.1, 1.2, 0.25}, 170).ring(part{0.35, 0.6, 0.15}, 410).hiss(part{0.1, 1.4, 0.2}, 2400, 700),
			rules.CoreTaken:    none.notes(part{0, 0.4, 0.2}, 587, 0.16, 0, -5, 0, -5),
			rules.CoreLoaded:   latch(none, 0, 400).notes(part{0.1, 0.5, 0.2}, 440, 0.11, 0, 3, 7, 12),
			rules.CoreDropped:  none.ring(part{0, 0.6, 0.25}, 140).notes(part{0.1, 0.5, 0.2}, 440, 0.14, 7, 3, -2),
			rules.CoreReturned: none.notes(part{0, 0.8, 0.2}, 392, 0.14, 12, 7, 4, 0),
			rules.RoundStarted: none.notes(part{0, 0.5, 0.22}, 330, 0.14, 0, 0, 7).notes(part{0.42, 1.6, 0.15}, 330, 0, -12, 7, 12),
			rules.RoundEnded:   none.notes(part{0, 0.6, 0.2}, 392, 0.13, 0, 4, 7).notes(part{0.42, 2.2, 0.13}, 392, 0.02, -12, 4, 7, 12),
			rules.Joined:       none.notes(part{0, 0.25, 0.07}, 520, 0.08, 0, 5),
			rules.Left:         none.notes(part{0, 0.25, 0.07}, 520, 0.08, 5, 0),
			rules.ChangedTeam:  none.notes(part{0, 0.25, 0.07}, 520, 0.08, 2, 2),

			rules.Pierced:     none.hiss(part{0, 0.14, 0.4}, 2400, 500).tone(part{0, 0.1, 0.3}, 620, 150),
			rules.Slashed:     none.hiss(part{0, 0.22, 0.5}, 900, 5200).ring(part{0.04, 0.2, 0.05}, 3900),
			rules.SmokeBurst:  none.tone(part{0, 0.12, 0.5}, 300, 90).hiss(part{0.03, 3, 0.4}, 5200, 2400),
			rules.FlashBurst:  none.hiss(part{0, 0.25, 1.5}, 7000, 1800).tone(part{0, 0.15, 1}, 900, 140).driven(2.4, 0.85).tone(part{0.05, 2.6, 0.07}, 3700, 3650),
			rules.Dropped:     latch(latch(none.tone(part{0, 0.1, 0.25}, 190, 90), 0, 520), 0.09, 780),
			rules.Bought:      latch(none, 0, 1500).notes(part{0.05, 0.3, 0.14}, 1320, 0.06, 0, 5),
			rules.BombHandled: latch(none, 0, 700).notes(part{0.2, 0.14, 0.22}, 1400, 0.19, 0, 4, 2, 7, 0, 5),

			rules.Assist:       none.notes(part{0, 0.35, 0.16}, 990, 0.07, 0),
			rules.BombTaken:    latch(none, 0, 500).notes(part{0.08, 0.25, 0.16}, 700, 0.1, 0, 7),
			rules.BombDropped:  none.tone(part{0, 0.2, 0.4}, 160, 70).notes(part{0.08, 0.3, 0.16}, 700, 0.1, 7, 0),
			rules.BombPlanted:  none.notes(part{0, 0.5, 0.22}, 622, 0.24, 0, -6, 0, -6).notes(part{0, 2, 0.16}, 78, 0, 0, 13),
			rules.BombDefused:  latch(none, 0, 1300).tone(part{0.05, 0.9, 0.2}, 1900, 180),
			rules.BombExploded: none.hiss(part{0, 3.3, 1.4}, 500, 40).tone(part{0, 2.6, 1.8}, 80, 24).driven(1.8, 0.8),
			rules.Promoted:     none.notes(part{0.15, 0.4, 0.18}, 523, 0.07, 0, 4, 7, 12, 16),
			rules.SidesSwapped: none.notes(part{0, 0.6, 0.17}, 440, 0.16, 0, 7, 7, 0),
			rules.MatchEnded:   none.notes(part{0.9, 0.5, 0.17}, 392, 0.15, 7, 9, 11).notes(part{1.35, 2.2, 0.12}, 392, 0.02, -12, 0, 7, 12, 16),

			rules.DoorOpened: latch(none, 0, 800).hiss(part{0.02, 0.25, 0.16}, 500, 1600),
			rules.DoorShut:   none.hiss(part{0, 0.1, 0.12}, 1400, 600).tone(part{0.06, 0.14, 0.3}, 170, 80),
			rules.Shattered: none.hiss(part{0, 0.3, 0.6}, 7500, 3500).ring(part{0.01, 0.3, 0.14}, 3100).ring(part{0.11, 0.25, 0.09}, 4300).
				ring(part{0.23, 0.3, 0.06}, 3700),
		},
		hitGiven:  none.ring(part{0, 0.09, 0.24}, 1750),
		hitTaken:  none.tone(part{0, 0.24, 1}, 170, 52).hiss(part{0, 0.12, 0.6}, 2000, 400).driven(1.8, 0.6),
		killGiven: none.notes(part{0, 0.55, 0.24}, 990, 0.07, 0, 7),
		died:      none.tone(part{0, 1.6, 0.4}, 330, 42).tone(part{0, 1.6, 0.3}, 349, 45),
		roundLost: none.notes(part{0, 0.7, 0.2}, 330, 0.2, 7, 3, 2).notes(part{0.62, 2.2, 0.14}, 330, 0.02, -12, -5, 0),
		splash:    none.hiss(part{0, 0.3, 0.25}, 1200, 3400).tone(part{0.03, 0.12, 0.1}, 300, 800),
		beep:      none.tone(part{0, 0.2, 0.3}, 2350, 2350),
		band:      newBand(),
		click:     none.tone(part{0, 0.07, 0.25}, 1500, 950).hiss(part{0, 0.015, 0.1}, 5000, 4000),
		engine: loop(func(t float64) float64 {
			firing := sine(42*t + 1.6*sine(84*t) + 0.9*sine(21*t))
			return 0.16*firing*(1+0.25*sine(7*t)) + 0.05*sine(168*t+3*sine(63*t))
		}),
		skid: loop(func(t float64) float64 {
			return 0.06*sine(910*t+4*sine(37*t)+3*sine(101*t)) + 0.04*sine(1370*t+5*sine(59*t)+2*sine(173*t))
		}),
	}
	return b
}
