package draft

import (
	"image"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// Symmetry says where each edit is repeated. Nothing of it is stored: an object's twin is whichever one is its exact image.
type Symmetry int

// The symmetries, all about the map's middle.
const (
	NoSymmetry Symmetry = iota
	HalfTurn
	LeftRight
	TopBottom
	SymmetryCount
)

// Opposite returns the image of a place, which without symmetry is the place itself.
func (d *Draft) Opposite(p fixed.Vec) fixed.Vec {
	size := d.Map.Size()
	if d.Symmetry == HalfTurn || d.Symmetry == LeftRight {
		p.X = size.X - p.X
	}
	if d.Symmetry == HalfTurn || d.Symmetry == TopBottom {
		p.Y = size.Y - p.Y
	}
	return p
}

func placeOf(sample image.Point) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(sample.X) * fixed.Metre, Y: fixed.Metres(sample.Y) * fixed.Metre}
}

func sampleAt(p fixed.Vec) image.Point {
	return image.Pt(int(fixed.DivRound(int64(p.X), int64(fixed.Metre))), int(fixed.DivRound(int64(p.Y), int64(fixed.Metre))))
}

// image returns an object as it is on the other side, for the other team.
func (d *Draft) image(o arena.Object) arena.Object {
	o.Pos, o.Team = d.Opposite(o.Pos), o.Team.Opponent()
	o.Angle = [SymmetryCount]fixed.Angle{o.Angle, o.Angle + fixed.HalfTurn, fixed.HalfTurn - o.Angle, -o.Angle}[d.Symmetry]
	return o
}

// Twin returns the object that goes with o. There is none for the objectives of a raid, or for what is its own image.
func (d *Draft) Twin(o arena.Object) (twin arena.Object, needed bool) {
	return d.image(o), !d.ownImage(o) && o.Kind != arena.Core && o.Kind != arena.Extraction
}

func (d *Draft) ownImage(o arena.Object) bool {
	twin := d.image(o)
	return twin.Pos.Within(o.Pos, fixed.Metre/8) && (o.Kind.Form() == arena.Round || (twin.Angle-o.Angle)%fixed.HalfTurn == 0)
}

// withTwins returns a group, followed by the twins that it lacks.
func (d *Draft) withTwins(g Group) Group {
	if d.Symmetry == NoSymmetry {
		return g
	}
	has := map[arena.Object]bool{}
	for _, o := range g {
		has[o] = true
	}
	for _, o := range g {
		if twin, needed := d.Twin(o); needed && !has[twin] {
			g = append(g, twin)
		}
	}
	return g
}

// twinsOf returns, for those of some objects that have a twin outside them, its index by theirs. The indexes ascend.
func (d *Draft) twinsOf(indexes []int) map[int]int {
	if d.Symmetry == NoSymmetry || len(indexes) == 0 {
		return nil
	}
	wanted, twins := map[arena.Object][]int{}, map[int]int{}
	for _, i := range indexes {
		twin := d.image(d.Map.Objects[i])
		wanted[twin] = append(wanted[twin], i)
	}
	for i, o := range d.Map.Objects {
		if waiting := wanted[o]; len(waiting) > 0 {
			if _, among := slices.BinarySearch(indexes, i); !among {
				twins[waiting[0]], wanted[o] = i, waiting[1:]
			}
		}
	}
	return twins
}

// cover visits the samples that are in a shape or its image, or at most margin outside. Each comes with
// the sample of the shape itself that it stands for. Where the two overlap, the deeper one decides.
func (d *Draft) cover(s Shape, margin float64, visit func(at, from image.Point, depth float64)) {
	bounds := d.bounds()
	s.each(bounds, margin, func(p image.Point, depth float64) {
		twin := p
		if d.Symmetry != NoSymmetry {
			twin = sampleAt(d.Opposite(placeOf(p)))
		}
		if twin == p || !twin.In(bounds) {
			visit(p, p, depth)
		} else if other := s.depth(twin); other < depth || other == depth && (p.Y < twin.Y || p.Y == twin.Y && p.X < twin.X) {
			visit(p, p, depth)
			visit(twin, p, depth)
		}
	})
}
