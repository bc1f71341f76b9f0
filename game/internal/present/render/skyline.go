package render

import (
	"math"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
)

// addSkyline adds dim buildings beyond the map's edge, wherever that is dry, so that a town doesn't end in a void.
func (p *Pane) addSkyline(m *arena.Map) {
	const plot, gap = 13, 1.5
	inside, area := scene.Box{Max: scene.VecOf(m.Size())}, p.shows.Grown(plot)
	if p.camera.Zoom < farZoom || !area.Touches(inside) || inside.Holds(area.Min) && inside.Holds(area.Max) {
		return
	}
	// The plots are stretched so that a whole number of them spans the map.
	size := xy(inside.Max.X/math.Ceil(inside.Max.X/plot), inside.Max.Y/math.Ceil(inside.Max.Y/plot))
	if min(size.X, size.Y) < plot/2 {
		return
	}
	p.skyline = p.skyline[:0]
	for y := math.Floor(area.Min.Y / size.Y); y*size.Y < area.Max.Y; y++ {
		for x := math.Floor(area.Min.X / size.X); x*size.X < area.Max.X; x++ {
			centre := xy((x+0.5)*size.X, (y+0.5)*size.Y)
			if inside.Holds(centre) || !p.near(centre, plot/2+sceneryMargin) || m.Terrain.Sample(centre.Fixed()).Height < 0 {
				continue
			}
			o := arena.NewObject(arena.Building, centre.Fixed())
			d, trims := diceAt(&o), [...][3]uint8{{60, 30, 90}, {20, 60, 85}, {80, 25, 60}, {}}
			o.Size = size.Sub(xy(d.roll(gap, 2*gap), d.roll(gap, 2*gap))).Fixed()
			o.Colour = trims[int(d.roll(0, float64(len(trims))))]
			p.skyline = append(p.skyline, o)
		}
	}
	for i := range p.skyline {
		p.objects = append(p.objects, &p.skyline[i])
	}
}
