package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

func (p *Pane) drawBarrier(o *arena.Object) {
	p.panels(art.BarrierPanel, boxOf(o), scene.VecOf(o.Size), 1.2, lit(tint{}))
}

func (p *Pane) drawSandbags(o *arena.Object) {
	box := boxOf(o)
	p.cover(art.SandbagPanel, box, xy(evenly(box.x, 0.85), 2*box.y.Len()), lit(tint{}), paintOf(o))
}

// drawFurniture draws a kind that has one size, and one sprite.
func (p *Pane) drawFurniture(o *arena.Object) {
	id, f := art.Bench, lit(tint{})
	switch o.Kind {
	case arena.Table:
		id, f.body = art.Table, paintOf(o).paint(1)
	case arena.Wreck:
		id, f.body = art.CarWreck, paintOf(o).shade(1.3)
	default:
	}
	at := p.atLeast(placed(scene.VecOf(o.Pos), o.Angle.Radians(), 1), 1.5)
	p.raised(id, at, at.scaled(0.3, 0.3), f)
}

func (p *Pane) drawGenerator(o *arena.Object) {
	foot, side := p.atLeast(boxOf(o), 1.2), lit(tint{})
	side.body = hue(0x30364a).paint(1)
	p.fill(foot.quad(unitSquare()), side)
	p.raised(art.Generator, p.lifted(foot, heightOf(o)/2).scaled(1/1.2, 1/0.75), foot.scaled(0.3, 0.3), lit(trimOf(o).light(1+0.2*math.Sin(p.time*9))))
}

func (p *Pane) drawPlanter(o *arena.Object) {
	const kerb = 0.14
	box, f, d := p.atLeast(boxOf(o), 0.7), lit(tint{}), diceAt(o)
	f.body = hue(0xa8a49c).paint(1)
	p.fill(box.quad(unitSquare()), f)
	f.body = hue(0x40301f).paint(1)
	p.fill(inset(box, kerb), f)
	plot := xy(evenly(box.x, 0.9), evenly(box.y, 0.9))
	p.repeat(box, plot, func(_ scene.Box, to quad) {
		pos := to[0].Towards(to[2], 0.5)
		own := d + dice(int64(pos.X*16))<<20 + dice(int64(pos.Y*16))
		p.sprite(art.Shrub, placed(pos, own.roll(-1, 1), min(plot.X, plot.Y)*own.roll(0.55, 0.7)), lit(tint{}))
	})
}

// standing returns the quad of an upright face, from the ground between two points up to a height.
// It is never quite edge on, so that it can always be told what it is.
func (p *Pane) standing(a, b vec, height float64) quad {
	k, across := 1+height*p.lean, b.Sub(a).Unit().Across()
	if across.Dot(a.Sub(p.pivot)) < 0 {
		across = across.Scale(-1)
	}
	least := across.Scale(0.15)
	return quad{a.Sub(least), b.Sub(least), p.pivot.Towards(b, k).Add(least), p.pivot.Towards(a, k).Add(least)}
}

func (p *Pane) drawFence(o *arena.Object) {
	box, wire := boxOf(o), lit(tint{})
	metal := wire
	metal.body = paintOf(o).paint(1)
	if p.camera.Zoom < farZoom || !p.repeat(box, xy(evenly(box.x, 1.5), 4), func(_ scene.Box, to quad) {
		a, b := to[0].Towards(to[3], 0.5), to[1].Towards(to[2], 0.5)
		face := p.standing(a, b, heightOf(o))
		p.beam(face[0], face[1], 0.4, glowing(black.paint(0.45), shaded))
		p.patch(art.FencePanel, scene.Box{Min: xy(-1, -0.5), Max: xy(1, 0.5)}, face, quad{a, b, b, a}, wire)
		p.beam(face[3], face[2], 0.25, metal)
		for _, post := range [2][2]vec{{face[0], face[3]}, {face[1], face[2]}} {
			p.beam(post[0], post[1], 0.3, metal)
			p.blob(art.Disc, post[1], 0.1, metal)
		}
	}) {
		p.fill(p.atLeast(box.scaled(1, 0.5), 0.5).quad(unitSquare()), metal)
	}
}

// drawGlass draws a pane in its frame, or the shards that are left of it.
func (p *Pane) drawGlass(o *arena.Object) {
	box, glass, sill := p.atLeast(boxOf(o), 0.7), paintOf(o), lit(tint{})
	sill.body = hue(0x414859).paint(0.8)
	p.fill(box.quad(unitSquare()), sill)
	if p.opened[*o] > 0 {
		d := diceAt(o)
		for range int(10 * box.x.Len()) {
			shard := placed(box.at(xy(d.roll(-1, 1), d.roll(-2, 2)*d.roll(0, 3))), d.roll(0, 6), d.roll(0.06, 0.17))
			p.sprite(art.Shard, shard, finish{body: glass.paint(0.75), shine: 0.5})
		}
		return
	}
	face := p.standing(box.at(xy(-1, 0)), box.at(xy(1, 0)), heightOf(o))
	p.fill(face, finish{body: glass.paint(0.5), shine: 0.6})
	p.beam(face[3], face[2], 0.22, finish{body: white.paint(0.9), shine: 0.6})
	for _, along := range [2]float64{0.25, 0.36} {
		p.beam(face[0].Towards(face[1], along), face[3].Towards(face[2], along+0.12), 0.2, glowing(white.light(0.4), shaded))
	}
}

// drawDoor draws two leaves on a step. They slide apart into the walls.
func (p *Pane) drawDoor(o *arena.Object) {
	box, sill := p.atLeast(boxOf(o), 0.7), lit(tint{})
	// The step reaches out from under a roof's eaves, so that the door can be found.
	sill.body = hue(0x262a38).paint(0.55)
	p.fill(boxOf(o).scaled(1, 6).quad(unitSquare()), sill)
	shut := 1 - 0.88*p.opened[*o]
	for _, side := range [2]float64{-1, 1} {
		face := p.standing(box.at(xy(side, 0)), box.at(xy(side*(1-shut), 0)), heightOf(o))
		p.patch(art.DoorPanel, scene.Box{Min: xy(1-2*shut, -1), Max: xy(1, 1)}, face, face, finish{body: white.paint(1), shine: 0.55})
		if trim := trimOf(o); trim != black {
			p.neon(face[3], face[2], trim)
		}
	}
}
