package cosmos

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// Cosmos is a world: the tables and stores that were made in it. Methods that
// take two cosmoi panic unless both have the same stores in the same order.
type Cosmos struct {
	arrays []*array
	layout uint64 // sums up every array's name, item size and capacity
	checks []func() error

	journal journal

	// While two cosmoi name each other here, they differ only in touched pages.
	partner *Cosmos
}

// New returns a cosmos with no stores.
func New() *Cosmos { return &Cosmos{} }

// AddCheck adds an invariant that the result of every delta must meet. Checks
// run in the order in which they were added, and stop at the first error.
func (c *Cosmos) AddCheck(check func() error) { c.checks = append(c.checks, check) }

// Size returns the number of bytes in use.
func (c *Cosmos) Size() (bytes int) {
	for _, a := range c.arrays {
		bytes += len(a.used())
	}
	return bytes
}

// Hash returns a hash of all the state. It reads only the pages that changed
// since the last call. It detects accidents, not forgery: for that, feed
// WriteCanonical to a cryptographic hash.
func (c *Cosmos) Hash() (sum uint64) {
	for _, a := range c.arrays {
		sum += a.hash()
	}
	return sum
}

// Rehash returns what Hash should, from the bytes alone. The two differ only
// if something was written without Edit.
func (c *Cosmos) Rehash() (sum uint64) {
	for _, a := range c.arrays {
		for page := range a.pagesFor(a.length) {
			sum += a.hashPage(page)
		}
	}
	return sum
}

// CopyFrom makes c a clone of src, with one copy of each array's part in use.
func (c *Cosmos) CopyFrom(src *Cosmos) {
	if c == src {
		return
	}
	c.mustMatch(src)
	c.partner = nil
	for i, a := range c.arrays {
		a.copyFrom(src.arrays[i])
	}
}

// Rollback makes c a clone of src. If the last Rollback that either took part
// in was between these two, in either direction, it copies only the pages that
// either has changed since; otherwise it copies everything. Unlike CopyFrom,
// it writes to src's bookkeeping.
func (c *Cosmos) Rollback(src *Cosmos) {
	if c.partner == src && src.partner == c {
		for i, a := range c.arrays {
			a.copyTouched(src.arrays[i])
		}
		return
	}
	c.CopyFrom(src)
	c.partner, src.partner = src, c
	for i, a := range c.arrays {
		a.forgetTouched()
		src.arrays[i].forgetTouched()
	}
}

// Equal reports whether c and other hold the same bytes. It trusts no hash.
func (c *Cosmos) Equal(other *Cosmos) bool {
	c.mustMatch(other)
	for i, a := range c.arrays {
		if !bytes.Equal(a.used(), other.arrays[i].used()) {
			return false
		}
	}
	return true
}

// WriteCanonical writes the state in a form that depends on its contents
// alone: for each array that isn't empty, its name and its bytes, each after
// its length as a varint.
func (c *Cosmos) WriteCanonical(w io.Writer) error {
	var header []byte
	for _, a := range c.arrays {
		if a.length == 0 {
			continue
		}
		header = binary.AppendUvarint(header[:0], uint64(len(a.name)))
		header = binary.AppendUvarint(append(header, a.name...), uint64(len(a.used())))
		for _, part := range [][]byte{header, a.used()} {
			if _, err := w.Write(part); err != nil {
				return fmt.Errorf("writing store %s: %w", a.name, err)
			}
		}
	}
	return nil
}

func (c *Cosmos) add(a *array) {
	for _, other := range c.arrays {
		if other.name == a.name {
			panic(fmt.Sprintf("cosmos: there is already a store named %q", a.name))
		}
	}
	c.arrays = append(c.arrays, a)
	c.layout = mix(mix(c.layout^a.seed) ^ uint64(a.itemSize)<<32 ^ uint64(a.capacity))
	c.partner = nil
}

func (c *Cosmos) mustMatch(other *Cosmos) {
	if c.layout != other.layout {
		panic("cosmos: the two cosmoi have different stores")
	}
}
