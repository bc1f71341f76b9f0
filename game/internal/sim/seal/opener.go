package seal

import "hypersomnia/game/internal/sim/rules"

// inlineDigestBytes is the largest state that is digested on the spot, in well under a millisecond.
const inlineDigestBytes = 256 << 10

// Opener opens the segments of one match for a loop that can't wait. SHA-256 takes
// several ticks over a big world, so another goroutine reads a clone of it.
type Opener struct {
	// Follows keeps the clone up by Rollback, which copies only the pages that have
	// changed. It is for a world that takes part in no other rollback.
	Follows bool

	clone  *rules.World
	reader *Segment // the last that was opened from the clone
}

// Open is OpenSegment. It waits only if the segment before is not Ready.
func (o *Opener) Open(terms Digest, world *rules.World) *Segment {
	if world.Size() <= inlineDigestBytes {
		return OpenSegment(terms, world)
	}
	if o.clone == nil {
		o.clone = rules.NewWorld(world.Setup)
	} else {
		o.reader.catchUp()
	}
	if o.Follows {
		o.clone.Rollback(world.Cosmos)
	} else {
		o.clone.CopyFrom(world.Cosmos)
	}
	o.reader = newSegment(terms, world)
	opening, clone := o.reader.opening, o.clone
	go func() { opening <- digestOf(clone) }()
	return o.reader
}
