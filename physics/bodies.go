package physics

import (
	"iter"
	"math/bits"
	"slices"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

// Bodies is the physical state of one cosmos. A body that has hardly moved for
// half a second falls asleep, and costs nothing until something disturbs it.
type Bodies struct {
	// Gates, if set, says which gates are open. Without it they are all shut.
	Gates Gates

	scene   *Scene
	store   *cosmos.Store[Body]
	awake   *cosmos.Table[uint32] // a bit for each slot
	buckets *cosmos.Table[uint32] // the index of sleepers
}

// NewBodies adds the stores of up to capacity bodies to c, and makes Validate one of its checks.
func NewBodies(c *cosmos.Cosmos, s *Scene, capacity int) *Bodies {
	b := &Bodies{
		scene:   s,
		store:   cosmos.NewStore[Body](c, "bodies", capacity),
		awake:   cosmos.NewTable[uint32](c, "bodies.awake", wordsFor(capacity)),
		buckets: cosmos.NewTable[uint32](c, "bodies.asleep", bucketsFor(capacity)),
	}
	c.AddCheck(b.Validate)
	return b
}

func wordsFor(slots int) int { return (slots + 31) / 32 }

// Len returns the number of bodies.
func (b *Bodies) Len() int { return b.store.Len() }

// Slots returns a number that every body's slot is below.
func (b *Bodies) Slots() int { return b.store.Slots() }

// At returns the body in a slot, for reading only, or the zero ID and nil if there is none.
func (b *Bodies) At(slot int) (cosmos.ID, *Body) { return b.store.At(slot) }

// Get returns a body for reading only, or nil if the ID is stale.
func (b *Bodies) Get(id cosmos.ID) *Body { return b.store.Get(id) }

// Add stores a body, awake, and inside the scene. It reports false, and changes
// nothing, if there is no room or the scene has no such kind.
func (b *Bodies) Add(body Body) (cosmos.ID, bool) {
	if int(body.Kind) >= len(b.scene.kinds) {
		return cosmos.ID{}, false
	}
	body.Pos, body.sleep = b.scene.inside(body.Pos), 0
	id, ok := b.store.Add(body)
	if ok {
		b.awake.Resize(wordsFor(b.Slots()))
		b.toggle(id)
		b.growIndex()
	}
	return id, ok
}

// AddAsleep is Add for a body at rest. Its velocity and spin are ignored. In a heap
// of hundreds, it stays awake.
func (b *Bodies) AddAsleep(body Body) (cosmos.ID, bool) {
	id, ok := b.Add(body)
	if ok {
		b.putToSleep(id)
	}
	return id, ok
}

// Remove deletes a body. It ignores a stale ID.
func (b *Bodies) Remove(id cosmos.ID) {
	if b.Edit(id) != nil {
		b.toggle(id)
		b.store.Remove(id)
	}
}

// Edit wakes a body and returns it for writing, or nil if the ID is stale. Any
// field may be changed, until the next step.
func (b *Bodies) Edit(id cosmos.ID) *Body {
	body := b.store.Edit(id)
	if body != nil && !b.isAwake(id.Slot) {
		b.unlink(id, body)
		b.toggle(id)
	}
	return body
}

// Push applies an impulse, in kilograms times Metres a second, at a point of the scene.
func (b *Bodies) Push(id cosmos.ID, impulse, at fixed.Vec) {
	body := b.Edit(id)
	if body == nil {
		return
	}
	k := b.scene.kindOf(body)
	body.Vel = limit(limit(body.Vel, maxSpeed).Add(limit(impulse.MulDiv(1, int64(k.Kilograms)), 2*maxSpeed)), maxSpeed)
	if !k.Upright {
		spin := int64(body.Spin) + fixed.DivRound(limit(at.Sub(body.Pos), k.reach).Cross(impulse)*anglesPerRadian, k.moment)
		body.Spin = int32(max(-int64(maxSpin), min(spin, int64(maxSpin))))
	}
}

// Awake appends the bodies that are awake to dst, in slot order.
func (b *Bodies) Awake(dst []cosmos.ID) []cosmos.ID {
	for id := range b.eachAwake() {
		dst = append(dst, id)
	}
	return dst
}

// Near appends to dst, in slot order, the bodies whose bounds may touch the box from lo to hi.
func (b *Bodies) Near(dst []cosmos.ID, lo, hi fixed.Vec) []cosmos.ID {
	area, start := box{limit(lo, farthest), limit(hi, farthest)}, len(dst)
	for id, body := range b.eachAwake() {
		if b.mayTouch(body, area) {
			dst = append(dst, id)
		}
	}
	dst = b.asleepIn(dst, area, nil)
	slices.SortFunc(dst[start:], func(a, b cosmos.ID) int { return int(a.Slot) - int(b.Slot) })
	return dst
}

func (b *Bodies) mayTouch(body *Body, area box) bool {
	return area.grow(b.scene.kindOf(body).reach).holds(body.Pos)
}

func (b *Bodies) isAwake(slot uint32) bool { return *b.awake.Get(int(slot / 32))>>(slot%32)&1 == 1 }
func (b *Bodies) toggle(id cosmos.ID)      { *b.awake.Edit(int(id.Slot / 32)) ^= 1 << (id.Slot % 32) }

func (b *Bodies) eachAwake() iter.Seq2[cosmos.ID, *Body] {
	return func(yield func(cosmos.ID, *Body) bool) {
		words := b.awake.All()
		for i := skipZeros(words, 0); i < len(words); i = skipZeros(words, i+1) {
			for word := words[i]; word != 0; word &= word - 1 {
				if !yield(b.store.At(i*32 + bits.TrailingZeros32(word))) {
					return
				}
			}
		}
	}
}

// skipZeros returns the index of the first word from i on that isn't zero, or the length.
func skipZeros(words []uint32, i int) int {
	rest := words[i:]
	for len(rest) > 16 {
		two := func(i int) uint64 { return uint64(rest[i]) | uint64(rest[i+1])<<32 } // one load
		if two(0)|two(2)|two(4)|two(6) != 0 {
			break
		} else if two(8)|two(10)|two(12)|two(14) != 0 {
			rest = rest[8:]
			break
		}
		rest = rest[16:]
	}
	for i = len(words) - len(rest); i < len(words) && words[i] == 0; {
		i++
	}
	return i
}
