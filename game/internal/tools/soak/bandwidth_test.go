package main

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

func TestTheYardsCratesKeepMoving(t *testing.T) {
	m, err := yard("crates", crateCount)
	if err != nil {
		t.Fatal(err)
	}
	setup, err := rules.NewSetup(m, rules.Deathmatch, 1, rules.DefaultTuning())
	if err != nil {
		t.Fatal(err)
	}
	w := rules.NewWorld(setup)
	for second := range 2 {
		var before [crateCount]fixed.Vec
		for slot := range before {
			_, body := w.Bodies.At(slot)
			before[slot] = body.Pos
		}
		for range rules.Second {
			rules.Step(w, &rules.Frame{})
		}
		moved := 0
		for slot := range before {
			if _, body := w.Bodies.At(slot); body.Pos != before[slot] {
				moved++
			}
		}
		if moved < crateCount*99/100 {
			t.Errorf("only %d crates moved in second %d", moved, second)
		}
	}
}
