package determinism

import (
	"path/filepath"
	"strings"
	"testing"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func skirmish(t *testing.T) *match.Match {
	t.Helper()
	setup := fixtures.Skirmish(rules.Deathmatch, rules.DefaultTuning())
	mapFile, err := arena.Encode(setup.Map)
	if err != nil {
		t.Fatal(err)
	}
	return &match.Match{Setup: setup, MapFile: mapFile}
}

func replayed(t *testing.T, path string, run Run) Report {
	t.Helper()
	file, err := recording.Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := run.Replay(t.Context(), file); err != nil {
		t.Fatal(err)
	}
	return run.Report()
}

func TestAReproductionFromMidMatchDivergesTheSameWay(t *testing.T) {
	match, path := skirmish(t), filepath.Join(t.TempDir(), "bug.hsrec")
	start := rules.NewWorld(match.Setup)
	fixtures.Record(start, 200)
	run := Run{Cosmoi: 2, FaultAt: 230, reached: start.Tick()}
	if err := run.begin(match, start); err != nil {
		t.Fatal(err)
	}
	for _, frame := range fixtures.Record(start, 30) {
		run.step(run.reached+1, &frame)
	}
	report := run.Report()
	if err := run.Save(&report, path, "test"); err != nil || report.Flags != "--cosmoi 2 --fault desync@30" {
		t.Fatalf("%v: %+v", err, report)
	}
	again := replayed(t, path, Run{Cosmoi: 2, FaultAt: 30})
	if again.Err() == nil || again.Field != report.Field || again.FinalHash != report.FinalHash {
		t.Errorf("%+v, and then %+v", report, again)
	}
}

func TestAReplayCoversEveryMatchAndItsRecordedHashes(t *testing.T) {
	m, path := skirmish(t), filepath.Join(t.TempDir(), "two.hsrec")
	out, err := recording.Create(path, recording.Options{Identity: secure.NewIdentity(), Patient: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, driftAt := range []rules.Tick{0, 25} {
		w := rules.NewWorld(m.Setup)
		track := out.BeginMatch(m, w)
		for w.Tick() < 40 {
			turn := match.Turn{Tick: w.Tick() + 1}
			if fixtures.Script(w, &turn.Frame); turn.Tick == driftAt {
				w.FlipBit()
			}
			track.Turn(&turn, w, rules.Step(w, &turn.Frame))
		}
	}
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	report := replayed(t, path, Run{Cosmoi: 2})
	if report.Err() == nil || report.Ticks < 65 || report.Ticks > 66 || !strings.Contains(report.Problem, "another build of Chipmunk") {
		t.Errorf("%+v", report)
	}
}
