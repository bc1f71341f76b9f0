package physics

const (
	// batch is how many movers a scout takes at once.
	batch = 64
	// cachedSlots of bodies stay in a CPU's cache, and then scouting only adds work.
	cachedSlots = 4096
)

// scout finds the movers that have a sleeper near. In a large world, a search of the index mostly waits for
// memory, link by link. So the scout follows all of a batch's chains side by side, and the waits overlap.
type scout struct {
	centres [2 * batch]box // of the sleepers that may touch each mover, in each tier
	walks   []walk
}

type walk struct {
	next    uint32 // a bucket at first, and then a link
	centres uint32
}

// nearSleepers sets a bit for each member for which asleepIn may find something.
func (s *scout) nearSleepers(b *Bodies, members []member) (near uint64) {
	if b.Slots() <= cachedSlots {
		return 1<<len(members) - 1
	}
	bodies, buckets, walks := b.store.All(), b.buckets.All(), s.walks[:0]
	for tier, reach := range b.scene.tierReach {
		if reach == 0 {
			continue
		}
		for i := range members {
			index, centres := uint32(tier*batch+i), members[i].bounds.grow(reach)
			s.centres[index] = centres
			cells := centres.cells(shiftOf(tier))
			for y := cells.lo.Y; y <= cells.hi.Y; y++ {
				for x := cells.lo.X; x <= cells.hi.X; x++ {
					walks = append(walks, walk{uint32(cell{x, y, tier}.bucket(len(buckets))), index})
				}
			}
		}
	}
	s.walks = walks

	for i, w := range walks {
		walks[i].next = buckets[w.next]
	}
	for walks = unfinished(walks); len(walks) > 0; walks = unfinished(walks) {
		for i, w := range walks {
			body := &bodies[w.next-1]
			if s.centres[w.centres%(2*batch)].holds(body.Pos) {
				near |= 1 << (w.centres % batch)
			}
			walks[i].next = body.sleep
		}
	}
	return near
}

// unfinished drops the walks that have ended, without a branch.
func unfinished(walks []walk) []walk {
	left := uint32(0)
	for _, w := range walks {
		walks[left] = w
		left += -w.next >> 31
	}
	return walks[:left]
}
