package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/rules"
)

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

// drawPerson lets no shadow fall on anybody: whoever the rules leave in sight is drawn whole.
func (p *Pane) drawPerson(s *scene.Scene, who *scene.Person) {
	const seen = alwaysSeen
	team := p.teamHue(who.Team)
	if p.camera.Zoom < farZoom {
		p.blob(art.Disc, who.Pos, max(0.5, p.pixels(2.5)), glowing(team.paint(1), seen))
		return
	}
	hurt := clamp(1 - who.SinceHit/0.14)
	f := finish{body: white.shade(1 + 1.3*hurt), neon: team.light(1.05).plus(white.light(0.3 * hurt)), shine: 0.75, sight: seen}
	body := *who
	switch {
	case who.Driving() && who.SinceShot > gunStaysOut && who.Reload == 0:
		body.Angle, body.Weapon = s.Trucks[who.Truck].Angle, rules.NoWeapon
	case who.Truck == rules.NoTruck:
		p.gleam(who.Pos, 2.4, team.light(0.3))
		p.blob(art.Smoke, p.shadowOf(frame{pos: who.Pos}, 0.6).pos, 1, glowing(black.paint(0.6), seen))
		if who.ID == s.Viewer {
			p.blob(art.Ring, who.Pos, 0.86, glowing(team.light(0.4), seen))
		}
	}
	if s.Bomb.State != rules.NoBomb && s.Bomb.Worker == who.ID {
		body.Weapon = rules.NoWeapon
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
	if s.Bomb.State == rules.Carried && s.Bomb.Carrier == who.ID && s.Bomb.Worker != who.ID {
		f.neon = alarm.light(1.2)
		p.sprite(art.Bomb, placed(who.Pos, body.Angle, 1).moved(-0.52, 0).turned(math.Pi/2).scaled(0.8, 0.8), f)
	}
	if look := art.GunOf(who.Weapon); who.SinceShot < 0.06 && look.Flash > 0 {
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
	wear, look := art.OutfitOf(who.Team, int(who.ID)), art.GunOf(who.Weapon)
	at, swing := placed(who.Pos, who.Angle, personScale), 0.0
	if who.Truck != rules.NoTruck {
		at = at.scaled(0.86, 0.86)
	} else if speed := who.Vel.Len(); speed > 0.2 {
		swing = math.Sin(who.Stride*2.6) * clamp(speed/3)
		hips := placed(who.Pos, who.Vel.Angle(), personScale)
		for _, side := range [2]float64{-1, 1} {
			step := 0.46 * swing * side
			p.sprite(wear.Leg, hips.moved(step, 0.16*side).scaled(math.Copysign(1, step), 1), f)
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
	case look.Hold == art.InOneHand:
		// A slash crosses the body at once, and the arm comes back slowly.
		slash := math.Min(clamp(who.SinceShot/0.07), clamp((0.34-who.SinceShot)/0.2))
		torso = torso.turned(-0.5 * slash)
		hand = at.turned(0.6-1.5*slash).moved(look.Grip+0.25*slash, 0).turned(-0.6 + 0.3*slash)
		right, left = hand.pos, torso.at(xy(0.3, -0.36))
	case look.Hold == art.OnShoulder:
		torso, hand = torso.turned(0.2), hand.moved(0, 0.24)
		right, left = hand.pos, hand.at(xy(look.Foregrip, -0.06))
	case look.Hold == art.AtShoulder:
		torso = torso.turned(0.28)
	}
	// A reload sends the free hand to the belt and back.
	left = left.Towards(at.at(xy(0.22, -0.3)), busy*(0.5+0.5*math.Sin(who.Reload*4*math.Pi)))
	for i, grip := range [2]vec{left, right} {
		shoulder := torso.at(xy(0.02, 0.72*float64(i)-0.36))
		reach := grip.Sub(shoulder)
		p.sprite(wear.Arm, frame{shoulder, reach.Scale(2), reach.Unit().Across().Scale(personScale)}, f)
		p.sprite(art.Hand, frame{grip, at.x, at.y}, f)
	}
	p.sprite(wear.Torso, torso, f)
	if who.Weapon != rules.NoWeapon {
		p.sprite(look.Held, hand.scaled(1, 1.2), f)
	}
	p.sprite(wear.Head, at.moved(-kick*0.3, 0), f)
	return hand
}

// pose is how somebody lies: the angles of the upper and lower part of each arm and leg, from the way that the head
// points, and how far the body has rolled on to its side.
type pose struct {
	arms, legs [2][2]float64
	roll       float64
}

func poses() [6]pose {
	return [...]pose{
		{arms: [2][2]float64{{-1.2, -0.5}, {1.3, 0.7}}, legs: [2][2]float64{{-2.7, -2.9}, {2.6, 2.9}}},        // spread out
		{arms: [2][2]float64{{-0.4, 0.1}, {2.6, 3}}, legs: [2][2]float64{{3.1, 3.1}, {1.9, 3.3}}},             // crawling
		{arms: [2][2]float64{{1.3, 0.5}, {1.7, 0.6}}, legs: [2][2]float64{{2, 3.6}, {1.6, 3.3}}, roll: 0.35},  // curled up
		{arms: [2][2]float64{{-2.8, -3}, {2.7, 3.2}}, legs: [2][2]float64{{3.05, 2.9}, {3.1, 3.3}}},           // like a plank
		{arms: [2][2]float64{{-0.3, 0.7}, {0.5, -0.3}}, legs: [2][2]float64{{-2.4, -3.6}, {3, 3.1}}},          // arms overhead
		{arms: [2][2]float64{{-2.2, -1.4}, {1, 1.5}}, legs: [2][2]float64{{2.2, 2.6}, {2.9, 4.2}}, roll: 0.2}, // twisted
	}
}

// drawCorpse lays a victim out along the blow, in their own clothes and in one of the poses, never quite the same.
func (p *Pane) drawCorpse(e *scene.Effect, left float64) {
	d, fall, wear := dice(e.Number), coast(e.Age, 9), art.OutfitOf(e.Team, int(e.Victim))
	all := poses()
	lies := all[int(d.roll(0, float64(len(all))))]
	hips := placed(e.Pos, e.Angle+d.roll(-0.8, 0.8)*fall, personScale).scaled(0.5+0.45*fall, math.Copysign(0.95, d.roll(-1, 1)))
	p.sprite(art.Splat, hips.moved(0.3, 0).turned(d.roll(0, 6)).scaled(1.3*coast(e.Age, 1.2), 1.3*coast(e.Age, 1.2)), finish{body: blood.paint(0.75 * left)})
	// The dead are dulled, so that they are never taken for the living.
	dull := func(h hue) finish { return finish{body: h.shade(0.72).times(left)} }
	limb := func(from frame, angles [2]float64, cloth hue, width float64) frame {
		for _, angle := range angles {
			way := scene.Polar(angle+d.roll(-0.22, 0.22), 1)
			x := from.x.Scale(way.X).Add(from.y.Scale(way.Y))
			part := frame{from.pos, x.Scale(0.8 * width), x.Unit().Across().Scale(width)}
			p.sprite(art.Limb, part, dull(cloth))
			from.pos = part.at(xy(0.45, 0))
		}
		return from
	}
	chest := hips.turned(lies.roll).scaled(1, 1-lies.roll)
	for i, side := range [2]float64{-1, 1} {
		foot := limb(hips.moved(0, 0.11*side), lies.legs[i], hue(wear.Trousers), 1.1)
		p.sprite(art.Hand, foot.scaled(1.45, 1.45), dull(0x403848))
		p.sprite(art.Hand, limb(chest.moved(0.56, 0.27*side), lies.arms[i], hue(wear.Sleeves), 0.85), dull(white))
	}
	f := dull(white)
	f.neon = p.teamHue(e.Team).light(left * (0.45 + 2*(1-fall)))
	p.sprite(wear.Back, chest, f)
	p.sprite(wear.Head, hips.turned(lies.roll).moved(0.82, 0).turned(d.roll(-1.3, 1.3)), f)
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
