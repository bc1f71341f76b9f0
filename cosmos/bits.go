package cosmos

import "math/bits"

// bitWriter fills each byte from its lowest bit.
type bitWriter struct {
	out     []byte
	pending uint64
	count   int // bits in pending, below 8 between calls
}

// write appends the low n bits of value, n being at most 32.
func (w *bitWriter) write(value uint32, n int) {
	w.pending |= uint64(value) & (1<<n - 1) << w.count
	for w.count += n; w.count >= 8; w.count -= 8 {
		w.out = append(w.out, byte(w.pending))
		w.pending >>= 8
	}
}

// number appends n, from 0 to 2³¹-1, as the Elias gamma code of n+1.
func (w *bitWriter) number(n int) {
	low := bits.Len32(uint32(n+1)) - 1
	w.write(1<<low, low+1)
	w.write(uint32(n+1), low)
}

func (w *bitWriter) finish() []byte {
	w.write(0, -w.count&7)
	return w.out
}

// bitReader reads what a bitWriter wrote. Once it has failed it returns zeros.
type bitReader struct {
	in      []byte
	pending uint64
	count   int
	failed  bool
}

func (r *bitReader) read(n int) uint32 {
	for ; r.count < n && len(r.in) > 0; r.count += 8 {
		r.pending |= uint64(r.in[0]) << r.count
		r.in = r.in[1:]
	}
	if r.failed = r.failed || r.count < n; r.failed {
		return 0
	}
	value := uint32(r.pending & (1<<n - 1))
	r.pending >>= n
	r.count -= n
	return value
}

// number reads a number, and fails if it is over limit.
func (r *bitReader) number(limit int) int {
	low := 0
	for r.read(1) == 0 && !r.failed {
		low++
		r.failed = low > 31
	}
	n := (int64(1)<<low | int64(r.read(low))) - 1
	if r.failed = r.failed || n > int64(limit); r.failed {
		return 0
	}
	return int(n)
}

func (r *bitReader) atEnd() bool { return len(r.in) == 0 && r.pending == 0 }

func zigzag(n int32) uint32   { return uint32(n<<1 ^ n>>31) }
func unzigzag(n uint32) int32 { return int32(n>>1) ^ -int32(n&1) }
