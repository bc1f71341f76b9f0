package cosmos

import (
	"reflect"

	"github.com/zeebo/xxh3"
)

// A page holds a power of two of whole items, so that an edit marks one page
// with one shift. It is at most this big, unless its items are very large.
const pageBytes = 512

// Flags of a page.
const (
	stale   = 1 << iota // changed since it was hashed
	touched             // changed since the last Rollback
)

// array is the untyped side of a Table: its bytes and what has changed in them.
type array struct {
	name     string
	seed     uint64
	itemType reflect.Type
	itemSize int
	capacity int
	shift    uint8 // log2 of the items in a page

	length int    // items in use
	bytes  []byte // whole pages; zero beyond the items in use

	sum          uint64   // of hashes
	hashes       []uint64 // for each page; zero for one that was out of use when hashed
	flags        []uint8
	stalePages   []int32
	touchedPages []int32
}

// newArray leaves it to the caller to allocate the bytes of len(flags) pages.
func newArray(name string, itemType reflect.Type, capacity int) array {
	a := array{name: name, seed: xxh3.HashString(name), itemType: itemType, itemSize: int(itemType.Size()), capacity: capacity}
	for a.pageSize()*2 <= pageBytes || a.pageSize()%wordBytes != 0 {
		a.shift++
	}
	pages := a.pagesFor(capacity)
	a.hashes, a.flags = make([]uint64, pages), make([]uint8, pages)
	a.stalePages, a.touchedPages = make([]int32, 0, pages), make([]int32, 0, pages)
	return a
}

func (a *array) used() []byte           { return a.bytes[:a.length*a.itemSize] }
func (a *array) pageSize() int          { return a.itemSize << a.shift }
func (a *array) pagesFor(items int) int { return (items + 1<<a.shift - 1) >> a.shift }
func (a *array) page(page int) []byte   { return a.bytes[page*a.pageSize():][:a.pageSize()] }

func (a *array) mark(page int) {
	if a.flags[page]&touched == 0 {
		a.flags[page] |= touched
		a.touchedPages = append(a.touchedPages, int32(page))
	}
	a.markStale(page)
}

func (a *array) markStale(page int) {
	if a.flags[page]&stale == 0 {
		a.flags[page] |= stale
		a.stalePages = append(a.stalePages, int32(page))
	}
}

func (a *array) resize(length int) {
	if length == a.length {
		return
	}
	for page := min(length, a.length) >> a.shift; page < a.pagesFor(max(length, a.length)); page++ {
		a.mark(page)
	}
	a.setLength(length)
}

func (a *array) setLength(length int) {
	if length < a.length {
		clear(a.used()[length*a.itemSize:])
	}
	a.length = length
}

func (a *array) hash() uint64 {
	if len(a.stalePages) == 0 {
		return a.sum
	}
	for _, page := range a.stalePages {
		a.setHash(int(page), a.hashPage(int(page)))
		a.flags[page] &^= stale
	}
	a.stalePages = a.stalePages[:0]
	return a.sum
}

func (a *array) setHash(page int, hash uint64) {
	a.sum += hash - a.hashes[page]
	a.hashes[page] = hash
}

// hashPage covers the page's place and its length in use, so the sum over the
// pages covers the order of the items and their number.
func (a *array) hashPage(page int) uint64 {
	used, start := a.used(), page*a.pageSize()
	if start >= len(used) {
		return 0
	}
	return mix(xxh3.Hash(used[start:min(start+a.pageSize(), len(used))]) ^ mix(a.seed+uint64(page)))
}

// mix is the finaliser of SplitMix64.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (a *array) copyFrom(src *array) {
	for _, page := range a.stalePages {
		a.flags[page] &^= stale
		a.hashes[page] = 0
	}
	a.stalePages = a.stalePages[:0]
	for _, page := range src.stalePages {
		a.markStale(int(page))
		a.hashes[page] = src.hashes[page]
	}
	copy(a.hashes, src.hashes[:a.pagesFor(max(a.length, src.length))])
	a.sum = src.sum
	a.setLength(src.length)
	copy(a.bytes, src.used())
}

func (a *array) copyTouched(src *array) {
	for _, page := range a.touchedPages {
		a.copyPage(src, int(page))
	}
	for _, page := range src.touchedPages {
		if a.flags[page]&touched == 0 {
			a.copyPage(src, int(page))
		}
	}
	a.length = src.length
	a.forgetTouched()
	src.forgetTouched()
}

func (a *array) copyPage(src *array, page int) {
	copy(a.page(page), src.page(page))
	if src.flags[page]&stale != 0 {
		a.markStale(page)
	} else {
		a.setHash(page, src.hashes[page])
	}
}

func (a *array) forgetTouched() {
	for _, page := range a.touchedPages {
		a.flags[page] &^= touched
	}
	a.touchedPages = a.touchedPages[:0]
}
