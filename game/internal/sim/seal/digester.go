package seal

import "hypersomnia/game/internal/sim/rules"

// inlineDigestBytes is the largest state that is digested on the spot, in well under a millisecond.
const inlineDigestBytes = 256 << 10

// Digester opens the segments of one match without stalling the game loop. SHA-256
// over a big world takes several ticks, so another goroutine digests a clone of it.
type Digester struct {
	// Follows updates the clone with Rollback, which copies only the pages that have
	// changed. It is for a world that takes part in no other rollback.
	Follows bool

	clone  *rules.World
	reader *Segment // the last that was opened from the clone
}

// Open is OpenSegment. It waits only if the segment before is not Ready.
func (d *Digester) Open(terms Digest, world *rules.World) *Segment {
	if world.Size() <= inlineDigestBytes {
		return OpenSegment(terms, world)
	}
	if d.clone == nil {
		d.clone = rules.NewWorld(world.Setup)
	} else {
		d.reader.catchUp()
	}
	if d.Follows {
		d.clone.Rollback(world.Cosmos)
	} else {
		d.clone.CopyFrom(world.Cosmos)
	}
	d.reader = newSegment(terms, world)
	opening, clone := d.reader.opening, d.clone
	go func() { opening <- digestOf(clone) }()
	return d.reader
}
