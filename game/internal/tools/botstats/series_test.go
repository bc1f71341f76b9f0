package main

import (
	"strings"
	"testing"

	"hypersomnia/game/internal/sim/rules"
)

func TestEachKindOfImbalanceIsAFault(t *testing.T) {
	fair := func(mode rules.Mode) *series {
		s := &series{mode: mode, wins: [3]uint32{0, 41, 59}}
		for weapon := range s.kills {
			s.kills[weapon] = 10
		}
		return s
	}
	for _, c := range []struct {
		mode  rules.Mode
		spoil func(*series)
		want  string
	}{
		{rules.Bomb, func(s *series) { s.wins[2] = 62 }, "attackers won 60.2%"},
		{rules.Raid, func(s *series) { s.wins[2] = 27 }, "attackers won 39.7%"},
		{rules.Deathmatch, func(s *series) { s.wins[1] = 0 }, "never won"},
		{rules.Deathmatch, func(s *series) { s.kills[rules.Rifle] = 100 }, "the rifle made 30.3%"},
		{rules.Deathmatch, func(s *series) { s.kills[rules.SawnOff] = 0 }, "the sawn-off made no kill"},
		{rules.GunGame, func(s *series) { s.dull = []uint64{7} }, "seeds [7]"},
	} {
		s := fair(c.mode)
		said := func() string { return strings.Join(append(s.faults(), s.idleGuns()...), "\n") }
		if said() != "" {
			t.Errorf("a fair %s has faults: %s", c.mode, said())
		}
		if c.spoil(s); !strings.Contains(said(), c.want) {
			t.Errorf("want %q, got %q", c.want, said())
		}
	}
}
