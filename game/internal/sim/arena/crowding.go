package arena

import (
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
)

const (
	// MaxOverhang is the most fixed objects whose bounds reach into one square of overhangSide. Every body
	// and ray in the square looks at them all, and long walls can reach it from far outside the limit on heaps.
	MaxOverhang  = 1024
	overhangSide = 8 * fixed.Metre

	// leastPile is how many props in one square must be sunk into others to be worth a warning.
	leastPile = 4
)

// square returns the column and row of the square that holds p, in a grid over the map.
func (m *Map) square(p fixed.Vec, side fixed.Metres) (x, y int) {
	size := m.Size()
	return int(min(max(p.X, 0), size.X) / side), int(min(max(p.Y, 0), size.Y) / side)
}

// firstOverhang returns the last of the fixed objects that reach into the first square that has too many.
// It sums differences, so that a wall's size adds nothing to the cost.
func (m *Map) firstOverhang() (object int, found bool) {
	lastX, lastY := m.square(m.Size(), overhangSide)
	stride := lastX + 2
	counts := make([]int32, stride*(lastY+2))
	reach := func(o Object) (x0, y0, x1, y1 int) {
		lo, hi := o.Bounds()
		x0, y0 = m.square(lo, overhangSide)
		x1, y1 = m.square(hi, overhangSide)
		return x0, y0, x1 + 1, y1 + 1
	}
	for _, o := range m.Objects {
		if o.Kind.Fixed() {
			x0, y0, x1, y1 := reach(o)
			counts[y0*stride+x0]++
			counts[y0*stride+x1]--
			counts[y1*stride+x0]--
			counts[y1*stride+x1]++
		}
	}
	columns := make([]int32, stride)
	for y := range lastY + 1 {
		count := int32(0)
		for x := range lastX + 1 {
			columns[x] += counts[y*stride+x]
			if count += columns[x]; count <= MaxOverhang {
				continue
			}
			for i, o := range slices.Backward(m.Objects) {
				if x0, y0, x1, y1 := reach(o); o.Kind.Fixed() && x0 <= x && x < x1 && y0 <= y && y < y1 {
					return i, true
				}
			}
		}
	}
	return 0, false
}

// Piles warns of each square in which props lie inside each other. They cost nothing while they sleep, but
// once one is touched they all burst apart, and every pair of them is a contact to solve.
func (m *Map) Piles() (piles []Problem) {
	type contents struct {
		props []int
		sunk  int
	}
	squares := map[[2]int]contents{}
	for i, o := range m.Objects {
		if !o.Kind.Pushable() {
			continue
		}
		x, y := m.square(o.Pos, heapSide)
		here := squares[[2]int{x, y}]
		if here.sunk == leastPile || len(here.props) == MaxHeap {
			continue
		}
		if slices.ContainsFunc(here.props, func(other int) bool { return sunk(o, m.Objects[other]) }) {
			if here.sunk++; here.sunk == leastPile {
				text := fmt.Sprintf("is in a pile of over %d props that overlap, which slows the game when touched: spread them out", leastPile)
				if piles = append(piles, m.problemWith(i, Piled, false, text)); len(piles) == MaxProblems {
					break
				}
			}
		}
		squares[[2]int{x, y}] = contents{append(here.props, i), here.sunk}
	}
	return piles
}

// sunk reports whether two props overlap by a quarter of their width or more.
func sunk(a, b Object) bool { return a.Pos.Within(b.Pos, (a.Radius()+b.Radius())*3/4) }
