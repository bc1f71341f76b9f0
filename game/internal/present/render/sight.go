package render

import (
	"math"
	"sort"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/rules"
)

// What the viewer can't see is added up in the light map's alpha. It only shades the picture: who is hidden is
// the scene's decision, and so the same at any quality.

const (
	// sightReach is the farthest that sight is traced, in metres: beyond the corner of any player's screen, scopes included.
	sightReach = 64
	// sightRays is how many directions are tried against hills and smoke. They are 0.6 m apart at a screen's corner.
	sightRays = 256
)

// veil says how hidden each metre of each ray from the eye is, from 0 to 1.
type veil [sightRays][sightReach + 2]float32

// castSight shades what walls, hills and smoke hide from the scene's eye.
func (p *Pane) castSight(s *scene.Scene) {
	into := &p.lightMesh
	if p.options.Quality.LowLighting {
		into = &p.sightMesh
	}
	corner := 0.0
	for _, c := range cornersOf(p.shows) {
		corner = max(corner, c.Sub(p.pivot).Len())
	}
	p.shadeWalls(into, min(corner*1.05, sightReach), corner*1.1+sightReach)
	metres := min(int(corner)+2, sightReach)
	if p.traceVeil(s, metres) {
		p.veil.blur(metres)
		p.shadeVeil(into, metres)
	}
}

// shade adds a quad, given from the eye, with how hidden each corner is.
func (p *Pane) shade(into *mesh, q quad, hidden [4]float32) {
	for i, offset := range q {
		into.add(p.inLightMap(p.pivot.Add(offset)), vec{}, tint{a: hidden[i]}, [4]float32{allRound})
	}
	into.fan(4)
}

// shadeWalls shades from where each ray stops to beyond the screen, with a soft edge along each shadow's side.
func (p *Pane) shadeWalls(into *mesh, reach, beyond float64) {
	rays := p.caster.cast(p.pivot, reach)
	for i, a := range rays {
		b, side := rays[(i+1)%len(rays)], 1.0
		p.shade(into, quad{a.heading.Scale(a.reach), b.heading.Scale(b.reach), b.heading.Scale(beyond), a.heading.Scale(beyond)}, [4]float32{1, 1, 1, 1})
		if a.heading.Cross(b.heading) > 1e-4 || math.Abs(a.reach-b.reach) < 0.3 {
			continue
		}
		if a.reach < b.reach {
			a, b, side = b, a, -1
		}
		corner, end, out := a.heading.Scale(b.reach), a.heading.Scale(a.reach), a.heading.Across().Scale(-side)
		p.shade(into, quad{corner, end, end.Add(out.Scale(0.01*(a.reach-b.reach) + p.pixels(4))), corner.Add(out.Scale(p.pixels(4)))}, [4]float32{1, 1})
	}
}

func rayAngle(ray int) fixed.Angle { return fixed.Angle(ray * 4 * int(fixed.QuarterTurn) / sightRays) }

// traceVeil asks the rules what hills and smoke hide along each ray, and reports whether anything is hidden.
func (p *Pane) traceVeil(s *scene.Scene, metres int) (found bool) {
	eye, reach := p.pivot.Fixed(), fixed.Metres(metres)*fixed.Metre
	for ray := range p.veil {
		cells, angle := p.veil[ray][:metres+1], rayAngle(ray)
		clear(cells)
		p.spans = s.Setup.Shadows(p.spans[:0], eye, angle, reach)
		smoky := func(metre int) bool {
			return rules.Obscured(s.Clouds, eye, eye.Add(fixed.Polar(angle, fixed.Metres(metre)*fixed.Metre)))
		}
		if len(s.Clouds) > 0 && smoky(metres) {
			p.spans = append(p.spans, rules.Span{From: fixed.Metres(sort.Search(metres, smoky)) * fixed.Metre, To: reach})
		}
		for _, span := range p.spans {
			for metre := (span.From + fixed.Metre - 1) / fixed.Metre; metre <= span.To/fixed.Metre; metre++ {
				cells[metre], found = 1, true
			}
		}
		if s.Sight != (scene.Box{}) {
			out := exit(s.Sight, p.pivot, scene.Polar(angle.Radians(), 1))
			for metre := int(out); metre <= metres; metre++ {
				cells[metre], found = max(cells[metre], float32(clamp(float64(metre)-out+0.5))), true
			}
		}
	}
	return found
}

// exit returns how far a ray from inside a box goes before it leaves.
func exit(b scene.Box, from, heading vec) float64 {
	along := func(lo, hi, at, rate float64) float64 {
		if math.Abs(rate) < 1e-9 {
			return sightReach
		}
		return max((lo-at)/rate, (hi-at)/rate)
	}
	return max(min(along(b.Min.X, b.Max.X, from.X, heading.X), along(b.Min.Y, b.Max.Y, from.Y, heading.Y)), 0)
}

// blur softens the steps that tracing to the metre leaves: twice across the rays, which lie closer, and once along them.
func (v *veil) blur(metres int) {
	for range 2 {
		first, before := v[0], v[sightRays-1]
		for ray := range v {
			here, after := v[ray], &first
			if ray+1 < sightRays {
				after = &v[ray+1]
			}
			for i := range metres + 1 {
				v[ray][i] = (before[i] + here[i] + after[i]) / 3
			}
			before = here
		}
	}
	for ray := range v {
		here := v[ray]
		for i := 1; i < metres; i++ {
			v[ray][i] = (here[i-1] + 4*here[i] + here[i+1]) / 6
		}
	}
}

// shadeVeil fills the wedge between each two rays, with one quad for a stretch in which nothing changes.
func (p *Pane) shadeVeil(into *mesh, metres int) {
	for ray := range p.veil {
		a, b := &p.veil[ray], &p.veil[(ray+1)%sightRays]
		left, right := scene.Polar(rayAngle(ray).Radians(), 1), scene.Polar(rayAngle(ray+1).Radians(), 1)
		for from := 0; from < metres; {
			to := from + 1
			for to < metres && a[to] == a[from] && b[to] == b[from] && a[to+1] == a[from] && b[to+1] == b[from] {
				to++
			}
			if hidden := [4]float32{a[from], b[from], b[to], a[to]}; hidden != [4]float32{} {
				near, far := float64(from), float64(to)
				p.shade(into, quad{left.Scale(near), right.Scale(near), right.Scale(far), left.Scale(far)}, hidden)
			}
			from = to
		}
	}
}
