package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// vehicleLook is how a kind of vehicle is drawn. Its shadow, lamps and damage are the truck's, scaled by size.
type vehicleLook struct {
	whole, wreck art.ID
	size         vec
	// engine is how far ahead of the middle it smokes and burns.
	engine float64
}

func vehicleLookOf(kind arena.Kind) vehicleLook {
	switch kind {
	case arena.GunTruck:
		return vehicleLook{art.GunTruck, art.GunTruckWreck, xy(0.97, 1), 1.9}
	case arena.Buggy:
		return vehicleLook{art.Buggy, art.BuggyWreck, xy(0.6, 0.5), -1}
	default:
		return vehicleLook{art.Truck, art.TruckWreck, xy(1, 1), 1.9}
	}
}

// sightOfTruck shows the whole of a vehicle that has a rider in sight.
func (p *Pane) sightOfTruck(s *scene.Scene, t *scene.Truck) sight {
	for i := range s.People {
		if who := &s.People[i]; int(who.Truck) < len(s.Trucks) && &s.Trucks[who.Truck] == t && !who.Hidden {
			return alwaysSeen
		}
	}
	return p.sightOf(s, t.Team)
}

func (p *Pane) drawTruck(t *scene.Truck, s sight) {
	const headlights = 19
	if !p.near(t.Pos, headlights+3) {
		return
	}
	at, team := p.atLeast(placed(t.Pos, t.Angle, 1), 1.6), p.teamHue(t.Team)
	look := vehicleLookOf(t.Kind)
	fitted := at.scaled(look.size.X, look.size.Y)
	p.contactShadow(fitted.scaled(2.3, 1), 1, 0.85, s)
	p.sprite(look.whole, p.shadowOf(at, 0.9), finish{body: p.sky.shade, shine: flat, sight: s})
	if t.Wrecked {
		p.sprite(look.wreck, at, finish{body: white.paint(1), neon: white.light(0.8 + 0.2*math.Sin(p.time*9)), shine: 0.2, sight: s})
		p.shine(t.Pos, 8, fire.light(1.1+0.2*math.Sin(p.time*17)+0.15*math.Sin(p.time*7)))
		return
	}
	f := finish{body: white.paint(1), neon: team.light(1), shine: 0.35, sight: s}
	if t.Team == arena.NoTeam {
		f.neon = team.light(0.5)
	} else if s != concealed || !p.options.Shadows {
		p.gleam(t.Pos, 4.5, team.light(0.8))
	}
	for wheel := range 4 {
		offset := t.Wheel(wheel)
		p.sprite(art.Wheel, at.moved(offset.X, offset.Y*1.04).turned(t.Steer*0.5*float64(1-wheel/2)).scaled(math.Sqrt(look.size.X), 1), f)
	}
	p.sprite(look.whole, at, f)
	if t.Kind == arena.GunTruck && (!t.Gunner || t.Hidden && p.options.Shadows) {
		p.sprite(art.GunOf(rules.Turret).Held, at.moved(-0.6, 0), f)
	}
	f.body = white.paint(clamp(1.2 - 1.6*t.Health))
	p.sprite(art.TruckDamage, fitted, f)
	if !t.Driven {
		return
	}
	brakes := 0.55
	if t.Braking {
		brakes = 1.5
	}
	p.shineBeam(light{fitted.at(xy(1.4, 0)), headlights, lamp.light(1.5), at.x.Unit(), 0.84})
	p.gleam(fitted.at(xy(-3, 0)), 2.4, alarm.light(brakes))
	for _, side := range [2]float64{-1, 1} {
		p.sprite(art.Glow, fitted.moved(2.45, side*0.76).scaled(0.9, 0.7), glowing(lamp.light(1.3), s))
		p.sprite(art.Glow, fitted.moved(-2.42, side*0.84).scaled(0.55, 0.65), glowing(alarm.light(1.3*brakes), s))
	}
}

// drawTruckFumes draws the dust behind a fast truck, the smoke of a damaged one and the flames of a wreck.
func (p *Pane) drawTruckFumes(t *scene.Truck, seed dice, s sight) {
	if !p.near(t.Pos, 10) {
		return
	}
	harm, look := clamp(1-2.2*t.Health), vehicleLookOf(t.Kind)
	for i := range 8 {
		// Each puff is born again every second, somewhere else.
		cycle, age := math.Modf(p.time*0.9 + float64(i)/8)
		d := seed<<32 + dice(cycle)<<4 + dice(i)
		drift, turn := scene.Polar(wind+d.roll(-0.4, 0.4), d.roll(1.5, 3)).Sub(t.Vel.Scale(0.3)).Scale(age), d.roll(0, 6)
		fade, source := math.Sin(math.Sqrt(age)*math.Pi), t.At(xy(look.engine, d.roll(-0.4, 0.4)))
		if t.Wrecked {
			source = t.At(xy(d.roll(-1.6, 1.9)*look.size.X, d.roll(-0.6, 0.6)))
		}
		if harm > 0 {
			p.sprite(art.Smoke, placed(source.Add(drift), turn+age, 0.5+1.5*age), finish{body: hue(0x34343c).paint(0.7 * harm * fade), sight: s})
		}
		if t.Skid > 0.1 {
			from := t.At(t.Wheel(2 + i%2))
			p.sprite(art.Smoke, placed(from.Add(drift), turn, 0.4+1.3*age), finish{body: white.paint(0.3 * t.Skid * fade), sight: s})
		}
	}
	if harm > 0.6 {
		p.drawFlames(t.At(xy(0.85*look.engine, 0)), harm, seed, s)
	}
	if t.Wrecked {
		p.drawFlames(t.At(xy(-0.6*look.engine, 0.3)), 0.8, seed+100, s)
		p.drawFlames(t.At(xy(0, -0.3)), 0.6, seed+200, s)
	}
}
