package cosmos

import (
	"encoding/binary"
	"math/bits"
)

const (
	wordBytes  = 4
	maxColumns = 256
)

// rowSize returns the bytes in one row of a delta: an item, if that is a
// modest number of whole words, and otherwise one word.
func (a *array) rowSize() int {
	if a.itemSize%wordBytes != 0 || a.itemSize > maxColumns*wordBytes {
		return wordBytes
	}
	return a.itemSize
}

// rowCoder predicts each changed row of an array from the one before it: the
// same fields tend to change, and by amounts of the same magnitude.
type rowCoder struct {
	gaps    magnitude // between changed rows
	changed [maxColumns]bool
	columns [maxColumns]magnitude
}

// magnitude codes a run of numbers that tend to be of one size. It holds the
// bits in the last one, and sends the change in that count, then the bits below the top one.
type magnitude uint8

func (m *magnitude) write(w *bitWriter, n uint32) {
	width := bits.Len32(n)
	w.number(int(zigzag(int32(width) - int32(*m))))
	w.write(n, max(width-1, 0))
	*m = magnitude(width)
}

func (m *magnitude) read(r *bitReader) uint32 {
	width := int(*m) + int(unzigzag(uint32(r.number(64))))
	if r.failed = r.failed || width < 0 || width > 32; r.failed || width == 0 {
		*m = 0
		return 0
	}
	*m = magnitude(width)
	return 1<<(width-1) | r.read(width-1)
}

func word(row []byte, column int) uint32 { return binary.LittleEndian.Uint32(row[column*wordBytes:]) }

// encode writes the difference of row from base.
func (c *rowCoder) encode(w *bitWriter, row, base []byte) {
	columns, last := len(row)/wordBytes, -1
	for column := range columns {
		if changed := word(row, column) != word(base, column); changed != c.changed[column] {
			c.changed[column] = changed
			w.number(column - last)
			last = column
		}
	}
	w.number(0)
	for column, changed := range c.changed[:columns] {
		if changed {
			c.columns[column].write(w, zigzag(int32(word(row, column)-word(base, column))))
		}
	}
}

// decode adds a difference to row.
func (c *rowCoder) decode(r *bitReader, row []byte) {
	columns := len(row) / wordBytes
	for column := -1; ; {
		gap := r.number(columns - 1 - column)
		if gap == 0 {
			break
		}
		column += gap
		c.changed[column] = !c.changed[column]
	}
	for column, changed := range c.changed[:columns] {
		if changed {
			difference := unzigzag(c.columns[column].read(r))
			binary.LittleEndian.PutUint32(row[column*wordBytes:], word(row, column)+uint32(difference))
		}
	}
}
