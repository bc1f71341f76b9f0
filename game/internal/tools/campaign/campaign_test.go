package main

import (
	"path/filepath"
	"strings"
	"testing"

	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/sim/rules"
)

func TestAFailureIsShrunkToItsCauseAndSaved(t *testing.T) {
	p := draw(5)
	p.Map, p.Events, p.healAt = "arena", p.Events[:0], 4*rules.Second
	p.Events = append(p.Events, lab.Event{At: 10, Client: lab.Everybody, For: 30, Link: linkOf("loss=20%%")})
	if err := play(p.scenario()); err != nil {
		t.Fatal(err)
	}
	// A stall that outlasts the healing stands in for a fault of the netcode.
	p.Events = append(p.Events, lab.Event{At: 3 * rules.Second, Do: lab.Stall, For: rules.Second + recovery + 2*rules.Second})
	p = shrink(p)
	if err := play(p.scenario()); err == nil || !strings.Contains(err.Error(), "client 0 broke") || len(p.Events) != 1 || p.Events[0].Do != lab.Stall || p.Clients+p.Bots != 1 {
		t.Errorf("%+v: %v", p, err)
	}
	path := filepath.Join(t.TempDir(), "new folder", "failure.toml")
	if err := p.scenario().Save(path); err != nil {
		t.Fatal(err)
	}
	if s, err := scenario.Load(path); err != nil || len(s.Events) != 3 || s.Duration != p.length() {
		t.Errorf("%+v: %v", s, err)
	}
}

// The scenarios in testdata are what the campaign has found.
func TestEveryScenarioInTheRepositoryHolds(t *testing.T) {
	for _, pattern := range []string{"../../../../scenarios/*.toml", "testdata/*.toml"} {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("there is no %s", pattern)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				s, err := scenario.Load(path)
				if err == nil {
					err = play(s)
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
	}
}
