package alloctest

import "testing"

var kept []byte

func TestOneAllocationCountsOnlyIfItRecurs(t *testing.T) {
	if n := Count(func() { kept = make([]byte, 64) }); n != 1 {
		t.Errorf("counted %d for one in each call", n)
	}
	calls := 0
	stray := func() {
		if calls++; calls == 2 {
			kept = make([]byte, 64)
		}
	}
	if n := Count(stray); n != 0 || len(kept) == 0 {
		t.Errorf("counted %d for one in the second call alone", n)
	}
}
