package design

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// road is a smooth curve, with a point about every metre.
type road struct {
	surface terrain.Ground
	points  []fixed.Vec
}

// newRoad returns the road from the first guide to the last, which cuts the corners at the others.
func newRoad(surface terrain.Ground, guides ...fixed.Vec) road {
	for range 5 {
		cut := []fixed.Vec{guides[0]}
		for i, to := range guides[1:] {
			quarter := to.Sub(guides[i]).MulDiv(1, 4)
			cut = append(cut, guides[i].Add(quarter), to.Sub(quarter))
		}
		cut = append(cut, guides[len(guides)-1])
		guides = cut
	}
	r := road{surface: surface, points: guides[:1:1]}
	for _, to := range guides {
		for last := r.points[len(r.points)-1]; !last.Within(to, fixed.Metre); last = r.points[len(r.points)-1] {
			r.points = append(r.points, last.Add(to.Sub(last).WithLen(fixed.Metre)))
		}
	}
	return r
}

// pen returns a pen on point i, with +X along the road.
func (r road) pen(m *arena.Map, i int) pen {
	return pen{m: m, origin: r.points[i], angle: r.points[i+1].Sub(r.points[i]).Angle()}
}

const (
	roadRadius = 40 // decimetres
	// bankWidth is how far from a road or a site the land is wild again, in decimetres.
	bankWidth = 100
	// gradeSpacing is the side of the squares, in metres, over which roads average the land's height.
	gradeSpacing = 32
	// causeway is the lowest that a road or a site lies.
	causeway terrain.Centimetres = 70
)

// earthworks cuts roads and sites into wild terrain. They all follow one
// gently rolling surface, the grade, so they meet each other without a step.
type earthworks struct {
	field *terrain.Field
	grade [][]terrain.Centimetres
	plots []plot // one for each sample
	flats []flat
}

type plot struct {
	// nearness is bankWidth on a road or a site, and falls by 1 a decimetre from there.
	nearness uint8
	paved    bool
	surface  terrain.Ground
	built    bool
}

// flat is a site that is made quite level.
type flat struct {
	pen
	radius int
}

func newEarthworks(field *terrain.Field) *earthworks {
	w := &earthworks{field: field, plots: make([]plot, field.Width()*field.Height())}
	w.grade = make([][]terrain.Centimetres, field.Height()/gradeSpacing+2)
	for row := range w.grade {
		for column := range field.Width()/gradeSpacing + 2 {
			var sum terrain.Centimetres
			for i := range 64 {
				sum += max(field.At(column*gradeSpacing+(i%8*2-7)*3, row*gradeSpacing+(i/8*2-7)*3), causeway)
			}
			w.grade[row] = append(w.grade[row], sum/64)
		}
	}
	return w
}

func (w *earthworks) gradeAt(x, y int) terrain.Centimetres {
	across, down := fixed.Fraction(int64(x%gradeSpacing), gradeSpacing), fixed.Fraction(int64(y%gradeSpacing), gradeSpacing)
	north, south := w.grade[y/gradeSpacing][x/gradeSpacing:], w.grade[y/gradeSpacing+1][x/gradeSpacing:]
	across = smoothstep(across)
	return blend(blend(north[0], north[1], across), blend(south[0], south[1], across), smoothstep(down))
}

func blend(from, to terrain.Centimetres, share fixed.Ratio) terrain.Centimetres {
	return from + terrain.Centimetres(share.Of(int32(to-from)))
}

func (w *earthworks) plot(p fixed.Vec) *plot {
	x := min(max(int((p.X+fixed.Metre/2)/fixed.Metre), 0), w.field.Width()-1)
	y := min(max(int((p.Y+fixed.Metre/2)/fixed.Metre), 0), w.field.Height()-1)
	return &w.plots[y*w.field.Width()+x]
}

// clearance returns the distance from p to the nearest road or site, up to bankWidth.
func (w *earthworks) clearance(p fixed.Vec) fixed.Metres {
	return decimetres(bankWidth-int(w.plot(p).nearness), 0).X
}

// built reports whether p is on a site.
func (w *earthworks) built(p fixed.Vec) bool { return w.plot(p).built }

// claim brings a disc to the grade, and calls inside with each of its plots.
func (w *earthworks) claim(p pen, radius int, inside func(*plot)) {
	p.samples(radius+bankWidth, func(x, y int, offset fixed.Vec) {
		here := &w.plots[y*w.field.Width()+x]
		beyond := int(offset.Len()*10/fixed.Metre) - radius
		here.nearness = max(here.nearness, uint8(min(max(bankWidth-beyond, 0), bankWidth)))
		if beyond <= 0 {
			inside(here)
		}
	})
}

func (w *earthworks) lay(r road) {
	m := &arena.Map{Terrain: w.field}
	for _, point := range r.points {
		w.claim(pen{m: m, origin: point}, roadRadius, func(p *plot) { p.paved, p.surface = true, r.surface })
	}
}

// clear makes room for buildings around the pen.
func (w *earthworks) clear(p pen, radius int) { w.claim(p, radius, func(p *plot) { p.built = true }) }

// flatten is clear for a site that must be level.
func (w *earthworks) flatten(p pen, radius int) {
	w.clear(p, radius)
	w.flats = append(w.flats, flat{p, radius})
}

// finish moves the earth, and gives every sample its ground. Bogs lie where the noise is high.
func (w *earthworks) finish(bogs terrain.Noise) {
	f := w.field
	for i, here := range w.plots {
		if x, y := i%f.Width(), i/f.Width(); here.nearness > 0 {
			f.Set(x, y, blend(f.At(x, y), w.gradeAt(x, y), smoothstep(fixed.Fraction(int64(here.nearness), bankWidth-10))))
		}
	}
	for _, site := range w.flats {
		level := f.Sample(site.origin).Height
		site.samples(site.radius+bankWidth, func(x, y int, offset fixed.Vec) {
			beyond := int64(offset.Len()*10/fixed.Metre) - int64(site.radius)
			f.Set(x, y, blend(level, f.At(x, y), smoothstep(fixed.Fraction(beyond, bankWidth))))
		})
	}
	for i, here := range w.plots {
		x, y := i%f.Width(), i/f.Width()
		ground := here.surface
		if !here.paved {
			ground = f.NaturalGround(x, y)
		}
		if ground == terrain.Grass && here.nearness == 0 && f.At(x, y) < 130 && bogs.At(x, y, 30, 2) > fixed.One/4 {
			ground = terrain.Mud
		}
		f.SetGround(x, y, ground)
	}
}
