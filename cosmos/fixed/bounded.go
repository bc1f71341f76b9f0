package fixed

import (
	"cmp"
	"slices"
	"unsafe"
)

// Array lists the capacities that a Vector or a Map can have.
type Array[T any] interface {
	[4]T | [8]T | [16]T | [32]T | [48]T | [64]T | [128]T | [256]T
}

// Vector is a list of at most len(A) items, stored in place. Unused places are
// zero, so equal lists have equal bytes. The zero value is empty.
type Vector[T any, A Array[T]] struct {
	count uint32
	items A
}

// Len returns the number of items. It never exceeds the capacity, whatever
// bytes the vector was loaded from.
func (v *Vector[T, A]) Len() int { return int(min(v.count, uint32(len(v.items)))) }

// Items returns the items in place: writing to the slice writes to the vector.
func (v *Vector[T, A]) Items() []T { return unsafe.Slice(&v.items[0], v.Len()) }

// Push appends an item, or reports false if the vector is full.
func (v *Vector[T, A]) Push(item T) bool { return v.insert(v.Len(), item) }

// Remove deletes item i and keeps the order of the rest.
func (v *Vector[T, A]) Remove(i int) { v.count = uint32(len(slices.Delete(v.Items(), i, i+1))) }

func (v *Vector[T, A]) insert(i int, item T) bool {
	if v.Len() == len(v.items) {
		return false
	}
	v.count++
	items := v.Items()
	copy(items[i+1:], items[i:])
	items[i] = item
	return true
}

// Entry is one key and value of a Map.
type Entry[K cmp.Ordered, V any] struct {
	Key   K
	Value V
}

// Map is a map of at most len(A) entries, stored in place in key order, so its
// bytes don't depend on the order of insertion. The zero value is empty.
type Map[K cmp.Ordered, V any, A Array[Entry[K, V]]] struct {
	entries Vector[Entry[K, V], A]
}

// Entries returns the entries in key order, in place.
func (m *Map[K, V, A]) Entries() []Entry[K, V] { return m.entries.Items() }

// Get returns the value of key, and whether it is there.
func (m *Map[K, V, A]) Get(key K) (value V, ok bool) {
	i, ok := m.find(key)
	if ok {
		value = m.Entries()[i].Value
	}
	return value, ok
}

// Set stores a value, or reports false if the key is new and the map is full.
func (m *Map[K, V, A]) Set(key K, value V) bool {
	i, ok := m.find(key)
	if !ok {
		return m.entries.insert(i, Entry[K, V]{key, value})
	}
	m.Entries()[i].Value = value
	return true
}

// Delete removes key, if it is there.
func (m *Map[K, V, A]) Delete(key K) {
	if i, ok := m.find(key); ok {
		m.entries.Remove(i)
	}
}

func (m *Map[K, V, A]) find(key K) (int, bool) {
	return slices.BinarySearchFunc(m.Entries(), key, func(e Entry[K, V], key K) int { return cmp.Compare(e.Key, key) })
}
