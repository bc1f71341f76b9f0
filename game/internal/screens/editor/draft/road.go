package draft

import (
	"image"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

const (
	// roadStep is the length of the straight pieces that a road is made of, in metres.
	roadStep = 2
	// causeway is the lowest that a road lies, in centimetres, so that it crosses water dry.
	causeway = 30
	// widestBend is how far before a corner a road may start to turn.
	widestBend = 24 * fixed.Metre
)

// Curve returns the line that a road takes from the first guide to the last. It cuts the corners at the others.
func Curve(guides []fixed.Vec) []fixed.Vec {
	for round := range 3 {
		cut := guides[:1:1]
		for i, to := range guides[1:] {
			quarter := to.Sub(guides[i]).MulDiv(1, 4).Limit(widestBend / 2 >> round)
			cut = append(cut, guides[i].Add(quarter), to.Sub(quarter))
		}
		guides = slices.Concat(cut, guides[len(guides)-1:])
	}
	return guides
}

// Road lays a road along the Curve through some guides. It is level from side to side, and no steeper than
// the brush's Grade, for which it cuts into hills and banks up hollows.
func (d *Draft) Road(b Brush, guides []fixed.Vec) {
	guides = slices.Clone(guides)
	for i, guide := range guides {
		guides[i] = d.inside(guide)
	}
	line := stations(Curve(guides))
	if len(line) < 2 {
		return
	}
	bed := newRoadbed(line, d.profile(line, b.Grade), b.Size/2, b.Edge+1)
	d.mould(bed, b.Edge, func(_, from image.Point) float64 { return bed.spots[from].height })
	d.recolour(b, bank{bed, d}, b.Edge)
	d.cover(bed, 0, func(at, from image.Point, _ float64) {
		if !bed.spots[from].pastAnEnd {
			d.setGround(at, b.Ground)
		}
	})
}

// stations returns points along a line, roadStep apart but for the last.
func stations(line []fixed.Vec) []point {
	points := []point{pointOf(line[0])}
	for _, corner := range line {
		for last, to := points[len(points)-1], pointOf(corner); last.to(to).length() >= roadStep; last = points[len(points)-1] {
			points = append(points, last.towards(to, roadStep/last.to(to).length()))
		}
	}
	if end := pointOf(line[len(line)-1]); points[len(points)-1].to(end).length() > 0.01 {
		points = append(points, end)
	}
	return points
}

// profile returns the road's height at each station: the land's, averaged, and then limited in slope.
func (d *Draft) profile(line []point, grade float64) []float64 {
	const reach = 4 // stations
	land, cutting := make([]float64, len(line)), make([]float64, len(line))
	for i, p := range line {
		land[i] = float64(max(d.Map.Terrain.Sample(fixed.Vec{X: fixed.FromFloat(p.x), Y: fixed.FromFloat(p.y)}).Height, causeway))
	}
	for i := range land {
		span := min(reach, i, len(land)-1-i)
		for _, height := range land[i-span : i+span+1] {
			cutting[i] += height / float64(2*span+1)
		}
	}
	// One profile only cuts and the other only fills. Both keep to the grade, and so does their mean.
	filling := slices.Clone(cutting)
	limit := func(i, beside int) {
		rise := 100 * grade * line[i].to(line[beside]).length()
		cutting[i], filling[i] = min(cutting[i], cutting[beside]+rise), max(filling[i], filling[beside]-rise)
	}
	for i := 1; i < len(line); i++ {
		limit(i, i-1)
	}
	for i := len(line) - 2; i >= 0; i-- {
		limit(i, i+1)
	}
	for i := range cutting {
		cutting[i] = (cutting[i] + filling[i]) / 2
	}
	return cutting
}

// roadbed is the samples near a road, each with what it needs of the nearest place on it.
type roadbed struct {
	spots map[image.Point]roadside
}

type roadside struct {
	depth, height float64
	pastAnEnd     bool
}

func newRoadbed(line []point, heights []float64, half, margin float64) roadbed {
	bed := roadbed{map[image.Point]roadside{}}
	for i, to := range line[1:] {
		area := around(half+margin, line[i], to)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				sample := image.Pt(x, y)
				distance, along := pointAt(sample).beside(line[i], to)
				if depth := half - distance; depth >= -margin && depth > bed.depth(sample) {
					past := i == 0 && along < 0 || i == len(line)-2 && along > 1.001
					bed.spots[sample] = roadside{depth, heights[i] + (heights[i+1]-heights[i])*clamp(along), past}
				}
			}
		}
	}
	return bed
}

func (r roadbed) depth(sample image.Point) float64 {
	if spot, near := r.spots[sample]; near {
		return spot.depth
	}
	return -terrain.MaxSide
}

func (r roadbed) each(bounds image.Rectangle, margin float64, visit func(image.Point, float64)) {
	for sample, spot := range r.spots {
		if spot.depth >= -margin && sample.In(bounds) {
			visit(sample, spot.depth)
		}
	}
}

// bank is a roadbed without what is paved already, so that a junction leaves the older road whole.
type bank struct {
	roadbed
	draft *Draft
}

func (b bank) each(bounds image.Rectangle, margin float64, visit func(image.Point, float64)) {
	b.roadbed.each(bounds, margin, func(sample image.Point, depth float64) {
		if ground := b.draft.Map.Terrain.Ground(sample.X, sample.Y); !paved(ground) && ground != terrain.Dirt {
			visit(sample, depth)
		}
	})
}

func paved(ground terrain.Ground) bool {
	return ground == terrain.Asphalt || ground == terrain.Concrete
}
