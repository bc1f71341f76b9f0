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
	changed [maxColumns]bool
	widths  [maxColumns]uint8 // bits in each column's last difference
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
			difference := zigzag(int32(word(row, column) - word(base, column)))
			width := bits.Len32(difference)
			w.number(int(zigzag(int32(width) - int32(c.widths[column]))))
			w.write(difference, width-1)
			c.widths[column] = uint8(width)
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
		if !changed {
			continue
		}
		width := int(c.widths[column]) + int(unzigzag(uint32(r.number(64))))
		if width < 1 || width > 32 {
			r.failed = true
			return
		}
		c.widths[column] = uint8(width)
		difference := unzigzag(1<<(width-1) | r.read(width-1))
		binary.LittleEndian.PutUint32(row[column*wordBytes:], word(row, column)+uint32(difference))
	}
}
