package cosmos

import "fmt"

// ID names one item of a Store for as long as it lives. The zero ID names nothing.
type ID struct{ Slot, Generation uint32 }

// Store is a set of items with generational IDs. Its items never move.
type Store[T any] struct {
	items       *Table[T]
	generations *Table[uint32] // odd while the slot is live
	free        *Table[uint32] // a stack of the slots that aren't
	seen        []uint64       // scratch for check
}

// NewStore adds an empty store to c. It panics where NewTable does.
func NewStore[T any](c *Cosmos, name string, capacity int) *Store[T] {
	s := &Store[T]{
		items:       NewTable[T](c, name, capacity),
		generations: NewTable[uint32](c, name+".generations", capacity),
		free:        NewTable[uint32](c, name+".free", capacity),
	}
	c.AddCheck(s.check)
	return s
}

// Len returns the number of live items.
func (s *Store[T]) Len() int { return s.items.length - s.free.length }

// Slots returns the most items that have ever been live at once. Every slot is below it.
func (s *Store[T]) Slots() int { return s.items.length }

// All returns the items by slot, for reading only. A free slot holds nothing of meaning.
func (s *Store[T]) All() []T { return s.items.All() }

// Add stores an item in the slot that was freed last, or else in a new one. It
// reports false, and changes nothing, if the store is full.
func (s *Store[T]) Add(item T) (ID, bool) {
	slot := s.Slots()
	switch top := s.free.length - 1; {
	case top >= 0:
		slot = int(*s.free.Get(top))
		s.free.resize(top)
	case s.items.Resize(slot + 1):
		s.generations.resize(slot + 1)
	default:
		return ID{}, false
	}
	*s.items.Edit(slot) = item
	generation := s.generations.Edit(slot)
	*generation++
	return ID{uint32(slot), *generation}, true
}

// Remove deletes an item. It ignores a stale ID.
func (s *Store[T]) Remove(id ID) {
	if !s.holds(id) {
		return
	}
	var zero T
	*s.items.Edit(int(id.Slot)) = zero
	*s.generations.Edit(int(id.Slot))++
	s.free.resize(s.free.length + 1)
	*s.free.Edit(s.free.length - 1) = id.Slot
}

// Get returns an item for reading only, or nil if the ID is stale.
func (s *Store[T]) Get(id ID) *T {
	if !s.holds(id) {
		return nil
	}
	return &s.items.items[id.Slot]
}

// Edit returns an item for writing, or nil if the ID is stale.
func (s *Store[T]) Edit(id ID) *T {
	if !s.holds(id) {
		return nil
	}
	return s.items.Edit(int(id.Slot))
}

// At returns the item in a slot, for reading only, or the zero ID and nil if there is none.
func (s *Store[T]) At(slot int) (ID, *T) {
	if uint(slot) >= uint(s.generations.length) || s.generations.items[slot]&1 == 0 {
		return ID{}, nil
	}
	return ID{uint32(slot), s.generations.items[slot]}, &s.items.items[slot]
}

func (s *Store[T]) holds(id ID) bool {
	return uint(id.Slot) < uint(s.generations.length) && id.Generation&1 == 1 && s.generations.items[id.Slot] == id.Generation
}

// check demands that the free stack holds exactly the slots that aren't live.
func (s *Store[T]) check() error {
	generations, dead := s.generations.All(), 0
	for _, generation := range generations {
		dead += int(^generation & 1)
	}
	if len(generations) != s.Slots() || dead != s.free.length {
		return fmt.Errorf("store %s: its slots, generations and free list disagree in number", s.items.name)
	}
	s.seen = append(s.seen[:0], make([]uint64, (len(generations)+63)/64)...)
	for _, slot := range s.free.All() {
		if uint(slot) >= uint(len(generations)) || generations[slot]&1 == 1 || s.seen[slot/64]>>(slot%64)&1 == 1 {
			return fmt.Errorf("store %s: slot %d is wrongly listed as free", s.items.name, slot)
		}
		s.seen[slot/64] |= 1 << (slot % 64)
	}
	return nil
}
