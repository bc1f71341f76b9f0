package determinism

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
)

var repin = flag.Bool("repin", false, "rewrite the pinned tuning and hashes; only for a ruleset that was never released")

// pinned returns the contents of a file, which -repin first replaces.
func pinned(t *testing.T, name string, now []byte) []byte {
	t.Helper()
	path := fmt.Sprintf("testdata/ruleset-%d.%s", rules.Ruleset, name)
	if *repin {
		if err := os.WriteFile(path, now, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The matches have a map, inputs and a tuning of their own, so only a change to
// what a step computes, or a CPU or Chipmunk that computes it differently, moves these hashes.
func TestPinnedHashesOfMatchesWithTrucksBulletsAndTerrain(t *testing.T) {
	tuning := rules.DefaultTuning()
	tuning.Round.Deathmatch, tuning.Raid.Time = 40*rules.Second, 40*rules.Second
	encoded, err := tuning.AppendBinary(nil)
	if err == nil {
		err = tuning.UnmarshalBinary(pinned(t, "tuning", encoded))
	}
	if err != nil {
		t.Fatalf("%v; if the change is meant, run make repin", err)
	}

	var got strings.Builder
	for _, match := range []struct {
		name  string
		setup *rules.Setup
	}{
		{"skirmish", fixtures.Skirmish(rules.Deathmatch, tuning)},
		{"far-corner", fixtures.FarCorner(rules.Raid, tuning)},
	} {
		w := rules.NewWorld(match.setup)
		for range 12 {
			fixtures.Record(w, 5*rules.Second)
			fmt.Fprintf(&got, "%s %d %016x\n", match.name, w.Tick(), w.Rehash())
		}
		if s := w.Match().Stats; s.Kills < 5 || s.TruckMetres < 100 || s.MaxRiders < 2 || s.Rounds == 0 {
			t.Errorf("too little happened in %s: %+v", match.name, s)
		}
	}
	if want := string(pinned(t, "hashes", []byte(got.String()))); got.String() != want {
		t.Errorf("the hashes have changed; if that is meant, run make repin\ngot:\n%swant:\n%s", &got, want)
	}
}
