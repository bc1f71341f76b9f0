package render

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// coast returns the share of its whole way that something thrown has gone after a time.
func coast(age, drag float64) float64 { return 1 - math.Exp(-age*drag) }

func crashSpeed(e *scene.Effect) float64 { return fixed.Metres(e.Amount).Float() }

// drawStains draws what is left lying on the ground: tyre marks, scorches, blood, the fallen and their casings.
func (p *Pane) drawStains(s *scene.Scene) {
	if p.camera.Zoom < farZoom {
		return
	}
	for _, m := range s.Marks {
		if p.near(m.To, 2) {
			p.stripe(spanning(m.From, m.To, 0.2), black.paint(0.5*m.Strength))
		}
	}
	for _, kind := range [...]rules.EventKind{rules.Explosion, rules.Hit, rules.Kill, rules.Shot} {
		for i := range s.Effects {
			if e := &s.Effects[i]; e.Kind == kind && e.Age >= 0 && p.near(e.Pos, 9) {
				p.drawStain(e, clamp((scene.Lifetime(kind)-e.Age)/2))
			}
		}
	}
}

func (p *Pane) drawStain(e *scene.Effect, left float64) {
	d := dice(e.Number)
	at := placed(e.Pos, e.Angle, 1)
	switch e.Kind {
	case rules.Explosion:
		p.sprite(art.Scorch, placed(e.Pos, d.roll(0, 6), 0.45*fixed.Metres(e.Amount).Float()), finish{body: black.paint((0.4 + 0.4*math.Exp(-e.Age/3)) * left)})
	case rules.Hit:
		size := d.roll(0.3, 0.55) * coast(e.Age, 16)
		p.sprite(art.Splat, at.moved(d.roll(0.6, 1.3), d.roll(-0.3, 0.3)).scaled(1.5*size, size), finish{body: blood.paint(0.7 * left)})
	case rules.Kill:
		p.drawCorpse(e, left)
	default:
		brass, flown := hue(art.GunOf(e.Weapon).Casing), coast(e.Age, 6)
		if brass == black {
			return
		}
		at = at.moved(0.5+d.roll(-0.7, 0.3)*flown, d.roll(0.7, 1.7)*flown).turned(d.roll(6, 18) * flown)
		p.sprite(art.Casing, at.scaled(2-flown*0.9, 2-flown*0.9), finish{body: brass.paint(left), shine: float32(1 - 0.8*flown), sight: concealed})
	}
}

// drawEffects draws what is in the air.
func (p *Pane) drawEffects(s *scene.Scene) {
	for i := range s.Trucks {
		p.drawTruckFumes(&s.Trucks[i], dice(i), p.sightOfTruck(s, &s.Trucks[i]))
	}
	for i := range s.Effects {
		if e := &s.Effects[i]; e.Age >= 0 && e.Age < 2.5 && p.near(e.Pos, 28) {
			p.drawEffect(s, e)
		}
	}
	for _, t := range s.Tracers {
		if !p.near(t.Head, 8) {
			continue
		}
		if t.Weapon == rules.Launcher {
			p.drawRocket(t)
			continue
		}
		// No shadow ever hides a bullet: whatever hits a player has been on their screen.
		team, width := p.teamHue(t.Team), max(art.GunOf(t.Weapon).Tracer, p.pixels(5))
		p.sprite(art.Streak, spanning(t.Tail, t.Head, width*1.3), glowing(team.light(1.3*t.Strength), alwaysSeen))
		p.sprite(art.Streak, spanning(t.Tail.Towards(t.Head, 0.4), t.Head, width*0.75), glowing(white.light(1.1*t.Strength), alwaysSeen))
		p.gleam(t.Head, 6*width, team.light(0.55*t.Strength))
	}
}

func (p *Pane) drawEffect(s *scene.Scene, e *scene.Effect) {
	d, team := dice(e.Number), p.teamHue(e.Team)
	switch e.Kind {
	case rules.Shot:
		if left, flash := 1-e.Age/0.08, art.GunOf(e.Weapon).Flash; left > 0 {
			p.shine(e.At(xy(0.3, 0)), 4+5*flash, spark.light(left*min(2*flash, 1)))
		}
	case rules.Slashed:
		if left := 1 - e.Age/0.18; left > 0 {
			sweep := 1.6 * coast(e.Age, 30)
			p.arc(e.Pos, 1.35, e.Angle+0.8-sweep, sweep, 0.45*left, glowing(white.light(0.8*left), p.sightOf(s, e.Team)))
		}
	case rules.Footstep:
		if s.Setup.Map.Terrain.Sample(e.Pos.Fixed()).Height < 0 {
			p.pulse(e, 1.1, 0.6, 0x406070, p.sightOf(s, e.Team))
		}
	case rules.SmokeBurst:
		p.sparks(e, d, 8, math.Pi, 1.6, spark, shaded)
	case rules.FlashBurst:
		p.drawFlash(e, d)
	case rules.Promoted:
		p.pulse(e, 2.4, 0.6, gold, p.sightOf(s, e.Team))
	case rules.BombPlanted:
		p.pulse(e, 7, 0.9, alarm, shaded)
	case rules.BombDefused:
		p.pulse(e, 7, 0.9, mint, shaded)
	case rules.Impact, rules.Ricochet, rules.Pierced:
		p.drawImpact(e, d)
	case rules.Hit:
		p.sparks(e, d, 7, 0.6, 1.7, alarm, concealed)
		p.sprite(art.Burst, placed(e.Pos, d.roll(0, 2), 0.6), glowing(white.light(clamp(1-e.Age/0.09)), concealed))
	case rules.Explosion:
		p.drawExplosion(e, d)
	case rules.Crash:
		if speed := crashSpeed(e); speed > 6 {
			p.sparks(e, d, min(int(speed), 18), math.Pi, speed/6, spark, shaded)
			p.puffs(e, d, 3, 1.3, 0.9, white.paint(0.3), shaded)
		}
	case rules.Shattered:
		p.debris(e, d, 16, math.Pi, 2, 0.14, 0xc8f0ff)
	case rules.Dashed:
		p.puffs(e, d, 3, 0.8, 0.5, white.paint(0.3), p.sightOf(s, e.Team))
	case rules.Spawned:
		p.pulse(e, 2.2, 0.5, team, p.sightOf(s, e.Team))
	case rules.Kill:
		p.pulse(e, 2.6, 0.4, team, shaded)
		p.sparks(e, d, 14, math.Pi, 2.4, team, shaded)
	case rules.PickedUp:
		colour := hue(art.GunOf(e.Weapon).Glow)
		if kind := arena.Kind(e.Amount); kind.Pickup() {
			_, colour = pickupLook(kind)
		}
		p.pulse(e, 1.5, 0.35, colour, p.sightOf(s, e.Team))
	case rules.CoreTaken, rules.CoreLoaded, rules.CoreDropped, rules.CoreReturned:
		p.pulse(e, 4, 0.7, violet, alwaysSeen)
	default:
	}
}

// pulse draws a ring that widens and fades.
func (p *Pane) pulse(e *scene.Effect, radius, lasts float64, colour hue, s sight) {
	if left := 1 - e.Age/lasts; left > 0 {
		p.blob(art.Ring, e.Pos, radius*(1-0.85*left*left), glowing(colour.light(left), s))
	}
}

// sparks draws streaks that fly up to a reach, within a spread either side of the effect's angle.
func (p *Pane) sparks(e *scene.Effect, d dice, count int, spread, reach float64, colour hue, s sight) {
	for range count {
		path, lasts := scene.Polar(e.Angle+d.roll(-spread, spread), reach*d.roll(0.3, 1)), d.roll(0.14, 0.3)+reach*0.06
		if left := 1 - e.Age/lasts; left > 0 {
			head, tail := coast(e.Age+0.01, 2.5/lasts), coast(max(e.Age-0.05, 0), 2.5/lasts)
			streak := spanning(e.Pos.Add(path.Scale(tail)), e.Pos.Add(path.Scale(head)), max(0.17, p.pixels(4)))
			p.sprite(art.Streak, streak, glowing(colour.light(2.2*left), s))
		}
	}
}

// puffs draws smoke or dust that spreads to a reach.
func (p *Pane) puffs(e *scene.Effect, d dice, count int, reach, lasts float64, colour tint, s sight) {
	if e.Age >= lasts {
		return
	}
	spread := coast(e.Age, 4/lasts)
	for range count {
		pos := e.Pos.Add(scene.Polar(d.roll(0, 2*math.Pi), reach*d.roll(0.2, 0.8)*spread))
		at := placed(pos, d.roll(0, 6)+e.Age*d.roll(-1, 1), reach*(0.25+0.45*spread))
		p.sprite(art.Smoke, at, finish{body: colour.times(1 - e.Age/lasts), shine: 0.15, sight: s})
	}
}

// debris draws solid bits that are flung out, tumble and come to rest.
func (p *Pane) debris(e *scene.Effect, d dice, count int, spread, reach, size float64, colour hue) {
	flown, left := coast(e.Age, 7), clamp((1.1-e.Age)*3)
	for range count {
		pos := e.Pos.Add(scene.Polar(e.Angle+d.roll(-spread, spread), reach*d.roll(0.3, 1)*flown))
		p.sprite(art.Shard, placed(pos, d.roll(0, 12)*flown, size*d.roll(0.5, 1)), finish{body: colour.paint(left), shine: 0.3})
	}
}

func (p *Pane) drawImpact(e *scene.Effect, d dice) {
	flash := clamp(1 - e.Age/0.1)
	switch e.Surface {
	case rules.Wood:
		p.debris(e, d, 5, 1.2, 1.3, 0.12, 0xe0aa6a)
	case rules.Shield:
		p.pulse(e, 0.7, 0.2, azure, concealed)
	case rules.Earth:
		p.debris(e, d, 5, 1, 1.1, 0.1, 0x6a5038)
		p.puffs(e, d, 2, 1, 0.8, hue(0xc0a880).paint(0.55), shaded)
		return
	case rules.Metal:
		p.sparks(e, d, 8, 1.3, 2, spark, shaded)
	default:
		p.sparks(e, d, 5, 1.1, 1.4, spark, shaded)
		p.puffs(e, d, 1, 0.8, 0.55, white.paint(0.4), shaded)
	}
	if flash > 0 {
		p.sprite(art.Burst, placed(e.Pos, d.roll(0, 2), 0.5), glowing(spark.light(1.4*flash), shaded))
		p.gleam(e.At(xy(0.3, 0)), 1.8, spark.light(flash))
	}
}
