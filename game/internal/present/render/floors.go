package render

import (
	"math"

	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// leastRepeatPixels is the size on screen below which a pattern is drawn as its mean colour.
	leastRepeatPixels = 8
	// plainAfter is the number of vertices after which a frame's patterns are, too. It bounds the work on a map that heaps them up.
	plainAfter = 200_000
)

// repeat covers what is in view of a box with copies of a pattern, from its corner. Each comes with its part of the
// square from -1 to 1, which is less than all at the far sides. It reports false, and visits nothing, if they are too fine.
func (p *Pane) repeat(box frame, metres vec, visit func(part scene.Box, to quad)) bool {
	if min(metres.X, metres.Y) < p.pixels(leastRepeatPixels) || len(p.vertices) > plainAfter {
		return false
	}
	cell := frame{box.at(xy(-1, -1)), box.x.Unit().Scale(metres.X), box.y.Unit().Scale(metres.Y)}
	count := xy(2*box.x.Len()/metres.X, 2*box.y.Len()/metres.Y)
	lo, hi := count, vec{}
	for _, corner := range cornersOf(p.shows) {
		at := cell.local(corner)
		lo, hi = xy(min(lo.X, at.X), min(lo.Y, at.Y)), xy(max(hi.X, at.X), max(hi.Y, at.Y))
	}
	for y := max(math.Floor(lo.Y), 0); y < min(hi.Y, count.Y-1e-6); y++ {
		for x := max(math.Floor(lo.X), 0); x < min(hi.X, count.X-1e-6); x++ {
			share := xy(min(count.X-x, 1), min(count.Y-y, 1))
			visit(scene.Box{Min: xy(-1, -1), Max: share.Scale(2).Sub(xy(1, 1))}, cell.moved(x, y).quad(scene.Box{Max: share}))
		}
	}
	return true
}

// cover repeats a panel over a box. From far away it fills the box with the panel's mean colour.
func (p *Pane) cover(id art.ID, box frame, metres vec, f finish, mean hue) {
	if !p.repeat(box, metres, func(part scene.Box, to quad) { p.patch(id, part, to, to, f) }) {
		f.body = f.body.tinted(mean)
		p.fill(p.atLeast(box, 0.7).quad(unitSquare()), f)
	}
}

// evenly returns the length nearest to some metres of which a whole number span an axis of a box.
func evenly(axis vec, metres float64) float64 {
	return 2 * axis.Len() / max(math.Round(2*axis.Len()/metres), 1)
}

func (p *Pane) drawFloor(o *arena.Object) {
	if o.Kind == arena.Planks {
		p.cover(art.Planks, boxOf(o), xy(3, 3), finish{body: white.paint(1)}, paintOf(o))
	} else {
		p.cover(art.Tiles, boxOf(o), xy(3, 3), finish{body: paintOf(o).shade(0.85)}, 0xc0c0c0)
	}
}

func (p *Pane) drawDecal(o *arena.Object) {
	box, paint := p.atLeast(boxOf(o), 0.7), paintOf(o)
	// bars paints along the box's X, once in each stretch of about some metres.
	bars := func(box frame, metres, share float64, opacity float64) {
		if !p.repeat(box, xy(evenly(box.x, metres), 2*max(box.y.Len(), p.pixels(leastRepeatPixels))), func(_ scene.Box, to quad) {
			bar := spanning(to[0].Towards(to[3], 0.5), to[1].Towards(to[2], 0.5), box.y.Len()).scaled(share, 1)
			if bar.y.Len() > bar.x.Len() {
				bar.x, bar.y = bar.y, bar.x // it is the long sides that are smoothed
			}
			p.stripe(bar, paint.paint(opacity))
		}) {
			p.stripe(box, paint.paint(opacity*share))
		}
	}
	switch o.Kind {
	case arena.RoadLine:
		bars(box, 3, 0.55, 0.7)
	case arena.Crossing:
		bars(frame{box.pos, box.y, box.x}, 1, 0.55, 0.5)
	case arena.Arrow:
		p.sprite(art.Arrow, box, finish{body: paint.paint(0.65)})
	case arena.Stripes:
		side := min(2*box.y.Len(), 2)
		p.cover(art.Stripes, box, xy(2*side, side), finish{body: paint.paint(0.75)}, 0x909090)
	case arena.Manhole:
		p.sprite(art.Manhole, box.scaled(2.1, 2.1), finish{body: white.paint(1)})
	case arena.Helipad:
		p.sprite(art.Helipad, box, finish{body: paint.paint(1), neon: paint.light(0.8 + 0.3*math.Sin(p.time*3))})
	case arena.Puddle:
		for range 2 { // twice as deep as those that are strewn about
			p.sprite(art.Puddle, box.scaled(1.1, 1.8), finish{body: white.paint(1)})
		}
	case arena.Rubble:
		p.sprite(art.Rubble, box, finish{body: white.paint(1)})
	case arena.Flowers:
		p.sprite(art.Fern, box.scaled(1.25, 1.25), finish{body: hue(0xffffa0).paint(1)})
		for i := range 2 {
			p.sprite(art.Daisies, box.turned(2*float64(i)), finish{body: paint.paint(1), shine: 0.15})
		}
	default:
	}
}
