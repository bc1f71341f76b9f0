package draft

import (
	"image"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Seeds are the settings of the scatter brush.
type Seeds struct {
	Kinds []arena.Kind
	// Size is the brush's diameter, and Spacing the mean distance between objects, in metres.
	Size, Spacing float64
	Seed          uint64
}

// Sowing is the scatter brush on its way. Each square of a grid gets one try, so lingering adds nothing.
type Sowing struct {
	draft *Draft
	seeds Seeds
	at    fixed.Vec
	tried map[image.Point]bool
}

// Sow puts the scatter brush down at p.
func (d *Draft) Sow(seeds Seeds, p fixed.Vec) *Sowing {
	seeds.Spacing = max(seeds.Spacing, 1)
	return &Sowing{d, seeds, p, map[image.Point]bool{}}
}

// Drag strews objects of varied size and angle on the way to p. It keeps off water, cliffs, paving and other objects.
func (s *Sowing) Drag(p fixed.Vec) error {
	d, from, to := s.draft, pointOf(s.at), pointOf(p)
	s.at = p
	if len(s.seeds.Kinds) == 0 {
		return nil
	}
	area, spacing := around(s.seeds.Size/2, from, to).Intersect(d.bounds()), s.seeds.Spacing
	var sown, near Group
	for row := int(float64(area.Min.Y) / spacing); float64(row)*spacing < float64(area.Max.Y); row++ {
		for column := int(float64(area.Min.X) / spacing); float64(column)*spacing < float64(area.Max.X); column++ {
			if square := image.Pt(column, row); !s.tried[square] {
				o := s.seedling(square)
				if distance, _ := pointOf(o.Pos).beside(from, to); distance <= s.seeds.Size/2 {
					s.tried[square], sown = true, append(sown, o)
				}
			}
		}
	}
	if len(sown) == 0 {
		return nil
	}
	for _, i := range d.find(func(o arena.Object) bool { return o.Kind != arena.Light && overlaps(o, area.Inset(-int(spacing))) }) {
		near = append(near, d.Map.Objects[i])
	}
	sown = slices.DeleteFunc(sown, func(o arena.Object) bool { return !s.suits(o, near) })
	defer d.Select()
	return d.Add(sown)
}

// Weed deletes the objects of the brush's kinds on the way to p.
func (s *Sowing) Weed(p fixed.Vec) {
	from, to := pointOf(s.at), pointOf(p)
	s.at = p
	s.draft.Select(s.draft.find(func(o arena.Object) bool {
		distance, _ := pointOf(o.Pos).beside(from, to)
		return distance <= s.seeds.Size/2 && slices.Contains(s.seeds.Kinds, o.Kind)
	})...)
	s.draft.Delete()
}

func overlaps(o arena.Object, area image.Rectangle) bool {
	return sampleAt(o.Pos).In(area.Inset(-int((o.Size.X+o.Size.Y)/fixed.Metre/2) - 1))
}

func (s *Sowing) seedling(square image.Point) arena.Object {
	r := fixed.Rand(s.seeds.Seed ^ uint64(square.X)<<20 ^ uint64(square.Y)<<40)
	r = fixed.Rand(r.Uint64())
	within := func(n int) fixed.Metres {
		return fixed.FromFloat((float64(n) + float64(r.Between(15, 85))/100) * s.seeds.Spacing)
	}
	o := arena.NewObject(s.seeds.Kinds[r.Between(0, int32(len(s.seeds.Kinds)-1))], fixed.Vec{X: within(square.X), Y: within(square.Y)})
	o.Angle, o.Size = fixed.Angle(r.Uint64()), o.Kind.Fit(o.Size.Scale(fixed.Percent(int(r.Between(70, 135)))))
	return o
}

func (s *Sowing) suits(o arena.Object, near Group) bool {
	d := s.draft
	if under := d.Map.Terrain.Sample(o.Pos); d.inside(o.Pos) != o.Pos || under.Height < 0 || under.Cliff || paved(under.Ground) {
		return false
	}
	room := o.Radius() + fixed.FromFloat(s.seeds.Spacing/4)
	if twin, needed := d.Twin(o); needed && twin.Pos.Within(o.Pos, 2*room) {
		return false
	}
	return !slices.ContainsFunc(near, func(other arena.Object) bool {
		if !o.Pos.Within(other.Pos, (other.Size.X+other.Size.Y)/2+room) {
			return false
		}
		outline := other.Outline()
		return outline.Touches(o.Pos, room)
	})
}
