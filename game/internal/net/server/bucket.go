package server

import "hypersomnia/game/internal/sim/rules"

// bucket is a rate limit on the server's own count of ticks.
type bucket struct {
	// Amounts are kept in sixtieths, so that a tick adds a whole number.
	rate, burst, level int64
	filled             rules.Tick
}

func newBucket(aSecond, burst int) bucket {
	full := int64(burst) * int64(rules.Second)
	return bucket{rate: int64(aSecond), burst: full, level: full}
}

// has reports whether n could be spent without debt.
func (b *bucket) has(now rules.Tick, n int) bool {
	b.level, b.filled = min(b.level+int64(now-b.filled)*b.rate, b.burst), now
	return b.level >= int64(n)*int64(rules.Second)
}

// spend takes n, running into debt if need be.
func (b *bucket) spend(now rules.Tick, n int) {
	b.has(now, n)
	b.level -= int64(n) * int64(rules.Second)
}

// allow spends one, if there is one.
func (b *bucket) allow(now rules.Tick) bool {
	ok := b.has(now, 1)
	if ok {
		b.spend(now, 1)
	}
	return ok
}
