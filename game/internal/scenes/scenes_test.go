package scenes_test

import (
	"testing"

	"hypersomnia/game/internal/rules"
	"hypersomnia/game/internal/scenes"
)

func TestAFortyMegabyteWorldStepsAndReachesAJoiningClientInThreeKilobytes(t *testing.T) {
	field := scenes.FortyMegabytes()
	server := field.World
	initial, client := server.Clone(), server.Clone()
	if size := server.Size(); size < 40e6 {
		t.Fatalf("the world has %d bytes", size)
	}
	if delta := server.AppendDelta(nil, initial.Cosmos); len(delta) >= 64 {
		t.Errorf("unchanged, it takes %d bytes", len(delta))
	}
	join := func(wantAwake int) {
		t.Helper()
		client.Rollback(initial.Cosmos)
		delta := server.AppendDelta(nil, initial.Cosmos)
		if err := client.ApplyDelta(delta); err != nil || !client.Equal(server.Cosmos) {
			t.Fatalf("the client differs: %v", err)
		}
		moved := 0
		for slot := range server.Bodies.Slots() {
			_, now := server.Bodies.At(slot)
			if _, was := initial.Bodies.At(slot); now.Pos != was.Pos {
				moved++
			}
		}
		awake := len(server.Bodies.Awake(nil))
		t.Logf("%d moved, %d awake: %d bytes", moved, awake, len(delta))
		if moved != scenes.FieldMovers || awake != wantAwake || len(delta) > 3000 {
			t.Error("want 100 moved, in at most 3,000 bytes")
		}
	}
	for range 100 {
		field.Tick()
	}
	join(scenes.FieldMovers)
	for range 2 * rules.Second {
		rules.Step(server, &rules.Frame{})
	}
	join(0)
}

func TestSleepersThatAreNotTouchedChangeNothing(t *testing.T) {
	many, alone := scenes.HundredAmongMany(), scenes.HundredAlone()
	for range 200 {
		many.Tick()
		alone.Tick()
	}
	awake := many.World.Bodies.Awake(nil)
	if asleep := many.World.Bodies.Len() - len(awake); len(awake) != scenes.FieldMovers || asleep < 100_000 {
		t.Fatalf("%d bodies are awake and %d asleep", len(awake), asleep)
	}
	for slot, id := range awake {
		if _, body := alone.World.Bodies.At(slot); *body != *many.World.Bodies.Get(id) {
			t.Fatalf("mover %d is %+v alone, and %+v among many", slot, *body, *many.World.Bodies.Get(id))
		}
	}
}

func TestTheFightKeepsBodiesAwakeAndDoesNotAllocate(t *testing.T) {
	const ticks = 30 * rules.Second
	w := rules.NewWorld(scenes.Fight())
	scenes.Record(w, 3*rules.Second)
	start := w.Clone()
	frames := scenes.Record(w, ticks)

	w.CopyFrom(start.Cosmos)
	awake := 0
	for i := range frames {
		rules.Step(w, &frames[i])
		awake += len(w.Bodies.Awake(nil))
	}
	stats := w.Match().Stats
	t.Logf("%d bodies awake on average; %+v", awake/len(frames), stats)
	// The number moves with the default tuning. The table of ratios holds it to 150, beside the times that depend on it.
	if awake/len(frames) < 120 || stats.Kills == 0 || stats.TruckMetres == 0 {
		t.Error("want a crowd of bodies awake, kills and driving")
	}
	// One run, so that a single allocation shows.
	allocations := testing.AllocsPerRun(1, func() {
		w.Rollback(start.Cosmos)
		for i := range frames {
			rules.Step(w, &frames[i])
			w.Hash()
		}
	})
	if allocations != 0 {
		t.Errorf("%g allocations in %d ticks", allocations, ticks)
	}
}
