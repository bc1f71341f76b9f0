package match

import (
	"testing"
	"time"

	"hypersomnia/game/internal/sim/rules"
)

func TestTicksRoundUpAndAreExactForWholeSeconds(t *testing.T) {
	for d, want := range map[time.Duration]rules.Tick{-time.Second: 0, 0: 0, 1: 1, 150 * time.Millisecond: 9, 10 * time.Minute: 36000} {
		if got := Ticks(d); got != want {
			t.Errorf("%v is %d ticks, want %d", d, got, want)
		}
	}
}
