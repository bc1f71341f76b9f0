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
	for i := range s.Setup.Sites {
		p.drawSite(&s.Setup.Sites[i], i)
	}
	for _, pickup := range s.Pickups {
		p.drawPickup(pickup)
	}
	for _, drop := range s.Drops {
		if look := art.GunOf(drop.Weapon); p.near(drop.Pos, 2) {
			p.drawLoot(look.Side, placed(drop.Pos, drop.Angle, 1), hue(look.Glow), 0.6)
		}
	}
	p.drawBomb(s)
	for _, prop := range s.Props {
		p.drawProp(prop)
	}
	for i := range s.Trucks {
		p.drawTruck(&s.Trucks[i], p.sightOfTruck(s, &s.Trucks[i]))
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

// drawPlacements draws a bare map's low scenery, and the objects that a match would bring to life.
func (p *Pane) drawPlacements(m *arena.Map) {
	p.drawLow()
	for _, o := range p.objects {
		pose := scene.Pose{Pos: scene.VecOf(o.Pos), Angle: o.Angle.Radians()}
		switch {
		case o.Kind.Pushable():
			p.drawProp(scene.Prop{Pose: pose, Kind: o.Kind})
		case o.Kind.Pickup():
			p.drawPickup(scene.Pickup{Pos: pose.Pos, Kind: o.Kind, Ready: true})
		case o.Kind.Vehicle():
			p.drawTruck(&scene.Truck{Pose: pose, Kind: o.Kind, Team: o.Team, Health: 1}, shaded)
		case o.Kind == arena.Spawn:
			p.sprite(art.SpawnPad, p.atLeast(placed(pose.Pos, pose.Angle, 0.65), 3.5), lit(p.teamHue(o.Team).light(1.2)))
		case o.Kind == arena.Core:
			p.drawCore(scene.Core{Pose: pose})
		case o.Kind == arena.BombSite:
			p.drawSite(o, siteNumber(m, o))
		case o.Kind == arena.Extraction:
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
		look, blink := art.GunOf(prop.Grenade), 0.6+0.4*math.Sin(p.time*26)
		warning := hue(look.Glow)
		p.gleam(prop.Pos, 2.6, warning.light(1.3*blink))
		p.blob(art.Ring, prop.Pos, 0.3+0.45*math.Mod(p.time*3, 1), glowing(warning.light(1-math.Mod(p.time*3, 1)), shaded))
		p.blob(art.Glow, prop.Pos, 0.9, glowing(warning.light(blink), shaded))
		p.sprite(look.Side, at.scaled(0.95, 0.95), finish{body: white.paint(1), neon: warning.light(1 + blink), shine: 0.9})
	}
}

func pickupLook(kind arena.Kind) (art.ID, hue) {
	switch kind {
	case arena.Health:
		return art.Medkit, mint
	case arena.Armour:
		return art.Vest, azure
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
	p.sprite(art.PickupPad, at.scaled(1.15, 1.15), lit(colour.light(0.7)))
	p.drawLoot(id, at.turned(-0.3+0.06*bob).scaled(1.25+0.04*bob, 1.25+0.04*bob), colour, 1)
}

// drawLoot draws something that can be taken, with a rim of light that brings out its outline on any ground.
func (p *Pane) drawLoot(id art.ID, at frame, colour hue, brightness float64) {
	p.sprite(art.Glow, at.scaled(1.3, 0.9), glowing(colour.light(0.3*brightness), shaded))
	if p.camera.Zoom >= farZoom {
		for i := range 6 {
			rim := frame{at.pos.Add(scene.Polar(float64(i)*math.Pi/3, max(0.05, p.pixels(1.2)))), at.x, at.y}
			p.silhouette(id, rim, colour.paint(0.8*brightness))
		}
	}
	p.sprite(id, at, finish{body: white.shade(1.15), neon: colour.light(1.1), shine: 0.9})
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
