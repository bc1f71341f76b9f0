package terrain

// A binary range coder with adaptive odds. It spends fractions of a bit on
// likely decisions, which no Huffman code can, and smooth terrain is mostly those.

// odds is the chance that the next bit is 1, in 1/65536, less a half: so the
// zero value is even odds.
type odds int16

const (
	// adaptShift sets how fast odds follow the data: by 1/64 of the way a bit.
	adaptShift = 6
	// minSpan is the narrowest range before a byte is shifted out.
	minSpan = 1 << 24
	// maxRawBits is the most bits coded at even odds in one division of the range.
	maxRawBits = 8
)

// split returns the part of span that stands for a 1.
func (o *odds) split(span uint32) uint32 { return (span >> 16) * uint32(int32(*o)+1<<15) }

func (o *odds) sawOne()  { *o += odds((1<<15 - 1 - int32(*o)) >> adaptShift) }
func (o *odds) sawZero() { *o -= odds((1<<15 + int32(*o)) >> adaptShift) }

type rangeEncoder struct {
	out  []byte
	low  uint64
	span uint32
}

func newRangeEncoder() *rangeEncoder { return &rangeEncoder{span: 1<<32 - 1} }

func (e *rangeEncoder) bit(o *odds, one bool) {
	if split := o.split(e.span); one {
		e.span = split
		o.sawOne()
	} else {
		e.low += uint64(split)
		e.span -= split
		o.sawZero()
	}
	for e.span < minSpan {
		e.shift()
	}
}

// raw writes the low count bits of value at even odds, highest first.
func (e *rangeEncoder) raw(value uint32, count uint) {
	for count > 0 {
		n := min(count, maxRawBits)
		count -= n
		e.span >>= n
		e.low += uint64(e.span) * uint64(value>>count&(1<<n-1))
		for e.span < minSpan {
			e.shift()
		}
	}
}

func (e *rangeEncoder) shift() {
	if e.low >= 1<<32 {
		for i := len(e.out) - 1; i >= 0; i-- {
			if e.out[i]++; e.out[i] != 0 {
				break
			}
		}
	}
	e.out = append(e.out, byte(e.low>>24))
	e.low = uint64(uint32(e.low) << 8)
	e.span <<= 8
}

// finish returns the coded bytes, every one of which the decoder reads.
func (e *rangeEncoder) finish() []byte {
	for range 4 {
		e.shift()
	}
	return e.out
}

// rangeDecoder reads zeros past the end of its input, and counts them.
type rangeDecoder struct {
	in         []byte
	read       int
	code, span uint32
}

func newRangeDecoder(in []byte) *rangeDecoder {
	d := &rangeDecoder{in: in}
	for range 4 {
		d.shift()
	}
	d.span = 1<<32 - 1
	return d
}

func (d *rangeDecoder) bit(o *odds) bool {
	split := o.split(d.span)
	one := d.code < split
	if one {
		d.span = split
		o.sawOne()
	} else {
		d.code -= split
		d.span -= split
		o.sawZero()
	}
	for d.span < minSpan {
		d.shift()
	}
	return one
}

func (d *rangeDecoder) raw(count uint) uint32 {
	var value uint32
	for count > 0 {
		n := min(count, maxRawBits)
		count -= n
		d.span >>= n
		part := d.code / d.span & (1<<n - 1)
		d.code -= part * d.span
		value = value<<n | part
		for d.span < minSpan {
			d.shift()
		}
	}
	return value
}

func (d *rangeDecoder) shift() {
	d.code <<= 8
	d.span <<= 8
	if d.read < len(d.in) {
		d.code |= uint32(d.in[d.read])
	}
	d.read++
}

func (d *rangeDecoder) overran() bool { return d.read > len(d.in) }
func (d *rangeDecoder) atEnd() bool   { return d.read == len(d.in) }
