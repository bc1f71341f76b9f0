package sound

import (
	"math"

	"hypersomnia/game/internal/sim/rules"
)

// bank holds every sound.
type bank struct {
	events   [rules.EventKindCount]clip
	shots    [rules.WeaponCount]clip
	surfaces [rules.Shield + 1]clip

	hitGiven, hitTaken, killGiven, died, roundLost clip
	step, click, engine, skid                      clip
}

func newBank() *bank {
	var none clip
	latch := func(c clip, at, pitch float64) clip {
		return c.hiss(part{at, 0.05, 0.4}, 2*pitch, pitch).ring(part{at, 0.09, 0.14}, pitch)
	}
	door := func(pitch float64) clip {
		return latch(none, 0, 1100).tone(part{0.07, 0.22, 0.6}, pitch*1.6, pitch).hiss(part{0.07, 0.14, 0.4}, 700, 200)
	}
	b := &bank{
		shots: [rules.WeaponCount]clip{
			rules.Pistol: none.hiss(part{0, 0.16, 1}, 5200, 1300).tone(part{0, 0.13, 0.9}, 720, 130).
				hiss(part{0.01, 0.4, 0.14}, 1200, 500).driven(1.6, 0.5),
			rules.Rifle: none.hiss(part{0, 0.14, 1}, 3800, 800).tone(part{0, 0.16, 1.1}, 380, 75).
				ring(part{0.03, 0.06, 0.1}, 2100).hiss(part{0.01, 0.45, 0.16}, 800, 300).driven(2, 0.48),
			rules.Shotgun: latch(latch(none.hiss(part{0, 0.42, 1.3}, 2800, 260).tone(part{0, 0.34, 1.4}, 210, 44), 0.36, 700), 0.5, 950).
				driven(2.2, 0.72),
			rules.Marksman: none.hiss(part{0, 0.1, 1.4}, 6800, 3000).tone(part{0, 0.36, 0.6}, 2900, 190).tone(part{0, 0.4, 1.2}, 190, 48).
				hiss(part{0.02, 1.2, 0.3}, 1500, 220).driven(2, 0.72),
		},
		surfaces: [...]clip{
			rules.Stone:  none.hiss(part{0, 0.1, 0.3}, 3600, 1200).tone(part{0, 0.05, 0.12}, 500, 220),
			rules.Wood:   none.hiss(part{0, 0.08, 0.25}, 1500, 600).tone(part{0, 0.12, 0.3}, 340, 190),
			rules.Metal:  none.hiss(part{0, 0.04, 0.25}, 6000, 3000).ring(part{0, 0.3, 0.14}, 1250),
			rules.Shield: none.tone(part{0, 0.2, 0.16}, 500, 1500).tone(part{0, 0.2, 0.1}, 760, 2200),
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
		},
		hitGiven:  none.ring(part{0, 0.09, 0.24}, 1750),
		hitTaken:  none.tone(part{0, 0.24, 1}, 170, 52).hiss(part{0, 0.12, 0.6}, 2000, 400).driven(1.8, 0.6),
		killGiven: none.notes(part{0, 0.55, 0.24}, 990, 0.07, 0, 7),
		died:      none.tone(part{0, 1.6, 0.4}, 330, 42).tone(part{0, 1.6, 0.3}, 349, 45),
		roundLost: none.notes(part{0, 0.7, 0.2}, 330, 0.2, 7, 3, 2).notes(part{0.62, 2.2, 0.14}, 330, 0.02, -12, -5, 0),
		step:      none.hiss(part{0, 0.09, 0.09}, 1000, 350).tone(part{0, 0.07, 0.07}, 130, 70),
		click:     none.tone(part{0, 0.07, 0.25}, 1500, 950).hiss(part{0, 0.015, 0.1}, 5000, 4000),
		engine: loop(func(t float64) float64 {
			firing := math.Sin(42*t + 1.6*math.Sin(84*t) + 0.9*math.Sin(21*t))
			return 0.16*firing*(1+0.25*math.Sin(7*t)) + 0.05*math.Sin(168*t+3*math.Sin(63*t))
		}),
		skid: loop(func(t float64) float64 {
			return 0.06*math.Sin(910*t+4*math.Sin(37*t)+3*math.Sin(101*t)) + 0.04*math.Sin(1370*t+5*math.Sin(59*t)+2*math.Sin(173*t))
		}),
	}
	for w := range rules.WeaponCount {
		if w.IsGun() && b.shots[w] == nil {
			b.shots[w] = b.shots[rules.Rifle]
		}
	}
	for kind := rules.Footstep; kind < rules.EventKindCount; kind++ {
		b.events[kind] = b.events[rules.Swapped]
	}
	return b
}
