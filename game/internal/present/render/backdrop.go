package render

import (
	"math"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// addBackdrop adds what the map's maker chose to stand beyond its edge, wherever that is dry, so that it doesn't end in a void.
func (p *Pane) addBackdrop(m *arena.Map) {
	const depth, leastZoom = 52, 2
	kind, plot := arena.Building, 13.0
	switch m.Backdrop {
	case arena.Towers:
	case arena.Forest:
		kind, plot = arena.Tree, 4.5
	case arena.Rocks:
		kind, plot = arena.Boulder, 5.5
	default:
		return
	}
	inside, area := scene.Box{Max: scene.VecOf(m.Size())}, p.shows.Grown(plot)
	if p.camera.Zoom < leastZoom || inside.Holds(area.Min) && inside.Holds(area.Max) {
		return
	}
	// The plots are stretched so that a whole number of them spans the map.
	size := xy(inside.Max.X/math.Ceil(inside.Max.X/plot), inside.Max.Y/math.Ceil(inside.Max.Y/plot))
	if min(size.X, size.Y) < plot/2 {
		return
	}
	p.backdrop = p.backdrop[:0]
	for y := math.Floor(max(area.Min.Y, -depth) / size.Y); y*size.Y < min(area.Max.Y, inside.Max.Y+depth); y++ {
		for x := math.Floor(max(area.Min.X, -depth) / size.X); x*size.X < min(area.Max.X, inside.Max.X+depth); x++ {
			centre := xy((x+0.5)*size.X, (y+0.5)*size.Y)
			if !inside.Holds(centre) && p.near(centre, plot/2+sceneryMargin) && m.Terrain.Sample(centre.Fixed()).Height >= 0 {
				p.backdrop = append(p.backdrop, backdropObject(kind, centre, size))
			}
		}
	}
	for i := range p.backdrop {
		p.objects = append(p.objects, &p.backdrop[i])
	}
}

// backdropObject fills a plot, and reaches little beyond it.
func backdropObject(kind arena.Kind, centre, plot vec) arena.Object {
	const gap = 1.5
	o := arena.NewObject(kind, centre.Fixed())
	d := diceAt(&o)
	if kind == arena.Building {
		trims := [...][3]uint8{{60, 30, 90}, {20, 60, 85}, {80, 25, 60}, {}}
		o.Size = plot.Sub(xy(d.roll(gap, 2*gap), d.roll(gap, 2*gap))).Fixed()
		o.Colour = trims[int(d.roll(0, float64(len(trims))))]
		return o
	}
	across := plot.X * d.roll(0.65, 1.15)
	slack := 0.6*plot.X - across/2 + 0.3
	o.Pos = centre.Add(xy(d.roll(-slack, slack), d.roll(-slack, slack))).Fixed()
	o.Size = kind.Fit(xy(across, across*d.roll(0.7, 1)).Fixed())
	return o
}
