package main

import (
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/bench/rival"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

func TestTheTableSaysWhichTargetsAreMissed(t *testing.T) {
	var rows table
	rows.times("a", "b", comparison{ratio: 0.71}, atMost(0.7))
	rows.speedUp("c", "d", comparison{ratio: 0.25}, atLeast(2.4))
	rows.figure("e", 1, atMost(0))
	var out strings.Builder
	if err := rows.write(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"at most 0.7: MISSED", "at least 2.4: met", "at most 0: MISSED"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestAMetricThatWasNotReportedIsAnError(t *testing.T) {
	m := parseMetrics("goos: linux\nBenchmarkLoad/256 \t 12 \t 900 ns/op \t 3.5 B/m2\nPASS\n")
	if m.get("Load/256 B/m2") != 3.5 || m.err() != nil {
		t.Errorf("read %v", m.values)
	}
	if m.get("Load/512 B/m2"); m.err() == nil {
		t.Error("a missing metric passed as zero")
	}
}

func TestAllocationsAreCounted(t *testing.T) {
	var kept [][]byte
	if got := allocations(func() { kept = append(kept, make([]byte, 1<<10)) }); got < 1 {
		t.Errorf("counted %g", got)
	}
}

func TestTheRivalCarriesTheSameChanges(t *testing.T) {
	random, before := fixed.Rand(1), match.Control{}
	var changes []wire.Change
	for range 200 {
		coin := func() uint8 { return uint8(random.Between(0, 1)) }
		input := rules.Input{Aim: rules.Aim(random.Between(0, 4095)), Move: rules.Move(coin()), Buttons: rules.Buttons(coin())}
		changes = append(changes, protocol.Diff(before, match.Control{Input: input, Lag: coin() + coin(), Substituted: coin() == 1}))
	}
	var packet rival.Packet
	packChanges(&packet, changes)
	got := unpackChanges(nil, &packet)
	for i := range changes {
		if protocol.Patch(before, &got[i]) != protocol.Patch(before, &changes[i]) {
			t.Errorf("change %d: %v became %v", i, changes[i], got[i])
		}
	}
}
