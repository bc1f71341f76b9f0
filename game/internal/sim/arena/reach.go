package arena

import (
	"image"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// The room that a person and a truck need around their centres.
const (
	PersonRadius = fixed.Metre * 2 / 5
	TruckRadius  = fixed.Metre * 3 / 2
)

// spotSide is the spacing of a Reach's grid. It is less than the thinnest wall
// with a person's room on both sides, so no path slips through one.
const spotSide = fixed.Metre / 2

// Reach tells where something of a given radius can get to, past a map's fixed
// objects and cliffs. It takes two bits for each half-metre spot.
type Reach struct {
	size    image.Point
	closed  bitset // blocked, or reached already
	reached bitset
}

type bitset []uint64

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }
func (b bitset) add(i int)      { b[i>>6] |= 1 << (i & 63) }

// NewReach returns a Reach in which nothing is reached yet.
func NewReach(m *Map, radius fixed.Metres) *Reach {
	size := spotOf(m.Size())
	words := (size.X*size.Y + 63) / 64
	r := &Reach{size: size, closed: make(bitset, words), reached: make(bitset, words)}
	// A cliff stops a body's centre, but a wide body needs a way wide enough to steer in.
	margin := int(max(radius-fixed.Metre/2, 0) / spotSide)
	for y := range m.Terrain.Height() {
		for x := range m.Terrain.Width() {
			if m.Terrain.Rise(x, y) > terrain.CliffRise {
				r.close(image.Rect(2*x, 2*y, 2*x+2, 2*y+2).Inset(-margin), func(fixed.Vec) bool { return true })
			}
		}
	}
	for _, o := range m.Objects {
		if o.Kind.Fixed() {
			outline := o.Outline()
			lo, hi := o.Bounds()
			r.close(spotsAround(lo, hi, radius), func(p fixed.Vec) bool { return outline.Touches(p, radius) })
		}
	}
	return r
}

func spotOf(p fixed.Vec) image.Point { return image.Pt(int(p.X/spotSide), int(p.Y/spotSide)) }

func spotCentre(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(x)*spotSide + spotSide/2, Y: fixed.Metres(y)*spotSide + spotSide/2}
}

func spotsAround(lo, hi fixed.Vec, margin fixed.Metres) image.Rectangle {
	return image.Rectangle{Min: spotOf(lo), Max: spotOf(hi)}.Inset(-int(margin/spotSide) - 2)
}

// near calls visit with each spot whose centre is at most reach from p.
func (r *Reach) near(p fixed.Vec, reach fixed.Metres, visit func(spot int)) {
	area := spotsAround(p, p, reach).Intersect(image.Rectangle{Max: r.size})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if spotCentre(x, y).Within(p, reach) {
				visit(y*r.size.X + x)
			}
		}
	}
}

func (r *Reach) close(area image.Rectangle, covers func(fixed.Vec) bool) {
	area = area.Intersect(image.Rectangle{Max: r.size})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if spot := y*r.size.X + x; !r.closed.has(spot) && covers(spotCentre(x, y)) {
				r.closed.add(spot)
			}
		}
	}
}

// Spread marks everything that can be reached from p.
func (r *Reach) Spread(p fixed.Vec) {
	var pending []int
	r.near(p, spotSide, func(spot int) { pending = append(pending, spot) })
	for len(pending) > 0 {
		spot := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !r.closed.has(spot) {
			pending = r.fillRun(spot, pending)
		}
	}
}

// fillRun marks the open run of a row around a spot, and appends a spot of
// each open run that it touches above or below.
func (r *Reach) fillRun(spot int, pending []int) []int {
	rowStart := spot - spot%r.size.X
	for spot > rowStart && !r.closed.has(spot-1) {
		spot--
	}
	var wasOpen [2]bool
	for ; spot < rowStart+r.size.X && !r.closed.has(spot); spot++ {
		r.closed.add(spot)
		r.reached.add(spot)
		for side, next := range [2]int{spot - r.size.X, spot + r.size.X} {
			open := next >= 0 && next < r.size.X*r.size.Y && !r.closed.has(next)
			if open && !wasOpen[side] {
				pending = append(pending, next)
			}
			wasOpen[side] = open
		}
	}
	return pending
}

// Gets reports whether a spot at most within away from p has been reached.
func (r *Reach) Gets(p fixed.Vec, within fixed.Metres) bool {
	found := false
	r.near(p, max(within, spotSide), func(spot int) { found = found || r.reached.has(spot) })
	return found
}

// Blocked reports whether there is no room to stand at p.
func (r *Reach) Blocked(p fixed.Vec) bool {
	blocked := true
	r.near(p, spotSide*3/4, func(spot int) { blocked = blocked && r.closed.has(spot) && !r.reached.has(spot) })
	return blocked
}
