package render

import (
	"math"

	"hypersomnia/game/internal/present/scene"
)

const (
	// allRound is the spread of a light that has no beam.
	allRound = -2
	// Below shadowZoom, shadows are too small to be worth casting.
	shadowZoom = 5
	// maxShadowLights bounds a frame's work: lights after so many shine through walls.
	maxShadowLights = 96
)

// light is a lamp that walls cast shadows from.
type light struct {
	pos    vec
	radius float64
	colour tint
	// heading is the beam's direction, and spread the cosine of half its width.
	heading vec
	spread  float32
}

// shine adds a light that walls block.
func (p *Pane) shine(pos vec, radius float64, colour tint) {
	p.shineBeam(light{pos, radius, colour, xy(1, 0), allRound})
}

func (p *Pane) shineBeam(l light) {
	if p.camera.Zoom < shadowZoom && l.spread == allRound {
		p.gleam(l.pos, l.radius, l.colour)
	} else if p.near(l.pos, l.radius) {
		p.lights = append(p.lights, l)
	}
}

// gleam adds a light too small to need shadows.
func (p *Pane) gleam(pos vec, radius float64, colour tint) {
	if p.near(pos, radius) {
		p.lightQuad(unitSquare(), cornersOf(scene.Around(pos, radius)), colour)
	}
}

func (p *Pane) lightQuad(part scene.Box, to quad, colour tint) {
	for i, src := range cornersOf(part) {
		p.lightMesh.add(p.inLightMap(to[i]), src, colour.times(p.sky.lamps), [4]float32{allRound})
	}
	p.lightMesh.fan(4)
}

// lightSources returns the area in which a wall can shade something in view.
func (p *Pane) lightSources() scene.Box {
	if p.camera.Zoom < shadowZoom {
		return scene.Around(p.pivot, sightReach)
	}
	area := p.shows
	take := func(pos vec) {
		area.Min, area.Max = xy(min(area.Min.X, pos.X), min(area.Min.Y, pos.Y)), xy(max(area.Max.X, pos.X), max(area.Max.Y, pos.Y))
	}
	take(p.pivot)
	for i := range p.lights {
		take(p.lights[i].pos)
	}
	return area
}

// castLights turns the lights into triangles.
func (p *Pane) castLights() {
	for i, l := range p.lights {
		if i == maxShadowLights {
			p.caster.setBlockers(nil)
		}
		p.castLight(l)
	}
}

// castLight adds a fan of what the light reaches, with a fading wedge along each shadow's side.
func (p *Pane) castLight(l light) {
	const penumbra = 0.13 // radians
	into := &p.lightMesh
	l.colour = l.colour.times(p.sky.lamps)
	vertex := func(offset vec, colour tint) {
		src := xy(offset.Dot(l.heading), l.heading.Cross(offset)).Scale(1 / l.radius)
		into.add(p.inLightMap(l.pos.Add(offset)), src, colour, [4]float32{l.spread})
	}
	rays := p.caster.cast(l.pos, l.radius)
	vertex(vec{}, l.colour)
	for i := range len(rays) + 1 {
		r := rays[i%len(rays)]
		vertex(r.heading.Scale(r.reach), l.colour)
	}
	into.fan(len(rays) + 2)

	for i, a := range rays {
		b, side := rays[(i+1)%len(rays)], 1.0
		if a.heading.Cross(b.heading) > 1e-4 || math.Abs(a.reach-b.reach) < 0.3 {
			continue
		}
		if a.reach < b.reach {
			a, b, side = b, a, -1
		}
		corner, end := a.heading.Scale(b.reach), a.heading.Scale(a.reach)
		vertex(corner, l.colour)
		vertex(end, l.colour)
		vertex(end.Add(a.heading.Across().Scale(side*(penumbra*(a.reach-b.reach)+p.pixels(4)))), tint{})
		vertex(corner.Add(a.heading.Across().Scale(side*p.pixels(4))), tint{})
		into.fan(4)
	}
}
