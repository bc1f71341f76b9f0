package render

import (
	"math"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
)

// wind is the direction, in radians, in which flames lean and smoke drifts.
const wind = -2.2

const soot hue = 0x201c20

// cooling returns the light of a flame as its heat falls from 1 to 0: the green goes first, which leaves red.
func cooling(heat float64) tint {
	heat = clamp(heat)
	return tint{float32(heat), float32(heat * (0.6 + 0.4*heat)), float32(heat * heat * heat), 0}
}

// drawExplosion draws a fireball on its own soot, since fire adds light and would be lost on bright ground.
func (p *Pane) drawExplosion(e *scene.Effect, d dice) {
	radius := fixed.Metres(e.Amount).Float()
	p.puffs(e, d+1, 5, radius*0.75, 2.4, soot.paint(0.85), shaded)
	p.debris(e, d+2, 12, math.Pi, radius, 0.18, 0x30303a)
	p.sparks(e, d+3, 30, math.Pi, radius*1.5, fire, alwaysSeen)
	if left := 1 - e.Age/0.3; left > 0 {
		p.blob(art.Ring, e.Pos, radius*(1-0.85*left*left), glowing(spark.light(0.6*left), alwaysSeen))
	}
	for range 3 {
		pos, size, lasts := e.Pos.Add(scene.Polar(d.roll(0, 2*math.Pi), radius*d.roll(0.1, 0.45))), d.roll(0.3, 0.55), d.roll(0.9, 1.8)
		p.drawFlames(pos, size*clamp(3*e.Age-0.6)*clamp(2*(lasts-e.Age)), dice(d.roll(0, 1e9)), shaded)
	}
	heat := 1 - e.Age/(0.5+0.03*radius)
	if heat <= 0 {
		return
	}
	p.shine(e.Pos, radius*2.8, fire.light(2*heat*heat).plus(white.light(clamp(1-e.Age/0.12))))
	swell := radius * (0.25 + 0.75*coast(e.Age, 13))
	p.sprite(art.Cloud, placed(e.Pos, d.roll(0, 6), swell*0.95), glowing(soot.paint(0.95*clamp(3*heat)), alwaysSeen))
	for range 9 {
		jet := placed(e.Pos, d.roll(0, 2*math.Pi), swell*d.roll(0.25, 0.4)).moved(2.1-1.2*heat, 0).scaled(1, d.roll(0.6, 1))
		p.sprite(art.Flame, jet, glowing(cooling(heat*1.25-0.3).times(0.75), alwaysSeen))
	}
	for i := range 2 {
		at := placed(e.Pos, d.roll(0, 6)+e.Age*d.roll(-1, 1), swell*(0.82-0.3*float64(i)))
		p.sprite(art.Fireball, at, glowing(cooling(heat*1.2).times(0.8), alwaysSeen))
	}
	p.sprite(art.Burst, placed(e.Pos, d.roll(0, 2), radius*0.8), glowing(white.light(1.4*clamp(1-e.Age/0.1)), alwaysSeen))
}

// drawFlames draws a fire of some size: tongues that are born at its root, lick downwind and cool.
func (p *Pane) drawFlames(root vec, size float64, seed dice, s sight) {
	const tongues = 6
	if size <= 0 {
		return
	}
	p.blob(art.Glow, root, 1.8*size, glowing(fire.light(0.4), s))
	for i := range tongues {
		cycle, age := math.Modf(p.time*2.3 + float64(i)/tongues + float64(seed%7)/7)
		d := seed<<24 + dice(cycle)<<4 + dice(i)
		at := placed(root, wind+d.roll(-0.55, 0.55), size*d.roll(0.8, 1.2)).moved(0.3+0.9*age, d.roll(-0.45, 0.45))
		at = at.scaled(0.8+0.5*age, math.Copysign(1.1-0.5*age, d.roll(-1, 1)))
		p.sprite(art.Flame, at, glowing(cooling(1.2-1.2*age).times(0.8*clamp(6*age)), s))
	}
}

// drawRocket draws a rocket on its flame. The puffs of its trail stay where they were left.
func (p *Pane) drawRocket(t scene.Tracer) {
	const trail, apart = 9.0, 0.45
	at := placed(t.Head, t.Head.Sub(t.Tail).Angle(), 1)
	for behind := math.Mod(t.Flown, apart) + apart; behind < min(trail, t.Flown-1); behind += apart {
		d, age := dice(math.Round((t.Flown-behind)/apart)), behind/trail
		puff := at.moved(-behind, d.roll(-0.4, 0.4)*age).turned(d.roll(0, 6)).scaled(0.35+0.7*age, 0.35+0.7*age)
		p.sprite(art.Smoke, puff, finish{body: white.paint(0.7 * (1 - age) * t.Strength), shine: 0.4, sight: alwaysSeen})
	}
	if t.Strength == 1 {
		p.gleam(t.Head, 5, fire.light(1.2))
		p.sprite(art.Flame, at.moved(-1.05, 0).scaled(-0.85-0.12*math.Sin(p.time*70), 0.6), glowing(white.light(1.4), alwaysSeen))
		p.sprite(art.Rocket, at.scaled(1.2, 1.2), finish{body: white.paint(1), shine: 0.9, sight: alwaysSeen})
	}
}

func (p *Pane) drawFlash(e *scene.Effect, d dice) {
	p.puffs(e, d+1, 3, 1.4, 1.1, white.paint(0.4), shaded)
	if left := 1 - e.Age/0.3; left > 0 {
		p.shine(e.Pos, 1.4*fixed.Metres(e.Amount).Float(), white.light(3*left*left))
		p.sprite(art.Burst, placed(e.Pos, d.roll(0, 2), 5*left), glowing(white.light(2*left), shaded))
	}
}

// drawClouds comes before people are drawn: those whom smoke hides are not drawn at all, and the rest must show.
func (p *Pane) drawClouds(s *scene.Scene) {
	const heaps = 16
	for _, c := range s.Clouds {
		pos, radius := scene.VecOf(c.Pos), c.Radius.Float()
		if !p.near(pos, 1.3*radius) {
			continue
		}
		d := dice(uint32(c.Pos.X))<<32 | dice(uint32(c.Pos.Y))
		for i := range heaps {
			out := math.Sqrt(1 - float64(i+1)/heaps)
			at := pos.Add(scene.Polar(2.4*float64(i)+0.05*p.time, 0.72*radius*out))
			size := radius * (0.56 + 0.04*math.Sin(p.time*0.8+d.roll(0, 7)))
			grey := hue(0xd4dae6).shade(1 - 0.22*out).times(0.92 * clamp(radius))
			p.sprite(art.Cloud, placed(at, d.roll(-0.6, 0.6)+0.3*math.Sin(0.3*p.time+float64(i)), size), finish{body: grey, shine: 0.3, sight: alwaysSeen})
		}
	}
}
