package physics

import (
	"slices"

	"hypersomnia/cosmos/fixed"
)

// The broadphase cuts the scene into bands, and sweeps each from left to right.
// It starts afresh every tick, so the order of the pairs follows from the state alone.
//
// An entry sorts by band, then by left edge, then by mover.
const (
	bandShift = 13 // bands of 8 m
	edgeShift = 8  // edges to 25 cm
	edgeBits  = 14
	moverBits = 32

	// A body starts at most this many pairs in a band, and as many with walls,
	// which bounds the memory and time of a state with everything in one spot.
	maxPairs = 64
	// Once a step has this many pairs of bodies, the rest pass through each other. Once it has
	// twice as many with the walls', each further body gets one wall, and the sweep stops it at the others.
	maxStepPairs = 1 << 19
)

func band(y fixed.Metres) uint64 { return uint64(max(y, 0) >> bandShift) }
func edge(x fixed.Metres) uint64 { return min(uint64(max(x, 0)>>edgeShift), 1<<edgeBits-1) }

// pairBodies lists the movers whose bounds meet, unless both sleep. It groups
// them by their shapes, which makes the branches in C predictable.
func (s *Stepper) pairBodies(awake int) {
	s.entries = s.entries[:0]
	for i := range s.members {
		bounds := &s.members[i].bounds
		for y := band(bounds.lo.Y); y <= band(bounds.hi.Y); y++ {
			s.entries = append(s.entries, (y<<edgeBits|edge(bounds.lo.X))<<moverBits|uint64(i))
		}
	}
	s.sortEntries()
	s.spans = slices.Grow(s.spans[:0], len(s.entries))[:len(s.entries)]
	for i, entry := range s.entries {
		s.spans[i] = span{uint32(entry >> moverBits), int32(entry), s.members[int32(entry)].bounds}
	}
	var found [maxPairs]int32
	for i, room := 0, maxStepPairs; i < len(s.spans) && room > 0; i++ {
		a, y := s.spans[i].mover, uint64(s.spans[i].key>>edgeBits)
		first := &s.members[a]
		for _, b := range found[:overlapping(&found, s.spans[i:])] {
			// A pair that shares two bands belongs to the upper one.
			second := &s.members[b]
			if band(max(first.bounds.lo.Y, second.bounds.lo.Y)) == y && int(min(a, b)) < awake && first.kind.collidesWith(second.kind) {
				group := &s.groups[first.polygon<<1|second.polygon]
				*group, room = append(*group, pair{a, b}), room-1
				first.meet(&s.movers[b])
				second.meet(&s.movers[a])
			}
		}
	}
	for i, group := range s.groups {
		s.pairs, s.groups[i] = append(s.pairs, group...), group[:0]
	}
}

// span is a sorted entry with its bounds beside it, so that the sweep reads memory in order.
type span struct {
	key    uint32
	mover  int32
	bounds box
}

// overlapping finds the movers that meet the first span among the rest, and returns their number.
//
//go:noinline
func overlapping(found *[maxPairs]int32, spans []span) (n uint) {
	bounds := spans[0].bounds
	last := spans[0].key>>edgeBits<<edgeBits | uint32(edge(bounds.hi.X))
	for i := 1; i < len(spans) && spans[i].key <= last && n < maxPairs; i++ {
		other := &spans[i]
		found[n] = other.mover
		n += uint(^uint32((other.bounds.hi.Y-bounds.lo.Y)|(bounds.hi.Y-other.bounds.lo.Y)|(bounds.hi.X-other.bounds.lo.X)) >> 31)
	}
	return n
}

func (m *member) meet(other *mover) {
	m.paired = true
	m.shove = max(m.shove, max(other.vel.X.Abs(), other.vel.Y.Abs())/tickRate)
}

// sortEntries is a radix sort. It is stable, and movers come in order, so it skips their bits.
func (s *Stepper) sortEntries() {
	const digitBits, passes = 8, 3
	if len(s.entries) < 40 {
		slices.Sort(s.entries)
		return
	}
	var starts [passes][1 << digitBits]int32
	digit := func(entry uint64, pass int) uint64 {
		return entry >> ((moverBits + pass*digitBits) & 63) % (1 << digitBits)
	}
	for _, entry := range s.entries {
		starts[0][digit(entry, 0)]++
		starts[1][digit(entry, 1)]++
		starts[2][digit(entry, 2)]++
	}
	for pass := range passes {
		next, total := &starts[pass], int32(0)
		for i, count := range next {
			next[i], total = total, total+count
		}
		sorted := slices.Grow(s.spare[:0], len(s.entries))[:len(s.entries)]
		for _, entry := range s.entries {
			sorted[next[digit(entry, pass)]] = entry
			next[digit(entry, pass)]++
		}
		s.entries, s.spare = sorted, s.entries
	}
}

// pairWalls lists the walls that each mover may reach, by itself or shoved by a neighbour.
func (s *Stepper) pairWalls(b *Bodies, awake int) {
	for i := range s.members {
		m, start := &s.members[i], len(s.pairs)
		if i >= awake && !m.paired {
			continue
		}
		for wall := range b.scene.wallsIn(m.bounds.grow(m.shove)) {
			if !b.solid(&b.scene.walls[wall]) {
				continue
			}
			m.walled = true
			if s.pairs = append(s.pairs, pair{int32(i), ^wall}); len(s.pairs)-start == maxPairs || len(s.pairs) >= 2*maxStepPairs {
				break
			}
		}
	}
}
