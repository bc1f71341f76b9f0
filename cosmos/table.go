package cosmos

import (
	"fmt"
	"reflect"
	"unsafe"
)

// maxTableBytes keeps every index and offset within 31 bits.
const maxTableBytes = 1 << 30

// Table is a flat array in a cosmos. Its items never move.
type Table[T any] struct {
	array
	items []T
}

// NewTable adds an empty table to c. It panics if the name is taken, if the
// capacity is negative or over 1 GiB, or if T is not plain data: integers of a
// stated size, and arrays and structs of them with no hidden padding.
func NewTable[T any](c *Cosmos, name string, capacity int) *Table[T] {
	itemType := reflect.TypeFor[T]()
	if err := checkPlain(itemType, itemType.String()); err != nil {
		panic(fmt.Sprintf("cosmos: store %s: %v", name, err))
	}
	if capacity < 0 || capacity > maxTableBytes/int(itemType.Size()) {
		panic(fmt.Sprintf("cosmos: store %s: a capacity of %d is negative or over 1 GiB", name, capacity))
	}
	t := &Table[T]{array: newArray(name, itemType, capacity)}
	t.items = make([]T, len(t.flags)<<t.shift)
	t.bytes = unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(t.items))), len(t.items)*t.itemSize)
	c.add(&t.array)
	return t
}

// Len returns the number of items.
func (t *Table[T]) Len() int { return t.length }

// Resize drops items from the end or adds zero ones. It reports false, and
// does nothing, if n is negative or beyond the capacity.
func (t *Table[T]) Resize(n int) bool {
	if n < 0 || n > t.capacity {
		return false
	}
	t.resize(n)
	return true
}

// All returns the items, for reading only.
func (t *Table[T]) All() []T { return t.items[:t.length:t.length] }

// Get returns item i, for reading only.
func (t *Table[T]) Get(i int) *T { return &t.items[:t.length][i] }

// Edit returns item i, for writing.
func (t *Table[T]) Edit(i int) *T {
	item := t.Get(i)
	if page := i >> (t.shift & 63); t.flags[page] != stale|touched {
		t.mark(page)
	}
	return item
}
