package physics_test

import (
	"flag"
	"testing"

	"hypersomnia/cosmos/fixed"
)

var piles = flag.Int("piles", 8, "piles to simulate; with more than 8, compare the logged hashes between machines")

// Recordings depend on every bit that a step computes. If this fails on a new
// CPU or with a new Chipmunk, that build drifts from the others.
func TestPinnedHashOfStirredPiles(t *testing.T) {
	const pinnedPiles, want = 8, uint64(0x802d8d64a6b921de)
	var hash uint64
	for seed := range *piles {
		random, origin := fixed.Rand(seed), at(float64(8+seed%2*4064), 8)
		w := newWorld(t, at(4096, 32), room(origin)...)
		w.pile(origin, &random)
		for tick := range 250 {
			w.stir(seed<<16 + tick)
			hash = hash*31 + w.cosmos.Hash()
		}
		t.Logf("pile %d: %016x", seed, w.cosmos.Hash())
		if seed+1 == pinnedPiles && hash != want {
			t.Errorf("the hash is %#016x, want %#016x", hash, want)
		}
	}
}
