package fixed

// Rand is a SplitMix64 generator whose value is its whole state: convert a seed
// to make one, and copy it to fork it. It is not for secrets.
type Rand uint64

// Uint64 returns the next 64 random bits.
func (r *Rand) Uint64() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Between returns a number from lo to hi, both included, and lo if hi is below it.
func (r *Rand) Between(lo, hi int32) int32 {
	span := uint64(max(int64(hi)-int64(lo), 0)) + 1
	return lo + int32(r.Uint64()>>32*span>>32)
}
