package physics

import (
	"math/bits"

	"hypersomnia/cosmos/fixed"
)

// farthest bounds every coordinate that is multiplied, so that products fit 64 bits.
const farthest = 4 * maxSize

func limit(v fixed.Vec, most fixed.Metres) fixed.Vec {
	return fixed.Vec{X: max(-most, min(v.X, most)), Y: max(-most, min(v.Y, most))}
}

// box is an upright rectangle, edges included.
type box struct{ lo, hi fixed.Vec }

func boxOf(a, b fixed.Vec) box {
	return box{fixed.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, fixed.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

func (b box) grow(by fixed.Metres) box {
	return box{fixed.Vec{X: b.lo.X - by, Y: b.lo.Y - by}, fixed.Vec{X: b.hi.X + by, Y: b.hi.Y + by}}
}

func (b box) with(p fixed.Vec) box { return box{boxOf(b.lo, p).lo, boxOf(b.hi, p).hi} }

// meets has one branch, because four would each be a coin toss.
func (b box) meets(o box) bool {
	return (o.hi.X-b.lo.X)|(b.hi.X-o.lo.X)|(o.hi.Y-b.lo.Y)|(b.hi.Y-o.lo.Y) >= 0
}

func (b box) holds(p fixed.Vec) bool { return (p.X-b.lo.X)|(b.hi.X-p.X)|(p.Y-b.lo.Y)|(b.hi.Y-p.Y) >= 0 }

// cells returns the range of cells, 1<<shift wide, that b covers.
func (b box) cells(shift int) box {
	return box{fixed.Vec{X: b.lo.X >> shift, Y: b.lo.Y >> shift}, fixed.Vec{X: b.hi.X >> shift, Y: b.hi.Y >> shift}}
}

// segment is a stretch of straight line, ends included.
type segment struct{ from, to fixed.Vec }

// within reports whether p is at most reach from the segment.
func (s segment) within(p fixed.Vec, reach fixed.Metres) bool {
	along, offset := s.to.Sub(s.from), p.Sub(s.from)
	switch progress := along.Dot(offset); {
	case progress <= 0:
		return p.Within(s.from, reach)
	case progress >= along.Dot(along):
		return p.Within(s.to, reach)
	}
	area := uint64(max(along.Cross(offset), offset.Cross(along)))
	hi, lo := bits.Mul64(area, area)
	mostHi, mostLo := bits.Mul64(uint64(reach)*uint64(reach), uint64(along.Dot(along)))
	return hi < mostHi || hi == mostHi && lo <= mostLo
}

// columns returns the first and last cells, in one row of cells 1<<shift wide,
// that may hold a point within margin of the segment.
func (s segment) columns(row fixed.Metres, shift int, margin fixed.Metres) (first, last fixed.Metres) {
	left, right := s.from.X, s.to.X
	if along := s.to.Sub(s.from); along.Y != 0 {
		xAt := func(y fixed.Metres) fixed.Metres {
			y = max(min(s.from.Y, s.to.Y), min(y, max(s.from.Y, s.to.Y)))
			return s.from.X + fixed.Metres(int64(along.X)*int64(y-s.from.Y)/int64(along.Y))
		}
		left, right = xAt(row<<shift-margin), xAt((row+1)<<shift+margin)
	}
	return (min(left, right) - margin - 1) >> shift, (max(left, right) + margin + 1) >> shift
}
