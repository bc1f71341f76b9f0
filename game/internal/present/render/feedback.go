package render

import (
	"math"
	"strconv"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/rules"
)

// drawFeedback draws what is no part of the world: tags, labels, and signs of hits given and taken.
func (p *Pane) drawFeedback(s *scene.Scene) {
	for i := range s.People {
		who := &s.People[i]
		if !p.near(who.Pos, 1) {
			continue
		}
		if who.Hidden && p.options.OutlineHidden {
			p.drawFigure(who, glowing(p.teamHue(who.Team).light(0.35), alwaysSeen))
			p.arc(who.Pos, 0.9, 0, 2*math.Pi, max(0.25, p.pixels(5)), glowing(alarm.light(1.2), alwaysSeen))
		} else if who.Hidden && p.options.Shadows {
			continue
		}
		if p.options.Names && who.ID != s.Viewer && p.camera.Zoom >= farZoom {
			p.drawTag(s, who)
		}
	}
	for i := range s.Ghosts {
		// One label goes below and the other above, since the ghosts often stand together.
		g, below := &s.Ghosts[i], 1.4
		if g.Remote {
			below = -1.4
		}
		p.label(g.Pos, xy(0, below), g.Label, ghostHue(g), 1)
	}
	p.drawWork(s)
	if s.Viewer != rules.Nobody {
		p.drawHitsGiven(s)
		p.drawBlindness(s)
		p.drawHitsTaken(s)
	}
}

// drawBlindness whites out the world and its lettering. A reviewer gets only a haze, and can still see what went on.
func (p *Pane) drawBlindness(s *scene.Scene) {
	if s.Blindness == 0 || !p.options.Shadows {
		return
	}
	opacity := s.Blindness
	if p.options.OutlineHidden {
		opacity /= 3
	}
	for i := range p.labels.Ops {
		p.labels.Ops[i].Colour = p.labels.Ops[i].Colour.Fade(float32(1 - opacity))
	}
	p.fill(cornersOf(p.shows.Grown(1)), glowing(hue(0xe6e9f0).paint(opacity), alwaysSeen))
}

// tagOpacity fades a name that would be in the way: while its owner fights, and as it nears anybody else.
func (p *Pane) tagOpacity(s *scene.Scene, who *scene.Person, at vec) float64 {
	opacity := 0.9 * clamp(2*(min(who.SinceShot, who.SinceHit)-1.2))
	if p.options.OutlineHidden {
		return 1 // a reviewer must know who is who
	}
	for i := range s.People {
		other := &s.People[i]
		if other.ID != who.ID && (!other.Hidden || !p.options.Shadows) {
			away := other.Pos.Sub(at)
			opacity = min(opacity, clamp(xy(away.X/2.4, away.Y/1.1).Len()*2-2))
		}
	}
	return opacity
}

func (p *Pane) drawTag(s *scene.Scene, who *scene.Person) {
	team, at := p.teamHue(who.Team), who.Pos.Add(xy(0, -1))
	if who.Truck != rules.NoTruck {
		// Riders sit too close for a tag each, so theirs are stacked above the truck.
		at = s.Trucks[who.Truck].Pos.Add(xy(0, -2.6-float64(who.Seat)*p.pixels(1.9*p.letterPixels())))
	}
	above := xy(0, -p.pixels(p.letterPixels()))
	p.label(at, above, who.Name.String(), team, p.tagOpacity(s, who, at.Add(above)))
	if who.Health < 1 && (who.Team == s.Team || !s.HasEye || who.SinceHit < 2) {
		half := xy(0.55, max(0.05, p.pixels(1)))
		bar := scene.Box{Min: at.Sub(half), Max: at.Add(half)}
		p.fill(cornersOf(bar.Grown(p.pixels(1))), glowing(black.paint(0.7), alwaysSeen))
		bar.Max.X = bar.Min.X + 2*half.X*who.Health
		p.fill(cornersOf(bar), glowing(team.paint(1), alwaysSeen))
	}
}

// drawHitsGiven marks the viewer's hits and kills, and sums the damage of each burst.
func (p *Pane) drawHitsGiven(s *scene.Scene) {
	const lasts = 0.8
	var damage [rules.MaxPlayers]int32
	var latest [rules.MaxPlayers]*scene.Effect
	for i := range s.Effects {
		e := &s.Effects[i]
		if e.Player != s.Viewer || e.Victim == s.Viewer || e.Victim >= rules.MaxPlayers || e.Age < 0 {
			continue
		}
		switch {
		case e.Kind == rules.Hit:
			if before := latest[e.Victim]; before != nil && before.Age-e.Age > lasts {
				damage[e.Victim] = 0
			}
			damage[e.Victim], latest[e.Victim] = damage[e.Victim]+e.Amount, e
		case e.Kind == rules.Kill && e.Age < 1:
			at := placed(e.Pos.Add(xy(0, -0.9*coast(e.Age, 4))), 0, 0.9+0.9*math.Exp(-e.Age*12))
			p.sprite(art.IconSkull, at, glowing(white.paint(clamp(3-3*e.Age)), alwaysSeen))
		}
	}
	for victim, e := range latest {
		if e == nil || e.Age > lasts {
			continue
		}
		p.blob(art.HitMark, e.Pos, 0.34+0.3*coast(e.Age, 14), glowing(white.paint(clamp(1.5-e.Age/0.14)), alwaysSeen))
		p.label(e.Pos, xy(1.1, 0.3+0.7*coast(e.Age, 3)), strconv.Itoa(int(damage[victim])), gold, clamp(3*(lasts-e.Age)))
	}
}

// drawHitsTaken reddens the pane's edges, and points to where each hit came from.
func (p *Pane) drawHitsTaken(s *scene.Scene) {
	me := s.Person(s.Viewer)
	if me == nil {
		return
	}
	for i := range s.Effects {
		if e := &s.Effects[i]; e.Kind == rules.Hit && e.Victim == s.Viewer && e.Age >= 0 && e.Age < 0.8 {
			f := glowing(alarm.paint(0.9*(1-e.Age/0.8)), alwaysSeen)
			p.arc(me.Pos, 2, e.Angle+math.Pi-0.35, 0.7, 0.45, f)
			p.sprite(art.Chevron, placed(me.Pos, e.Angle+math.Pi, 1).moved(2.35, 0).scaled(0.22, 0.22), f)
		}
	}
	pain := max(0.5*(1-me.SinceHit/0.4), clamp(1-me.Health/0.3)*(0.3+0.1*math.Sin(p.time*6)))
	if pain <= 0 {
		return
	}
	outer, inner := cornersOf(p.shows), cornersOf(p.shows.Grown(-0.12*(p.shows.Max.Y-p.shows.Min.Y)))
	for i := range outer {
		j := (i + 1) % 4
		band := quad{outer[i], outer[j], inner[j], inner[i]}
		p.patch(art.Glow, scene.Box{Max: xy(0, 1)}, band, band, glowing(alarm.paint(pain), alwaysSeen))
	}
}
