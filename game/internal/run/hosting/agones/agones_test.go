package agones

import (
	"log/slog"
	"testing"
	"time"
)

func TestAServerIsDoneOnceItsPeopleHaveComeAndStayedAway(t *testing.T) {
	t.Setenv(PortVariable, "1")
	s, err := New(slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	now := time.Unix(0, 0)
	for i, c := range []struct {
		after  time.Duration
		people int
		done   bool
	}{{time.Hour, 0, false}, {0, 1, false}, {Linger - 1, 0, false}, {0, 2, false}, {time.Hour, 1, false}, {Linger, 0, true}} {
		if now = now.Add(c.after); s.Observe(c.people, now) != c.done {
			t.Errorf("step %d: want done to be %t", i, c.done)
		}
	}
}

func TestOnlyAPortIsTakenFromTheEnvironment(t *testing.T) {
	for _, text := range []string{"0", "65536", "80@example.org", "80/x"} {
		t.Setenv(PortVariable, text)
		if _, err := New(nil); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
