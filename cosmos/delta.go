package cosmos

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A delta opens with its version, 32 bits of its baseline's hash, and the hash of its result.
const (
	deltaVersion = 1
	deltaHeader  = 1 + 4 + 8
)

// ErrBaseline is the error of a delta that was made against another state.
var ErrBaseline = errors.New("the delta was made against a different baseline")

var errMalformed = errors.New("the delta is cut short or malformed")

// AppendDelta appends to dst what turns base into c. It compares the pages'
// hashes, and reads only the pages that differ.
func (c *Cosmos) AppendDelta(dst []byte, base *Cosmos) []byte {
	c.mustMatch(base)
	dst = binary.LittleEndian.AppendUint32(append(dst, deltaVersion), uint32(base.Hash()))
	w := bitWriter{out: binary.LittleEndian.AppendUint64(dst, c.Hash())}
	last := -1
	for i, a := range c.arrays {
		if a.sum != base.arrays[i].sum {
			w.number(i - last)
			last = i
			a.encode(&w, base.arrays[i])
		}
	}
	w.number(0)
	return w.finish()
}

func (a *array) encode(w *bitWriter, base *array) {
	w.number(int(zigzag(int32(a.length - base.length))))
	var coder rowCoder
	size, used, last := a.rowSize(), len(a.used()), -1
	for page, hash := range a.hashes[:a.pagesFor(a.length)] {
		if hash == base.hashes[page] {
			continue
		}
		for at := page * a.pageSize(); at < min((page+1)*a.pageSize(), used); at += size {
			row, was := a.bytes[at:at+size], base.bytes[at:at+size]
			if at+size > used {
				// The decoder will have dropped the baseline's items beyond the new length.
				var kept [wordBytes]byte
				copy(kept[:], was[:used-at])
				was = kept[:]
			}
			if !bytes.Equal(row, was) {
				coder.gaps.write(w, uint32(at/size-last))
				last = at / size
				coder.encode(w, row, was)
			}
		}
	}
	coder.gaps.write(w, 0)
}

// ApplyDelta turns c, the delta's baseline, into its result. If the delta is
// malformed, has another baseline ([ErrBaseline]), or gives a state that has the
// wrong hash or fails a check, it returns an error and leaves c as it was.
func (c *Cosmos) ApplyDelta(delta []byte) error {
	switch {
	case len(delta) > 0 && delta[0] != deltaVersion:
		return fmt.Errorf("the delta has version %d, and this build reads version %d", delta[0], deltaVersion)
	case len(delta) < deltaHeader:
		return errMalformed
	case binary.LittleEndian.Uint32(delta[1:]) != uint32(c.Hash()):
		return ErrBaseline
	}
	defer c.journal.reset()
	err := c.decode(delta[deltaHeader:])
	if err == nil {
		err = c.verify(binary.LittleEndian.Uint64(delta[5:]))
	}
	if err != nil {
		c.journal.undo()
	}
	return err
}

func (c *Cosmos) decode(body []byte) error {
	r := bitReader{in: body}
	for i := -1; ; {
		gap := r.number(len(c.arrays) - 1 - i)
		if gap == 0 {
			break
		}
		i += gap
		if err := c.arrays[i].decode(&r, &c.journal); err != nil {
			return err
		}
	}
	if r.failed || !r.atEnd() {
		return errMalformed
	}
	return nil
}

func (a *array) decode(r *bitReader, j *journal) error {
	length := a.length + int(unzigzag(uint32(r.number(1<<31-1))))
	if length < 0 || length > a.capacity {
		return fmt.Errorf("the delta gives store %s %d items, and its capacity is %d", a.name, length, a.capacity)
	}
	j.save(a, min(length, a.length)*a.itemSize, len(a.used()))
	a.resize(length)

	var coder rowCoder
	size, used := a.rowSize(), len(a.used())
	rows := (used + size - 1) / size
	for row := -1; ; {
		gap := coder.gaps.read(r)
		if gap == 0 {
			break
		}
		if gap >= uint32(rows-row) {
			return errMalformed
		}
		row += int(gap)
		j.save(a, row*size, (row+1)*size)
		a.mark(row * size / a.pageSize())
		coder.decode(r, a.bytes[row*size:][:size])
	}
	if slices.ContainsFunc(a.bytes[used:rows*size], func(b byte) bool { return b != 0 }) {
		return errMalformed
	}
	return nil
}

func (c *Cosmos) verify(hash uint64) error {
	if got := c.Hash(); got != hash {
		return fmt.Errorf("the delta is damaged: it gives hash %016x, not %016x", got, hash)
	}
	for _, check := range c.checks {
		if err := check(); err != nil {
			return fmt.Errorf("the delta gives an invalid state: %w", err)
		}
	}
	return nil
}
