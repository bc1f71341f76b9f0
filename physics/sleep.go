package physics

import (
	"errors"
	"fmt"
	"math/bits"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

// The index of sleepers is a hashed grid kept in the cosmos, so it rolls back
// and travels with the bodies. A bucket holds one more than the slot of its
// first sleeper, whose sleep field names the next likewise; zero ends a chain.
//
// A sleeper is filed under the cell of its centre, so a search must look as far
// as the largest one reaches. Large bodies have a coarser tier of their own, so
// that one truck doesn't widen every search among crates.
const (
	smallRadius = fixed.Metre
	smallShift  = 12 // cells of 4 m
	tierShift   = 3  // and of 32 m

	// maxChain is the most sleepers in a bucket, which bounds every search and every waking however bodies are
	// heaped. It is several times what fits in a cell side by side. A body that finds no room stays awake.
	maxChain = 256
)

// cell is a square in one tier of the index.
type cell struct {
	x, y fixed.Metres
	tier int
}

func shiftOf(tier int) int { return smallShift + tier*tierShift }

func (b *Bodies) cellOf(body *Body) cell {
	tier := b.scene.kindOf(body).tier
	return cell{body.Pos.X >> shiftOf(tier), body.Pos.Y >> shiftOf(tier), tier}
}

// bucket keeps the cells of a row side by side, so a search reads few cache lines.
func (c cell) bucket(buckets int) int {
	row := uint64(uint32(c.y)<<1|uint32(c.tier)) * 0x9e3779b97f4a7c15 >> 32
	return int((uint32(row) + uint32(c.x)) & uint32(buckets-1))
}

func (b *Bodies) bucketOf(body *Body) int { return b.cellOf(body).bucket(b.buckets.Len()) }

// bucketsFor follows the slots in use, so a small world has a small index.
func bucketsFor(slots int) int {
	if slots == 0 {
		return 0
	}
	return 1 << bits.Len(uint(slots-1))
}

func (b *Bodies) growIndex() {
	if b.buckets.Len() == bucketsFor(b.Slots()) {
		return
	}
	b.buckets.Resize(0)
	b.buckets.Resize(bucketsFor(b.Slots()))
	for slot := range b.Slots() {
		if id, body := b.At(slot); body != nil && !b.isAwake(id.Slot) {
			b.link(id, b.store.Edit(id))
		}
	}
}

func (b *Bodies) putToSleep(id cosmos.ID) {
	body := b.store.Edit(id)
	body.Vel, body.Spin = fixed.Vec{}, 0
	if b.hasRoom(b.bucketOf(body)) {
		b.toggle(id)
		b.link(id, body)
	}
}

func (b *Bodies) hasRoom(bucket int) bool {
	bodies, length := b.store.All(), 0
	for next := *b.buckets.Get(bucket); next != 0; next = bodies[next-1].sleep {
		length++
	}
	return length < maxChain
}

func (b *Bodies) link(id cosmos.ID, body *Body) {
	head := b.buckets.Edit(b.bucketOf(body))
	body.sleep, *head = *head, id.Slot+1
}

func (b *Bodies) unlink(id cosmos.ID, body *Body) {
	bucket := b.bucketOf(body)
	if next := *b.buckets.Get(bucket); next == id.Slot+1 {
		*b.buckets.Edit(bucket) = body.sleep
	} else {
		before, other := b.At(int(next - 1))
		for other.sleep != id.Slot+1 {
			before, other = b.At(int(other.sleep - 1))
		}
		b.store.Edit(before).sleep = body.sleep
	}
	body.sleep = 0
}

// asleepIn appends the sleepers that may touch an area and, if one is given, a line through it.
func (b *Bodies) asleepIn(dst []cosmos.ID, area box, line *segment) []cosmos.ID {
	bodies, buckets := b.store.All(), b.buckets.All()
	for tier, reach := range b.scene.tierReach {
		if reach == 0 || len(buckets) == 0 {
			continue
		}
		centres := area.grow(reach)
		cells := box{b.scene.inside(centres.lo), b.scene.inside(centres.hi)}.cells(shiftOf(tier))
		for y := cells.lo.Y; y <= cells.hi.Y; y++ {
			first, last := cells.lo.X, cells.hi.X
			if line != nil && last-first > 1 {
				from, to := line.columns(y, shiftOf(tier), reach)
				first, last = max(first, from), min(last, to)
			}
			for c := (cell{first, y, tier}); c.x <= last; c.x++ {
				for next := buckets[c.bucket(len(buckets))]; next != 0; next = bodies[next-1].sleep {
					if body := &bodies[next-1]; centres.holds(body.Pos) && b.mayTouch(body, area) && b.cellOf(body) == c {
						id, _ := b.At(int(next - 1))
						dst = append(dst, id)
					}
				}
			}
		}
	}
	return dst
}

// Validate checks what a delta could break and the other methods rely on: that
// every body has a kind, and is either awake or in its place in the index.
func (b *Bodies) Validate() error {
	if b.awake.Len() != wordsFor(b.Slots()) || b.buckets.Len() != bucketsFor(b.Slots()) {
		return errors.New("the index of bodies has the wrong size")
	}
	for slot := range b.Slots() {
		if _, body := b.At(slot); body != nil && int(body.Kind) >= len(b.scene.kinds) {
			return fmt.Errorf("body %d is of kind %d, and the scene has %d kinds", slot, body.Kind, len(b.scene.kinds))
		}
	}
	unfiled := b.Len()
	for _, body := range b.eachAwake() {
		if unfiled--; body == nil {
			return errors.New("a slot with no body is marked awake")
		}
	}
	// A body belongs in one bucket, so it can be met twice only in a loop, which overruns the count.
	for bucket, next := range b.buckets.All() {
		for length := 1; next != 0; unfiled, length = unfiled-1, length+1 {
			if length > maxChain {
				return fmt.Errorf("over %d sleeping bodies are heaped in one place", maxChain)
			}
			id, body := b.At(int(next - 1))
			if unfiled == 0 || body == nil || b.isAwake(id.Slot) || b.bucketOf(body) != bucket {
				return fmt.Errorf("slot %d is misplaced in the index of sleeping bodies", next-1)
			}
			next = body.sleep
		}
	}
	if unfiled != 0 {
		return fmt.Errorf("%d sleeping bodies are missing from their index", unfiled)
	}
	return nil
}
