package determinism

import (
	"strings"
	"sync"
	"testing"

	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
)

func newTest(t *testing.T, cosmoi int) *Test {
	t.Helper()
	test, err := New(rules.NewWorld(fixtures.Skirmish(rules.Raid, rules.DefaultTuning())), cosmoi)
	if err != nil {
		t.Fatal(err)
	}
	return test
}

func play(test *Test, ticks rules.Tick) *Divergence {
	var frame rules.Frame
	for range ticks {
		fixtures.Script(test.World(), &frame)
		if d := test.Step(&frame); d != nil {
			return d
		}
	}
	return nil
}

func TestTheRulesSurviveRollbacksAndRebuilds(t *testing.T) {
	test := newTest(t, 3)
	if d := play(test, 30*rules.Second); d != nil {
		t.Fatal(d)
	}
	if stats := test.World().Match().Stats; stats.Kills == 0 || stats.TruckMetres == 0 {
		t.Errorf("too little happened: %+v", stats)
	}
}

func TestAFlippedBitIsCaughtAtItsStep(t *testing.T) {
	for cosmoi := 2; cosmoi <= 3; cosmoi++ {
		test := newTest(t, cosmoi)
		test.FaultAt = 500
		d := play(test, 600)
		if d == nil || d.Tick != 500 || d.Cosmos != cosmoi-1 || d.Field() != "match[0].Stats.TruckMetres" {
			t.Fatalf("with %d cosmoi: %v", cosmoi, d)
		}
		for _, want := range []string{"step 500", "the match", "component match", d.Differences[0].A, d.Differences[0].B} {
			if !strings.Contains(d.Error(), want) {
				t.Errorf("%q doesn't say %q", d, want)
			}
		}
	}
}

// Each of these bugs is the same in every cosmos, so stepping them side by side would never show it.
func TestEachTreatmentCatchesItsKindOfBug(t *testing.T) {
	var remembered sync.Map // by world
	for want, bug := range map[string]func(*rules.World, []rules.Event) []rules.Event{
		"cosmos 1 (rolled back every tick) diverged at step 1: body 0,": func(w *rules.World, events []rules.Event) []rules.Event {
			if last, ok := remembered.Swap(w, w.Tick()); ok && last.(rules.Tick) >= w.Tick() {
				id, _ := w.Bodies.At(0)
				w.Bodies.Edit(id).Pos.X++
			}
			return events
		},
		"cosmos 2 (rebuilt from its serialised form) diverged at step 46: its state agrees": func(w *rules.World, events []rules.Event) []rules.Event {
			if _, ok := remembered.Swap(w, w.Tick()); !ok && w.Tick() > maxRollback {
				return append(events, rules.Event{})
			}
			return events
		},
		"written without Edit": func(w *rules.World, events []rules.Event) []rules.Event {
			if w.Tick() == 10 {
				w.Profile(0).Party = 1
			}
			return events
		},
	} {
		test := newTest(t, 3)
		test.step = func(w *rules.World, frame *rules.Frame) []rules.Event { return bug(w, rules.Step(w, frame)) }
		if d := play(test, 60); d == nil || !strings.Contains(d.Error(), want) {
			t.Errorf("got %v, want %q", d, want)
		}
	}
}

func TestHistoryIsBoundedAndStillLeadsToThePresent(t *testing.T) {
	w := rules.NewWorld(fixtures.Skirmish(rules.Deathmatch, rules.DefaultTuning()))
	h := history{start: w.Clone()}
	for range 3*keptTicks + 5 {
		h.add(w, &rules.Frame{})
		rules.Step(w, h.frame(w.Tick()+1))
	}
	for i := range h.frames {
		rules.Step(h.start, &h.frames[i])
	}
	if len(h.frames) != int(keptTicks)+5 || !h.start.Equal(w.Cosmos) {
		t.Errorf("%d frames lead to tick %d, want %d", len(h.frames), h.start.Tick(), w.Tick())
	}
}
