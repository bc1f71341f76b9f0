package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// isContainer reports whether a building is too narrow to live in, and so is drawn as a freight container.
func isContainer(o *arena.Object) bool { return min(o.Size.X, o.Size.Y).Float() < 4 }

func (p *Pane) drawContainerTop(o *arena.Object) {
	top, trim, f := p.lifted(boxOf(o), heightOf(o)), trimOf(o), p.skylit(white, tint{})
	if o.Kind == arena.Container {
		f = p.skylit(paintOf(o), tint{})
		p.panels(art.ContainerPanel, top, scene.VecOf(o.Size), min(o.Size.X, o.Size.Y).Float(), f)
		p.outline(top, 0.05, 0.4, glowing(f.body.tinted(0x808080), alwaysSeen))
		return
	}
	f.body = f.body.plus(trim.light(0.6))
	p.panels(art.RoofPanel, top, scene.VecOf(o.Size), 1.6, f)
	p.outline(top, 0, 0.25, glowing(hue(0x77829f).paint(0.6), alwaysSeen))
	if trim != black {
		p.outline(top, 0.12, 0.35, glowing(trim.light(1), alwaysSeen))
	}
}

func (p *Pane) drawRoof(o *arena.Object) {
	if isContainer(o) {
		p.drawContainerTop(o)
		return
	}
	d, size, trim := diceAt(o), scene.VecOf(o.Size), hueOf(o.Colour)
	roof, f := p.lifted(boxOf(o), heightOf(o)), p.skylit(white, tint{})
	covering := f
	covering.body.r *= float32(d.roll(0.8, 1.25))
	covering.body.g *= float32(d.roll(0.88, 1.02))
	covering.body = covering.body.plus(hue(0xe8d0a0).light(0.9 * (1 - p.sky.lamps)))
	p.panels(art.RoofPanel, roof, size, 4, covering)
	if p.camera.Zoom < farZoom {
		if trim != black {
			p.outline(roof, 0, 0, glowing(trim.light(0.3+p.camera.Zoom/10), alwaysSeen))
		}
		return
	}
	p.drawRoofFittings(roof, size, d, trim, f)

	// The parapet, and its shadow on the roof.
	const thick = 0.4
	outer, inner, deep := inset(roof, 0), inset(roof, thick), inset(roof, min(thick+1.2, size.X/2, size.Y/2))
	for i := range outer {
		j := (i + 1) % 4
		band := quad{inner[i], inner[j], deep[j], deep[i]}
		p.patch(art.Glow, scene.Box{Max: xy(0, 1)}, band, band, glowing(black.paint(0.6).plus(trim.light(0.3)), alwaysSeen))
		stone := f
		stone.body = hue(0x39415c).shade(1 + 0.2*outer[i].Sub(outer[j]).Unit().Across().Dot(sunward()) + 1.3*(1-p.sky.lamps))
		p.fill(quad{outer[i], outer[j], inner[j], inner[i]}, stone)
	}
	p.outline(roof, 0, 0.2, glowing(hue(0x77829f).paint(0.6), alwaysSeen))
	if trim != black {
		p.neonOutline(roof, thick/2, trim)
	}
}

// drawRoofFittings scatters fans, skylights and signs over a roof, the same way every time.
func (p *Pane) drawRoofFittings(roof frame, size vec, d dice, trim hue, f finish) {
	const plot, border = 3.2, 1.6
	columns, rows := math.Floor((size.X-border)/plot), math.Floor((size.Y-border)/plot)
	metre := roof.scaled(2/size.X, 2/size.Y)
	sign, logo := int(d.roll(0, 1.7*columns*rows)), art.RoofSign+art.ID(d.roll(0, art.RoofSigns))
	for i := range int(max(columns, 0) * max(rows, 0)) {
		row, column := math.Floor(float64(i)/columns), math.Mod(float64(i), columns)
		at := metre.moved(((column+0.5)/columns-0.5)*(size.X-border), ((row+0.5)/rows-0.5)*(size.Y-border))
		kind, scale := d.roll(0, 9.5), d.roll(0.8, 1.2)
		fitting := at.moved(d.roll(-0.35, 0.35), d.roll(-0.35, 0.35)).turned(math.Floor(d.roll(0, 4))*math.Pi/2).scaled(scale, scale)
		switch id := art.RoofFan + art.ID(kind); {
		case !p.near(at.pos, plot):
		case i == sign && trim != black:
			f.neon = trim.light(1.15 + 0.1*math.Sin(p.time*3)).plus(white.light(0.12))
			p.blob(art.Glow, at.pos, 3, glowing(trim.light(0.4), alwaysSeen))
			p.sprite(logo, at.scaled(1.25, 1.25), f)
		case id <= art.WaterTank:
			f.neon = hue(0xffcf8a).light(0.9 * p.sky.lamps)
			p.sprite(id, fitting, f)
		}
	}
}

// drawHouseRoof draws a pitched roof. It all but goes for a viewer beneath it, thins for anybody else who can be seen
// there, and is cut away wherever the viewer sees in.
func (p *Pane) drawHouseRoof(o *arena.Object, people []scene.Person) {
	if p.options.NoRoofs {
		return
	}
	foot, opacity := boxOf(o), 1.0
	if foot.y.Len() > foot.x.Len() {
		foot.x, foot.y = foot.y, foot.x.Scale(-1)
	}
	for i := range people {
		who, least := &people[i], 0.35
		if who.Hidden && p.options.Shadows && !p.options.OutlineHidden {
			continue
		} else if who.Pos == p.pivot {
			least = 0
		}
		at := foot.local(who.Pos)
		outside := max((math.Abs(at.X)-1)*foot.x.Len(), (math.Abs(at.Y)-1)*foot.y.Len())
		opacity = min(opacity, least+(1-least)*clamp(outside+0.6))
	}
	if opacity == 0 {
		return
	}
	roof, d := p.lifted(foot, heightOf(o)), diceAt(o)
	lit := func(paint hue, light float64) finish {
		f := p.skylit(paint, tint{})
		f.body = f.body.times(light * opacity)
		if f.body.a = float32(opacity); p.options.Shadows {
			f.sight = cutAway
		}
		return f
	}
	for _, side := range [2]float64{-1, 1} {
		slope := roof.moved(0, side/2).scaled(1, side/2)
		light := 0.92 + 0.2*slope.y.Unit().Dot(sunward().Add(xy(0.2, 0)))
		p.cover(art.Shingles, slope, xy(evenly(foot.x, 2.6), evenly(foot.y.Scale(0.5), 2.6)).Scale(roof.x.Len()/foot.x.Len()), lit(paintOf(o), light), 0xc0c0c0)
	}
	if p.camera.Zoom >= farZoom {
		p.outline(roof, 0.04, 0.6, lit(paintOf(o), 0.45))
		p.beam(roof.at(xy(-1, 0)), roof.at(xy(1, 0)), 0.9, lit(paintOf(o), 1.1))
		p.sprite(art.Chimney, frame{roof.at(xy(d.roll(-0.6, 0.6), 0.35)), roof.x.Unit(), roof.y.Unit()}, lit(white, 1))
	}
}
