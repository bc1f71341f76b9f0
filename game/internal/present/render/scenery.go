package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// Below farZoom, details give way to plain shapes of a size that can still be seen.
const farZoom = 7

// boxOf returns the frame that lays the square from -1 to 1 over an object.
func boxOf(o *arena.Object) frame {
	return placed(scene.VecOf(o.Pos), o.Angle.Radians(), 0.5).scaled(o.Size.X.Float(), o.Size.Y.Float())
}

// lifted returns where something at a height appears.
func (p *Pane) lifted(f frame, height float64) frame {
	k := 1 + height*p.lean
	return frame{p.pivot.Towards(f.pos, k), f.x.Scale(k), f.y.Scale(k)}
}

// atLeast enlarges a frame until each of its axes covers some pixels.
func (p *Pane) atLeast(f frame, pixels float64) frame {
	return f.scaled(max(1, p.pixels(pixels)/f.x.Len()), max(1, p.pixels(pixels)/f.y.Len()))
}

// drawEdge marks the map's edge.
func (p *Pane) drawEdge(m *arena.Map) {
	edge := cornersOf(scene.Box{Max: scene.VecOf(m.Size())})
	for i, corner := range edge {
		p.beam(corner, edge[(i+1)%4], 0.3, glowing(violet.light(0.5), shaded))
	}
}

// drawFootings draws what lies flat around the scenery: its shadows and the light that it sheds.
func (p *Pane) drawFootings() {
	for _, o := range p.objects {
		box, trim := boxOf(o), trimOf(o)
		switch {
		case o.Kind == arena.Light:
			trim = hueOf(o.Colour)
			p.shine(box.pos, box.x.Len(), trim.light(1.25))
			p.blob(art.Glow, box.pos, max(1.3, p.pixels(1.5)), glowing(trim.light(0.4*p.sky.lamps), shaded))
			if p.camera.Zoom >= farZoom {
				p.sprite(art.Lamp, placed(box.pos, 0, 1), lit(trim.light(1).plus(white.light(0.4))))
			}
		case !o.Kind.Fixed() || o.Kind == arena.Fence || p.camera.Zoom < farZoom:
		case o.Kind.Role() == arena.Low && o.Kind.Form() == arena.Boxy:
			p.contactShadow(box, 0.45, 0.6, shaded)
		case o.Kind.Form() == arena.Boxy:
			p.contactShadow(box, 0.9, 0.6, shaded)
			if trim != black {
				skirt(box, 3, func(part scene.Box, to quad) { p.lightQuad(part, to, trim.light(0.55)) })
			}
		case o.Kind.Is(arena.Trunked) && p.sky.shadows > 0:
		default:
			p.sprite(art.Smoke, box.moved(-0.06, 0.08).scaled(1.6, 1.6), glowing(black.paint(0.55), shaded))
			if trim != black {
				p.gleam(box.pos, box.x.Len()+3, trim.light(0.8))
			}
		}
	}
}

// panels covers a box with copies of a panel of about the given metres, laid along its longer side.
func (p *Pane) panels(id art.ID, box frame, size vec, metres float64, f finish) {
	if size.Y > size.X {
		box, size = frame{box.pos, box.y, box.x.Scale(-1)}, xy(size.Y, size.X)
	}
	columns, rows := max(math.Round(size.X/metres), 1), max(math.Round(size.Y/metres), 1)
	if p.camera.Zoom < farZoom {
		box, columns, rows = p.atLeast(box, 0.7), 1, 1
	}
	cell := box.moved(-1, -1).scaled(1/columns, 1/rows)
	for row := range int(rows) {
		for column := range int(columns) {
			if at := cell.moved(float64(2*column+1), float64(2*row+1)); p.near(at.pos, at.x.Len()+at.y.Len()) {
				q := at.quad(unitSquare())
				p.patch(id, unitSquare(), q, q, f)
			}
		}
	}
}

func (p *Pane) drawBoulder(o *arena.Object) {
	box := p.atLeast(boxOf(o), 1.2)
	p.raised(art.Boulder, p.lifted(box, 0.6), box.scaled(0.3, 0.3), lit(tint{}))
}

func (p *Pane) drawTrunk(o *arena.Object) {
	if p.camera.Zoom >= farZoom {
		p.blob(art.Trunk, scene.VecOf(o.Pos), o.Radius().Float(), lit(tint{}))
	}
}

// crownOf returns the leaves of a tree, a palm or a bush, and how far they are turned. A place always gets the same.
func crownOf(o *arena.Object) (id art.ID, leaves hue, turn float64) {
	d := diceAt(o)
	turn = d.roll(-0.6, 0.6) - o.Angle.Radians()
	switch kind := d.roll(0, 1); {
	case o.Kind == arena.Palm:
		return art.Palm, white, turn
	case o.Kind == arena.Bush:
		return art.Bush, white, turn
	case kind < 0.35:
		return art.Conifer, white, turn
	case kind < 0.55:
		return art.Broadleaf, 0xffe0b0, turn
	case kind < 0.7:
		return art.Broadleaf, 0xb0c8ff, turn
	}
	return art.Broadleaf, white, turn
}

// drawCrown thins the leaves over anyone who can be seen.
func (p *Pane) drawCrown(o *arena.Object, people []scene.Person) {
	foot := p.atLeast(boxOf(o), 1.5)
	crown, opacity, ramp := p.lifted(foot, heightOf(o)), 1.0, 0.45*heightOf(o)
	for i := range people {
		if who := &people[i]; !who.Hidden || !p.options.Shadows {
			opacity = min(opacity, 0.28+0.72*clamp((who.Pos.Sub(crown.pos).Len()-crown.x.Len()-0.2)/ramp))
		}
	}
	id, leaves, turn := crownOf(o)
	sway := 0.025 * math.Sin(p.time*0.9+10*turn)
	f := finish{body: leaves.paint(opacity), neon: mint.light(opacity * (0.5 + 12*sway) * p.sky.lamps), shine: 0.25}
	if p.camera.Zoom < farZoom {
		f.neon = tint{}
	}
	p.raised(id, crown.turned(turn+sway), foot.scaled(0, 0), f)
}

// drawPillar draws a pillar or a silo, as a stack of discs.
func (p *Pane) drawPillar(o *arena.Object) {
	foot, height := p.atLeast(boxOf(o), 1.2), heightOf(o)
	id, top, side := art.Pillar, white, hue(0x59627a)
	if o.Kind == arena.Silo {
		id, top, side = art.Silo, paintOf(o), paintOf(o)
	}
	const layers = 4
	for i := range layers {
		f := lit(tint{})
		f.body = side.shade(0.5 + 0.07*float64(i))
		p.raised(art.Disc, p.lifted(foot, height*float64(i)/layers), foot.scaled(0.5, 0.5), f)
	}
	p.sprite(id, p.lifted(foot, height), p.skylit(top, trimOf(o).light(1.2)))
}

// drawSides draws the faces of a box that are turned to the pivot.
func (p *Pane) drawSides(o *arena.Object) {
	if p.lean == 0 || p.camera.Zoom < farZoom {
		return
	}
	id, height, metres, paint := art.WallPanel, heightOf(o), 2.0, white.paint(1)
	switch {
	case o.Kind == arena.Container:
		id, paint = art.ContainerPanel, paintOf(o).shade(0.7)
	case o.Kind == arena.Building && !isContainer(o):
		id, metres = art.Facade, 2.6
	}
	d, foot := diceAt(o), boxOf(o).quad(unitSquare())
	for i, from := range foot {
		to, windows := foot[(i+1)%4], dice(d.roll(0, 1e9))
		outward := from.Sub(to).Unit().Across()
		if outward.Dot(p.pivot.Sub(from)) <= 0 {
			continue
		}
		count := max(math.Round(to.Sub(from).Len()/metres), 1)
		for j := range int(count) {
			a, b := from.Towards(to, float64(j)/count), from.Towards(to, float64(j+1)/count)
			f := lit(hue(0xffcf8a).light(clamp(windows.roll(-0.5, 1.4)) * p.sky.lamps))
			f.body = paint
			if !p.near(a, metres+sceneryMargin) {
				continue
			}
			k, litA, litB := 1+height*p.lean, a.Add(outward.Scale(0.25)), b.Add(outward.Scale(0.25))
			p.patch(id, unitSquare(), quad{a, b, p.pivot.Towards(b, k), p.pivot.Towards(a, k)}, quad{litA, litB, litB, litA}, f)
		}
	}
}

func (p *Pane) drawWallTop(o *arena.Object) {
	top := p.lifted(boxOf(o), heightOf(o))
	p.panels(art.WallPanel, top, scene.VecOf(o.Size), 2, p.skylit(white, tint{}))
	if p.camera.Zoom >= farZoom {
		p.outline(top, 0, 0.2, glowing(hue(0x77829f).paint(0.55), alwaysSeen))
	}
	if trim := hueOf(o.Colour); trim == black {
		return
	} else if thin := min(top.x.Len(), top.y.Len()); thin > 0.7 {
		p.neonOutline(top, 0.3, trim)
	} else {
		along := top.x
		if top.y.Len() > along.Len() {
			along = top.y
		}
		along = along.Sub(along.Unit().Scale(thin * 0.8))
		p.neon(top.pos.Sub(along), top.pos.Add(along), trim)
	}
}

// neon draws a tube: a line in its colour and halo, with a paler heart.
func (p *Pane) neon(from, to vec, colour hue) {
	p.beam(from, to, 0.48, glowing(colour.light(0.95), alwaysSeen))
	if p.camera.Zoom >= 2*farZoom {
		c := colour.light(1)
		p.beam(from, to, 0.17, glowing(white.light(0.55*p.sky.lamps*math.Pow(float64(max(c.r, c.g, c.b)), 3)), alwaysSeen))
		for _, end := range [2]vec{from, to} {
			p.blob(art.Glow, end, 0.45, glowing(colour.light(0.5), alwaysSeen))
		}
	}
}

func inset(box frame, metres float64) quad {
	return box.scaled(1-metres/box.x.Len(), 1-metres/box.y.Len()).quad(unitSquare())
}

func (p *Pane) outline(box frame, within, halo float64, f finish) {
	q := inset(box, within)
	for i := range q {
		p.beam(q[i], q[(i+1)%4], halo, f)
	}
}

func (p *Pane) neonOutline(box frame, within float64, colour hue) {
	q := inset(box, within)
	for i := range q {
		p.neon(q[i], q[(i+1)%4], colour)
	}
}
