package render

import (
	"math"
	"slices"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// drawThings draws the objectives, pickups, props and trucks of a match.
func (p *Pane) drawThings(s *scene.Scene) {
	if slices.Contains(s.Setup.Mode.Info().Needs, arena.Extraction) {
		p.drawExtraction(&s.Setup.Extraction)
	}
	for _, pickup := range s.Pickups {
		p.drawPickup(pickup)
	}
	for _, prop := range s.Props {
		p.drawProp(prop)
	}
	for i := range s.Trucks {
		p.drawTruck(&s.Trucks[i], p.sightOf(s, s.Trucks[i].Team))
	}
	if !s.Core.Present {
		return
	}
	if dragger := s.Person(s.Core.Dragger); dragger != nil {
		p.beam(s.Core.Pos, dragger.Pos, 0.25, glowing(violet.light(1), p.sightOf(s, dragger.Team)))
	}
	p.drawCore(s.Core)
}

// sightOf returns what walls do to a team's people and trucks.
func (p *Pane) sightOf(s *scene.Scene, team arena.Team) sight {
	switch team {
	case arena.NoTeam:
		return shaded
	case s.Team:
		return alwaysSeen
	}
	return concealed
}

// drawPlacements draws a bare map's barriers, and the objects that a match would bring to life.
func (p *Pane) drawPlacements() {
	p.drawBarriers()
	for _, o := range p.objects {
		pose := scene.Pose{Pos: scene.VecOf(o.Pos), Angle: o.Angle.Radians()}
		switch {
		case o.Kind.Pushable():
			p.drawProp(scene.Prop{Pose: pose, Kind: o.Kind})
		case o.Kind.Pickup():
			p.drawPickup(scene.Pickup{Pos: pose.Pos, Kind: o.Kind, Ready: true})
		case o.Kind.Vehicle():
			p.drawTruck(&scene.Truck{Pose: pose, Team: o.Team, Health: 1}, shaded)
		case o.Kind == arena.Spawn:
			p.sprite(art.SpawnPad, p.atLeast(placed(pose.Pos, pose.Angle, 0.65), 3.5), lit(p.teamHue(o.Team).light(1.2)))
		case o.Kind == arena.Core:
			p.drawCore(scene.Core{Pose: pose})
		case o.Kind == arena.Extraction || o.Kind == arena.BombSite:
			p.drawExtraction(o)
		}
	}
}

// drawLightMarkers shows where the lights are, even under a roof.
func (p *Pane) drawLightMarkers() {
	for _, o := range p.objects {
		if o.Kind == arena.Light && p.camera.Zoom >= farZoom {
			p.blob(art.Ring, scene.VecOf(o.Pos), 0.6, glowing(hueOf(o.Colour).light(0.8), alwaysSeen))
		}
	}
}

func (p *Pane) drawProp(prop scene.Prop) {
	if !p.near(prop.Pos, 2) {
		return
	}
	at := p.atLeast(placed(prop.Pos, prop.Angle, 1), 2.5)
	switch prop.Kind {
	case arena.Crate:
		p.sprite(art.Crate, at, lit(tint{}))
	case arena.Barrel:
		p.sprite(art.Barrel, at, lit(tint{}))
	case arena.Block:
		p.sprite(art.Block, at, lit(tint{}))
	default:
		blink := 0.6 + 0.4*math.Sin(p.time*26)
		p.gleam(prop.Pos, 2.6, alarm.light(1.3*blink))
		p.blob(art.Ring, prop.Pos, 0.3+0.45*math.Mod(p.time*3, 1), glowing(alarm.light(1-math.Mod(p.time*3, 1)), shaded))
		p.blob(art.Glow, prop.Pos, 0.9, glowing(alarm.light(blink), shaded))
		p.sprite(art.Grenade, at.scaled(1.35, 1.35), finish{body: white.paint(1), neon: alarm.light(1 + blink), shine: 0.9})
	}
}

func pickupLook(kind arena.Kind) (art.ID, hue) {
	switch kind {
	case arena.Health:
		return art.Medkit, mint
	case arena.Armour:
		return art.Vest, sky
	case arena.Grenades:
		return art.Grenades, 0xc8f050
	default:
		gun := art.GunOf(rules.GunOf(kind))
		return gun.Side, hue(gun.Glow)
	}
}

func (p *Pane) drawPickup(pickup scene.Pickup) {
	if !p.near(pickup.Pos, 3) {
		return
	}
	id, colour := pickupLook(pickup.Kind)
	at := p.atLeast(placed(pickup.Pos, 0, 1), 4)
	if !pickup.Ready {
		p.sprite(art.PickupPad, at, finish{body: white.paint(0.6), neon: colour.light(0.25)})
		return
	}
	bob := math.Sin(p.time*2.4 + pickup.Pos.X)
	p.gleam(pickup.Pos, 2.6, colour.light(0.7))
	p.sprite(art.PickupPad, at.turned(p.time*0.4), lit(colour.light(0.9)))
	p.blob(art.Glow, at.pos, at.x.Len(), glowing(colour.light(0.35), shaded))
	p.sprite(id, at.turned(-0.3+0.06*bob).scaled(1+0.04*bob, 1+0.04*bob), finish{body: white.paint(1), neon: colour.light(1.1), shine: 0.85})
}

func (p *Pane) drawCore(core scene.Core) {
	pulse := 0.85 + 0.15*math.Sin(p.time*4)
	p.shine(core.Pos, 8, violet.light(1.3*pulse))
	if !p.near(core.Pos, 3) {
		return
	}
	at := p.atLeast(placed(core.Pos, core.Angle, 1), 8)
	p.blob(art.Glow, core.Pos, 2.2*pulse, glowing(violet.light(0.6), alwaysSeen))
	p.sprite(art.Core, at, finish{body: white.paint(1), neon: white.light(pulse + 0.15), shine: 0.5, sight: alwaysSeen})
	p.sprite(art.CoreRotor, at.turned(p.time*3), glowing(white.light(0.9), alwaysSeen))
	if core.Winched > 0 && core.Truck == rules.NoTruck {
		p.arc(core.Pos, 1, -math.Pi/2, 2*math.Pi*core.Winched, 0.4, glowing(violet.light(1.4), alwaysSeen))
	}
}

// arc draws part of a neon circle, from an angle through a sweep.
func (p *Pane) arc(centre vec, radius, from, sweep, halo float64, f finish) {
	steps := math.Ceil(sweep / 0.2)
	for i := range int(steps) {
		a, b := from+sweep*float64(i)/steps, from+sweep*float64(i+1)/steps
		at := func(angle, out float64) vec { return centre.Add(scene.Polar(angle, radius+out)) }
		q := quad{at(a, -halo), at(b, -halo), at(b, halo), at(a, halo)}
		p.patch(art.Beam, beamPart(), q, q, f)
	}
}

func (p *Pane) drawExtraction(o *arena.Object) {
	at := p.atLeast(boxOf(o), 6)
	radius, wave := at.x.Len(), math.Mod(p.time*0.4, 1)
	if p.near(at.pos, 1.6*radius) {
		p.gleam(at.pos, 1.6*radius, mint.light(0.5))
		p.sprite(art.Extraction, at.turned(p.time*0.1), lit(mint.light(0.8)))
		p.arc(at.pos, radius*(1-0.7*wave), 0, 2*math.Pi, 0.4, glowing(mint.light(0.5*math.Sin(wave*math.Pi)), shaded))
	}
}

func (p *Pane) drawTruck(t *scene.Truck, s sight) {
	const headlights = 19
	if !p.near(t.Pos, headlights+3) {
		return
	}
	at, team := p.atLeast(placed(t.Pos, t.Angle, 1), 1.6), p.teamHue(t.Team)
	p.contactShadow(at.scaled(2.3, 1), 1, 0.85, s)
	if t.Wrecked {
		p.sprite(art.TruckWreck, at, finish{body: white.paint(1), neon: white.light(0.8 + 0.2*math.Sin(p.time*9)), shine: 0.2, sight: s})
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
		offset := scene.WheelOffset(wheel)
		p.sprite(art.Wheel, at.moved(offset.X, offset.Y*1.04).turned(t.Steer*0.5*float64(1-wheel/2)), f)
	}
	p.sprite(art.Truck, at, f)
	f.body = white.paint(clamp(1.2 - 1.6*t.Health))
	p.sprite(art.TruckDamage, at, f)
	if !t.Driven {
		return
	}
	brakes := 0.55
	if t.Braking {
		brakes = 1.5
	}
	p.shineBeam(light{at.at(xy(1.4, 0)), headlights, lamp.light(1.5), at.x.Unit(), 0.84})
	p.gleam(at.at(xy(-3, 0)), 2.4, alarm.light(brakes))
	for _, side := range [2]float64{-1, 1} {
		p.sprite(art.Glow, at.moved(2.45, side*0.76).scaled(0.9, 0.7), glowing(lamp.light(1.3), s))
		p.sprite(art.Glow, at.moved(-2.42, side*0.84).scaled(0.55, 0.65), glowing(alarm.light(1.3*brakes), s))
	}
}

// drawTruckFumes draws the dust behind a fast truck, the smoke of a damaged one and the flames of a wreck.
func (p *Pane) drawTruckFumes(t *scene.Truck, seed dice, s sight) {
	if !p.near(t.Pos, 10) {
		return
	}
	harm := clamp(1 - 2.2*t.Health)
	for i := range 8 {
		// Each puff is born again every second, somewhere else.
		cycle, age := math.Modf(p.time*0.9 + float64(i)/8)
		d := seed<<32 + dice(cycle)<<4 + dice(i)
		drift, turn := xy(d.roll(-1.6, -0.4), d.roll(-0.3, 1.2)).Sub(t.Vel.Scale(0.3)).Scale(age), d.roll(0, 6)
		fade, source := math.Sin(math.Sqrt(age)*math.Pi), t.At(xy(1.9, d.roll(-0.4, 0.4)))
		if t.Wrecked {
			source = t.At(xy(d.roll(-1.6, 1.9), d.roll(-0.6, 0.6)))
		}
		if harm > 0 {
			p.sprite(art.Smoke, placed(source.Add(drift), turn+age, 0.5+1.5*age), finish{body: hue(0x4a4a55).paint(0.7 * harm * fade), sight: s})
		}
		if harm > 0.6 {
			flame := fire.light(1.4 * clamp(1-1.6*age) * clamp(age*9)).plus(spark.light(0.6 * clamp(1-4*age) * clamp(age*9)))
			p.sprite(art.Billow, placed(source.Add(drift.Scale(0.4)), turn-3*age, harm*(0.9-0.5*age)), glowing(flame, s))
		}
		if t.Skid > 0.1 {
			from := t.At(scene.WheelOffset(2 + i%2))
			p.sprite(art.Smoke, placed(from.Add(drift), turn, 0.4+1.3*age), finish{body: white.paint(0.3 * t.Skid * fade), sight: s})
		}
	}
}
