package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// outfit is a faction's sprites.
type outfit struct{ torso, head, arm, leg, corpse art.ID }

func outfitOf(team arena.Team) outfit {
	if team == arena.Resistance {
		return outfit{art.RebelTorso, art.RebelHead, art.RebelArm, art.RebelLeg, art.RebelCorpse}
	}
	return outfit{art.TrooperTorso, art.TrooperHead, art.TrooperArm, art.TrooperLeg, art.TrooperCorpse}
}

// personScale draws people a little larger than they collide, so that they read at a glance.
const personScale = 1.12

// gunStaysOut is how many seconds after a shot a driver turns back to the wheel.
const gunStaysOut = 0.8

func (p *Pane) drawPeople(s *scene.Scene) {
	for i := range s.Ghosts {
		p.drawGhost(&s.Ghosts[i])
	}
	for i := range s.People {
		who := &s.People[i]
		if p.near(who.Pos, 10) && (!who.Hidden || !p.options.Shadows) {
			p.drawPerson(s, who)
		}
	}
}

func (p *Pane) drawPerson(s *scene.Scene, who *scene.Person) {
	team, seen := p.teamHue(who.Team), p.sightOf(s, who.Team)
	if p.camera.Zoom < farZoom {
		p.blob(art.Disc, who.Pos, max(0.5, p.pixels(2.5)), glowing(team.paint(1), seen))
		return
	}
	hurt := clamp(1 - who.SinceHit/0.14)
	f := finish{body: white.shade(1 + 1.3*hurt), neon: team.light(1.05).plus(white.light(0.3 * hurt)), shine: 0.6, sight: seen}
	body := *who
	switch {
	case who.Driving() && who.SinceShot > gunStaysOut && who.Reload == 0:
		body.Angle, body.Weapon = s.Trucks[who.Truck].Angle, rules.NoWeapon
	case who.Truck == rules.NoTruck:
		p.gleam(who.Pos, 2.4, team.light(0.5))
		p.blob(art.Smoke, who.Pos, 1, glowing(black.paint(0.6), seen))
		if who.ID == s.Viewer {
			p.blob(art.Ring, who.Pos, 0.86, glowing(team.light(0.4), seen))
		}
	}
	if who.ID == s.Viewer {
		p.shine(who.Pos, 13, hue(0xc8d8ff).light(0.3))
	}
	if who.Dashing {
		for i := 3.0; i > 0; i-- {
			echo := body
			echo.Pos = who.Pos.Sub(who.Vel.Scale(0.03 * i))
			p.drawFigure(&echo, glowing(team.light(0.45/i), seen))
		}
	}
	hand := p.drawFigure(&body, f)
	if look := art.GunOf(who.Weapon); who.SinceShot < 0.06 {
		d := dice(math.Round((s.Time - who.SinceShot) * 60))
		size, left := look.Flash*d.roll(0.8, 1.2), 1-who.SinceShot/0.09
		muzzle := hand.moved(look.Muzzle, 0)
		p.blob(art.Glow, muzzle.pos, 2*size, glowing(fire.light(0.7*left), seen))
		p.sprite(art.Flash, muzzle.scaled(size, size*d.roll(0.6, 1)), glowing(spark.light(1.5*left), seen))
	}
	if who.Protected {
		p.blob(art.Ring, who.Pos, 0.95+0.04*math.Sin(p.time*12), glowing(team.light(0.5).plus(white.light(0.3)), seen))
	}
}

// drawFigure assembles a person from legs, arms, gun, torso and head, and returns the gun's frame.
func (p *Pane) drawFigure(who *scene.Person, f finish) frame {
	wear, look := outfitOf(who.Team), art.GunOf(who.Weapon)
	at, swing := placed(who.Pos, who.Angle, personScale), 0.0
	if who.Truck != rules.NoTruck {
		at = at.scaled(0.86, 0.86)
	} else if speed := who.Vel.Len(); speed > 0.2 {
		swing = math.Sin(who.Stride*2.6) * clamp(speed/3)
		hips := placed(who.Pos, who.Vel.Angle(), personScale)
		for _, side := range [2]float64{-1, 1} {
			step := 0.46 * swing * side
			p.sprite(wear.leg, hips.moved(step, 0.16*side).scaled(math.Copysign(1, step), 1), f)
		}
	}
	kick := look.Kick * math.Exp(-who.SinceShot*16)
	busy := clamp(math.Sin(who.Reload*math.Pi) * 3)
	torso := at.moved(-kick*0.4, 0).turned(0.1 * swing)
	hand := at.moved(look.Grip-kick-0.06*busy, 0.04).turned(-0.75 * busy)
	right, left := hand.pos, hand.at(xy(look.Foregrip, -0.04))
	switch {
	case who.Weapon == rules.NoWeapon:
		right, left = at.at(xy(0.52, 0.18)), at.at(xy(0.52, -0.18))
	case !look.Sidearm:
		torso = torso.turned(0.28)
	}
	// A reload sends the free hand to the belt and back.
	left = left.Towards(at.at(xy(0.22, -0.3)), busy*(0.5+0.5*math.Sin(who.Reload*4*math.Pi)))
	for i, grip := range [2]vec{left, right} {
		shoulder := torso.at(xy(0.02, 0.72*float64(i)-0.36))
		reach := grip.Sub(shoulder)
		p.sprite(wear.arm, frame{shoulder, reach.Scale(2), reach.Unit().Across().Scale(personScale)}, f)
		p.sprite(art.Glove, frame{grip, at.x, at.y}, f)
	}
	p.sprite(wear.torso, torso, f)
	if who.Weapon != rules.NoWeapon {
		p.sprite(look.Held, hand.scaled(1, 1.2), f)
	}
	p.sprite(wear.head, at.moved(-kick*0.3, 0), f)
	return hand
}

// drawGhost draws a figure made of light.
func (p *Pane) drawGhost(g *scene.Ghost) {
	if !p.near(g.Pos, 5) {
		return
	}
	glow := ghostHue(g).paint(0.3).plus(ghostHue(g).light(0.25))
	who := scene.Person{Pose: g.Pose, Team: g.Team, Weapon: g.Weapon, Truck: rules.NoTruck, SinceShot: 1}
	if g.Riding {
		p.outline(placed(g.Vehicle.Pos, g.Vehicle.Angle, 1).scaled(2.5, 1.2), 0, 0.25, glowing(glow, alwaysSeen))
	}
	p.drawFigure(&who, glowing(glow, alwaysSeen))
}

// ghostHue tells a player's own past, which is violet, from how another sees them.
func ghostHue(g *scene.Ghost) hue {
	if g.Remote {
		return mint
	}
	return 0xd9a8ff
}
