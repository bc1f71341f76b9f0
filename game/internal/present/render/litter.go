package render

import (
	"image"
	"math"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/art"
)

// litterPlot is the side, in metres, of the squares that each hold at most one piece of litter or one lane mark.
const litterPlot = 3

// drawLitter strews plants, stones, puddles and road markings over the ground in view. A place always gets the same.
func (p *Pane) drawLitter(f *terrain.Field) {
	opacity := clamp(p.camera.Zoom/farZoom - 1.3)
	if opacity == 0 {
		return
	}
	area := p.shows.Grown(2 * litterPlot)
	plots := image.Rect(int(area.Min.X), int(area.Min.Y), int(area.Max.X), int(area.Max.Y)).Intersect(image.Rect(0, 0, f.Width(), f.Height()))
	for y := plots.Min.Y / litterPlot; y < plots.Max.Y/litterPlot; y++ {
		for x := plots.Min.X / litterPlot; x < plots.Max.X/litterPlot; x++ {
			corner := image.Pt(x, y).Mul(litterPlot)
			p.drawRoadMarks(f, corner, image.Pt(1, 0), opacity)
			p.drawRoadMarks(f, corner, image.Pt(0, 1), opacity)
			p.drawPiece(f, corner, opacity)
		}
	}
}

func (p *Pane) drawPiece(f *terrain.Field, corner image.Point, opacity float64) {
	d := dice(corner.X)<<32 | dice(corner.Y)
	d = dice(d.roll(0, 1<<52))
	pos, chance := vecOfPoint(corner).Add(xy(d.roll(0, litterPlot), d.roll(0, litterPlot))), d.roll(0, 1)
	under, x, y := f.Sample(pos.Fixed()), int(pos.X+0.5), int(pos.Y+0.5)
	for _, g := range [...]terrain.Ground{f.Ground(x-1, y), f.Ground(x+1, y), f.Ground(x, y-1), f.Ground(x, y+1)} {
		if g != under.Ground || under.Cliff || under.Height < 0 {
			return
		}
	}
	at, look := placed(pos, d.roll(0, 2*math.Pi), d.roll(0.75, 1.2)), finish{body: white.paint(opacity)}
	swaying := at.turned(0.07 * math.Sin(p.time*1.3+pos.X*0.4))
	grass, paved := under.Ground == terrain.Grass, under.Ground == terrain.Asphalt || under.Ground == terrain.Concrete
	// Plants keep company with their own kind, which makes meadows and thickets of what would be an even sprinkle.
	meadow := math.Sin(pos.X*0.13+2*math.Sin(pos.Y*0.09)) + math.Sin(pos.Y*0.15+2*math.Sin(pos.X*0.07))
	beach := under.Ground == terrain.Sand && under.Height < 150
	switch {
	case grass && meadow > 0.8 && chance > 0.25:
		look.body = [...]hue{white, 0xffe070, 0xffb0d8}[int(3*(meadow-0.8)/1.21)].paint(opacity)
		p.sprite(art.Daisies, at, look)
	case grass && meadow < -0.7 && chance > 0.5:
		p.sprite(art.Shrub, swaying.scaled(0.7, 0.7), look)
	case beach && chance < 0.07:
		p.sprite(art.Driftwood, at, look)
	case beach && chance < 0.25:
		p.sprite(art.Shells, at, look)
	case grass && chance < 0.13:
		colours := [...]hue{magenta, 0x50e0ff, violet}
		look.neon = colours[int(d.roll(0, 3))].light(opacity * (0.6 + 0.2*math.Sin(p.time*1.7+pos.Y)))
		p.sprite(art.Blossoms, at, look)
	case grass && chance < 0.3:
		p.sprite(art.Fern, swaying, look)
	case grass && chance < 0.8, under.Ground == terrain.Dirt && chance < 0.06:
		p.sprite(art.Tuft, swaying, look)
	case under.Ground == terrain.Mud && chance < 0.4, under.Ground == terrain.Asphalt && chance < 0.06, paved && chance < 0.025:
		p.sprite(art.Puddle, placed(pos, d.roll(-0.7, 0.7), d.roll(0.9, 1.6)), look)
	case paved && chance > 0.975:
		p.sprite(art.Manhole, placed(pos, 0, 1), look)
	case !paved && chance > 0.88:
		p.sprite(art.Stones, at, look)
	}
}

// roadSpan returns how many samples of asphalt run without a break before and after a point, up to a limit.
func roadSpan(f *terrain.Field, at, step image.Point) (before, after int) {
	run := func(step image.Point) (n int) {
		for q := at.Add(step); n <= widestRoad && f.Ground(q.X, q.Y) == terrain.Asphalt; q = q.Add(step) {
			n++
		}
		return n
	}
	return run(step.Mul(-1)), run(step)
}

// Roads between these widths, in samples, are marked.
const narrowestRoad, widestRoad = 6, 16

// drawRoadMarks paints a dash if the middle of a straight road runs through the plot, or a crossing where the road
// opens into a junction.
func (p *Pane) drawRoadMarks(f *terrain.Field, corner, along image.Point, opacity float64) {
	if f.Ground(corner.X, corner.Y) != terrain.Asphalt {
		return
	}
	across := image.Pt(along.Y, along.X)
	before, after := roadSpan(f, corner, across)
	width, middle := before+after+1, float64(after-before)/2
	if width < narrowestRoad || width > widestRoad || middle < 0 || middle >= litterPlot {
		return
	}
	junction := false
	for _, way := range [2]int{-litterPlot, litterPlot} {
		next := corner.Add(along.Mul(way))
		b, a := roadSpan(f, next, across)
		if f.Ground(next.X, next.Y) != terrain.Asphalt || a+b < 2*widestRoad && (a != after || b != before) {
			return
		}
		junction = junction || a+b >= 2*widestRoad
	}
	at := frame{vecOfPoint(corner), vecOfPoint(along), vecOfPoint(across)}.moved(0, middle)
	if !junction {
		p.stripe(at.scaled(0.8, 0.09), hue(0xe8d48a).paint(0.55*opacity))
		return
	}
	for i := range width - 2 {
		p.stripe(at.moved(0, float64(i)-float64(width-3)/2).scaled(0.95, 0.26), white.paint(0.3*opacity))
	}
}
