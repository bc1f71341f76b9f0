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
	edgeShift = 6  // edges to 6 cm
	edgeBits  = 17
	moverBits = 32

	// A body takes part in at most this many pairs with bodies, and with walls,
	// which bounds the memory and time of a state with everything in one spot.
	maxPairs = 64
)

func band(y fixed.Metres) uint64 { return uint64(max(y, 0) >> bandShift) }
func edge(x fixed.Metres) uint64 { return uint64(max(x, 0) >> edgeShift) }

// pairBodies lists the movers whose bounds meet, unless both sleep.
func (s *Stepper) pairBodies(awake int) {
	s.entries = s.entries[:0]
	for i := range s.members {
		bounds := &s.members[i].bounds
		for y := band(bounds.lo.Y); y <= band(bounds.hi.Y); y++ {
			s.entries = append(s.entries, (y<<edgeBits|edge(bounds.lo.X))<<moverBits|uint64(i))
		}
	}
	s.sortEntries()
	for i, entry := range s.entries {
		a, y := int32(entry), entry>>(edgeBits+moverBits)
		first := &s.members[a]
		end := (y<<edgeBits | edge(first.bounds.hi.X) + 1) << moverBits
		for _, other := range s.entries[i+1:] {
			if other >= end || first.pairs >= maxPairs {
				break
			}
			b := int32(other)
			second := &s.members[b]
			// A pair that shares two bands belongs to the upper one.
			if first.bounds.meets(second.bounds) && band(max(first.bounds.lo.Y, second.bounds.lo.Y)) == y &&
				int(min(a, b)) < awake && first.kind.collidesWith(second.kind) {
				s.pairs = append(s.pairs, pair{min(a, b), max(a, b)})
				first.meet(&s.movers[b])
				second.meet(&s.movers[a])
			}
		}
	}
}

func (m *member) meet(other *mover) {
	m.pairs = min(m.pairs+1, maxPairs)
	m.shove = max(m.shove, max(other.vel.X.Abs(), other.vel.Y.Abs())/tickRate)
}

// sortEntries is a radix sort. It is stable, and movers come in order, so it skips their bits.
func (s *Stepper) sortEntries() {
	const digitBits, passes = 9, 3
	if len(s.entries) < 64 {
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
func (s *Stepper) pairWalls(scene *Scene, awake int) {
	for i := range s.members {
		m, start := &s.members[i], len(s.pairs)
		if i >= awake && m.pairs == 0 {
			continue
		}
		for wall := range scene.wallsIn(m.bounds.grow(m.shove)) {
			m.walled = true
			if s.pairs = append(s.pairs, pair{int32(i), ^wall}); len(s.pairs)-start == maxPairs {
				break
			}
		}
	}
}
