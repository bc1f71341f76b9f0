package physics

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

// Ray is a line that stops at the first wall or body on the masked layers.
type Ray struct {
	From, To fixed.Vec
	Mask     Layers
	Ignore   [2]cosmos.ID
}

// Hit is where a ray stopped. A ray that starts inside a shape stops at once,
// with a normal that faces it.
type Hit struct {
	Found  bool
	Body   cosmos.ID // zero for a wall
	Point  fixed.Vec // the ray's end if nothing was found
	Normal fixed.Angle
	Gate   uint16 // of a wall
}

// target is an awake body, laid out for a quick scan.
type target struct {
	bounds box
	id     cosmos.ID
}

// batchPairs ends a batch of rays, so that memory doesn't grow with the rays times what each may hit.
const batchPairs = 1 << 14

// Cast returns a hit for each ray, valid until the next Cast. One crossing into C
// serves thousands of rays, so cast a tick's together.
func (s *Stepper) Cast(b *Bodies, rays []Ray) []Hit {
	if len(rays) == 0 {
		return nil
	}
	s.targets, s.hits = s.targets[:0], s.hits[:0]
	for id, body := range b.eachAwake() {
		s.targets = append(s.targets, target{box{body.Pos, body.Pos}.grow(b.scene.kindOf(body).reach), id})
	}
	for len(s.hits) < len(rays) {
		s.castBatch(b, rays[len(s.hits):])
	}
	return s.hits
}

// castBatch appends the hits of the first rays: of one at least.
func (s *Stepper) castBatch(b *Bodies, rays []Ray) {
	s.movers, s.members, s.pairs, s.rays = s.movers[:0], s.members[:0], s.pairs[:0], s.rays[:0]
	for i := 0; i < len(rays) && len(s.pairs) < batchPairs; i++ {
		s.pairRay(b, &rays[i])
	}
	if len(s.pairs) > 0 {
		s.solver.cast(&b.scene.geometry, s.movers, s.rays, s.pairs)
	}
	for i, ray := range s.rays {
		hit := Hit{Found: ray.pair >= 0, Point: ray.from.Add(ray.reach)}
		if hit.Found {
			if ray.normal == (fixed.Vec{}) {
				ray.normal = rays[i].From.Sub(rays[i].To)
			}
			hit.Normal = ray.normal.Angle()
			if mover := s.pairs[ray.pair].b; mover >= 0 {
				hit.Body = s.members[mover].id
			} else {
				hit.Gate = b.scene.walls[^mover].gate
			}
		}
		s.hits = append(s.hits, hit)
	}
}

// pairRay lists what a ray may hit.
func (s *Stepper) pairRay(b *Bodies, ray *Ray) {
	index, line := int32(len(s.rays)), segment{limit(ray.From, farthest), limit(ray.To, farthest)}
	s.rays = append(s.rays, rayData{from: line.from, reach: line.to.Sub(line.from), pair: -1})
	for wall := range b.scene.crossed(line, ray.Mask) {
		if b.solid(&b.scene.walls[wall]) {
			s.pairs = append(s.pairs, pair{index, ^wall})
		}
	}

	s.nearby = s.nearby[:0]
	area := boxOf(line.from, line.to)
	for i := range s.targets {
		if s.targets[i].bounds.meets(area) {
			s.nearby = append(s.nearby, s.targets[i].id)
		}
	}
	if len(s.targets) < b.Len() {
		s.nearby = b.asleepIn(s.nearby, area, &line)
	}
	for _, id := range s.nearby {
		body := b.Get(id)
		if k := b.scene.kindOf(body); k.Layer&ray.Mask != 0 && id != ray.Ignore[0] && id != ray.Ignore[1] && line.within(body.Pos, k.reach) {
			s.pairs = append(s.pairs, pair{index, int32(len(s.movers))})
			s.members = append(s.members, member{id: id})
			s.addMover(b.scene, body)
		}
	}
}
