package teamkill

import (
	"testing"
	"time"

	"hypersomnia/netproto/secure"
)

func TestOffencesAddUpByKeyAndAreForgotten(t *testing.T) {
	var tally Tally
	for i, c := range []struct {
		key   byte
		after time.Duration
		want  int
	}{
		{1, 0, 1}, {1, 0, 0}, {1, oneBlow / 2, 0}, {2, oneBlow / 2, 1}, {1, time.Minute, 2},
		{1, Memory, 2}, {1, Memory + time.Second, 3}, {1, 3 * Memory, 1},
	} {
		if got := tally.Add(secure.Fingerprint{c.key}, time.Unix(0, 0).Add(c.after)); got != c.want {
			t.Errorf("kill %d counts as %d, want %d", i, got, c.want)
		}
	}
	if len(tally.offences) != 1 {
		t.Errorf("%d keys are kept", len(tally.offences))
	}
}
