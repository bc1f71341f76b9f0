package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// siteNumber counts the bomb sites that come before one of a map's.
func siteNumber(m *arena.Map, site *arena.Object) (n int) {
	for i := range m.Objects {
		if o := &m.Objects[i]; o == site {
			break
		} else if o.Kind == arena.BombSite {
			n++
		}
	}
	return n
}

func (p *Pane) drawSite(o *arena.Object, number int) {
	at := p.atLeast(placed(scene.VecOf(o.Pos), 0, o.Radius().Float()), 6)
	if p.near(at.pos, at.x.Len()) {
		p.sprite(art.BombSite, at, finish{body: white.paint(1), neon: fire.light(0.8), shine: 0.4})
		p.sprite(art.IconSiteA+art.ID(number%2), at.scaled(0.7, 0.7), finish{body: gold.paint(0.5), shine: 0.5})
	}
}

// drawBomb draws the bomb while it is on the ground. A carried one is drawn with its carrier.
func (p *Pane) drawBomb(s *scene.Scene) {
	b := &s.Bomb
	if !p.near(b.Pos, 7) || b.Hidden && p.options.Shadows {
		return
	}
	at, light := p.atLeast(placed(b.Pos, 0.3, 1.15), 8), alarm.light(1.2)
	switch worker := s.Person(b.Worker); {
	case b.State == rules.Carried && worker != nil:
		at = placed(worker.Pos, worker.Angle, 1).moved(0.85, 0).turned(math.Pi / 2)
	case b.State == rules.Lying:
		p.drawLoot(art.Bomb, at, gold, 0.8+0.2*math.Sin(p.time*5))
		return
	case b.State == rules.Planted:
		_, since := math.Modf(b.Beeps())
		blink := (1 - since) * (1 - since)
		light = alarm.light(0.5 + 1.5*blink)
		p.shine(b.Pos, 6, alarm.light(0.4+1.4*blink))
		p.blob(art.Ring, b.Pos, 0.6+1.2*since, glowing(alarm.light(blink), alwaysSeen))
	case b.State == rules.Defused:
		light = mint.light(1)
	default:
		return
	}
	p.sprite(art.Bomb, at, finish{body: white.paint(1), neon: light, shine: 0.8, sight: alwaysSeen})
}

// drawWork rings whoever is planting or defusing with how far they have got.
func (p *Pane) drawWork(s *scene.Scene) {
	if who := s.Person(s.Bomb.Worker); who != nil && s.Bomb.Progress > 0 && (!who.Hidden || !p.options.Shadows) {
		p.arc(who.Pos, 1.3, -math.Pi/2, 2*math.Pi*s.Bomb.Progress, 0.45, glowing(p.teamHue(who.Team).light(1.3), alwaysSeen))
	}
}
