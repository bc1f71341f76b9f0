package hosting

import (
	"log/slog"
	"strings"
	"testing"
)

func TestAServerWarnsOfPiledPropsAtItsStart(t *testing.T) {
	for name, want := range map[string]int{"../../sim/arena/testdata/overlapping-crates.hsmap": 1, "arena": 0} {
		var log strings.Builder
		config := settings()
		config.Rotation = []string{name}
		must(open(Options{Config: config, Log: slog.New(slog.NewTextHandler(&log, nil))})).close()
		if got := strings.Count(log.String(), "props that overlap"); got != want {
			t.Errorf("%s gives %d warnings:\n%s", name, got, &log)
		}
	}
}
