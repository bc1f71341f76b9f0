package released

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
	"hypersomnia/netproto/secure"
)

// each runs a test on every released file that matches a pattern, and gives it the ruleset of the file's folder.
func each(t *testing.T, pattern string, test func(t *testing.T, path string, ruleset rules.Ruleset)) {
	for ruleset := rules.Ruleset(1); ruleset <= rules.Released; ruleset++ {
		paths := Must(filepath.Glob(fmt.Sprintf("testdata/ruleset-%d/%s", ruleset, pattern)))
		if len(paths) == 0 {
			t.Errorf("ruleset %d is released, and has no %s", ruleset, pattern)
		}
		for _, path := range paths {
			t.Run(fmt.Sprintf("%d/%s", ruleset, filepath.Base(path)), func(t *testing.T) { test(t, path, ruleset) })
		}
	}
}

func open(t *testing.T, path string) *recording.File {
	file, _ := Match(t, Must(os.ReadFile(path)))
	return file
}

func TestRecordingsAreVerifiedAndReviewedAsTheirReleaseDid(t *testing.T) {
	each(t, "*.hsrec", func(t *testing.T, path string, ruleset rules.Ruleset) {
		file := open(t, path)
		report := struct {
			Info   *replay.Summary      `json:"info"`
			Verify *replay.Verification `json:"verify"`
			Review *casefile.Summary    `json:"review"`
		}{replay.Summarise(file), Must(replay.Verify(t.Context(), file)), Must(casefile.Examine(t.Context(), file, secure.Fingerprint{})).Summary()}
		report.Info.Started = report.Info.Started.UTC()
		for _, departure := range Departures(Must(os.ReadFile(path+".json")), report) {
			t.Error(departure)
		}
		if !slices.Equal(report.Info.Rulesets, []rules.Ruleset{ruleset}) {
			t.Errorf("it lists the rulesets %v", report.Info.Rulesets)
		}
	})
}

func TestAChangedReportIsNoticed(t *testing.T) {
	released := []byte(`{"ticks": 3, "tracks": [{"ok": true}], "at": null, "sentence": "old"}`)
	type object = map[string]any
	for want, report := range map[int]object{
		0: {"ticks": 3, "tracks": []object{{"ok": true, "new": 1}}, "sentence": "new"},
		1: {"ticks": 3, "tracks": []object{}},
		2: {"tracks": []object{{"ok": false}}},
		3: {"ticks": 4, "tracks": 1, "at": 0},
	} {
		if got := Departures(released, report); len(got) != want {
			t.Errorf("want %d departures, got %q", want, got)
		}
	}
}

func TestAReviewMayChangeItsFiguresButNotWhomItAccuses(t *testing.T) {
	released := []byte(`[{"player": 1, "suspicion": 5, "findings": [{"kind": "aimbot", "limit": 1}]}, {"player": 0, "suspicion": 0.4, "findings": []}]`)
	for report, same := range map[string]bool{
		`[{"player": 0, "suspicion": 0, "findings": []}, {"player": 1, "suspicion": 2, "findings": [{"kind": "aimbot"}, {"kind": "aimbot"}]}]`: true,
		`[{"player": 0, "suspicion": 0, "findings": []}, {"player": 1, "suspicion": 2, "findings": [{"kind": "wallhack"}]}]`:                   false,
		`[{"player": 1, "suspicion": 0, "findings": []}, {"player": 0, "suspicion": 2, "findings": [{"kind": "aimbot"}]}]`:                     false,
	} {
		if got := Departures(released, json.RawMessage(report)); (len(got) == 0) != same {
			t.Errorf("%s: %q", report, got)
		}
	}
}

func TestRecordingsPlayAndSeek(t *testing.T) {
	each(t, "*.hsrec", func(t *testing.T, path string, _ rules.Ruleset) {
		file, random := open(t, path), rand.New(rand.NewPCG(1, 2))
		player := replay.NewPlayer(file)
		for range 8 {
			from := file.First + recording.Tick(random.Uint32N(uint32(file.Last-file.First)))
			for at := from; at < from+10; at++ {
				frame := Must(player.Seek(at))
				if frame.HasView && len(frame.View.Menu) > 0 {
					Must(display.Decode(frame.View.Menu))
				}
				if frame.Drifted || frame.Turn != nil && frame.Turn.Hash != uint32(frame.Truth.Hash()) {
					t.Fatalf("tick %d is not the recorded one", at)
				}
				if shown := Must(player.Client(0)); shown != nil && !shown.Exact {
					t.Fatalf("tick %d is not what the client showed", at)
				}
			}
		}
	})
}

func TestAClipOfAReleasedRecordingIsAuthentic(t *testing.T) {
	each(t, "server.hsrec", func(t *testing.T, path string, _ rules.Ruleset) {
		var clip bytes.Buffer
		Must(evidence.Clip(&clip, open(t, path), 600, 900))
		if v := Must(evidence.Verify(t.Context(), Scan(t, clip.Bytes()), secure.Fingerprint{})); v.Status != evidence.OK || !v.Authentic {
			t.Error(v)
		}
	})
}

// resume plays on with two clients over a bad link. What that records and saves must keep the ruleset and the tuning.
func resume(t *testing.T, m *match.Match, world *rules.World, ruleset rules.Ruleset) {
	var again *saved.Game
	from, tuning := world.Tick(), m.EncodedTuning()
	take := Play(lab.Config{
		Match: m, World: world, Clients: 2, Bots: world.Bots(), Ticks: 240, Path: lab.Symmetric(80*time.Millisecond, 10*time.Millisecond, 0.03),
	}, func(tick rules.Tick, l *lab.Lab, _ []*recording.Writer) {
		if tick == 200 {
			again = Must(saved.Decode(bytes.NewReader(Must(saved.Encode(l.Save())))))
		}
	})
	if err := take.Report.Err(); err != nil || again.World.Tick() < from+190 || again.Match.Setup.Tuning.Ruleset != ruleset {
		t.Errorf("from tick %d it reached tick %d of ruleset %d: %v", from, again.World.Tick(), again.Match.Setup.Tuning.Ruleset, err)
	}
	for _, c := range take.Report.Clients {
		if c.Desyncs != 0 || c.Inputs < 100 {
			t.Errorf("%s had %d desyncs in %d inputs", c.Name, c.Desyncs, c.Inputs)
		}
	}
	for _, data := range [][]byte{take.Lab, take.Own[1]} {
		file, recorded := Match(t, data)
		verdict := Must(evidence.Verify(t.Context(), file, secure.Fingerprint{}))
		if err := Must(replay.Verify(t.Context(), file)).Err(); err != nil || verdict.Status != evidence.OK || !bytes.Equal(recorded.Tuning, tuning) {
			t.Errorf("its recording has the rulesets %v: %v\n%v", replay.Summarise(file).Rulesets, err, verdict)
		}
	}
}

func TestSavedGamesGoOnUnderTheirOwnRuleset(t *testing.T) {
	each(t, "*.hssave", func(t *testing.T, path string, ruleset rules.Ruleset) {
		game := Must(saved.Load(path))
		resume(t, game.Match, game.World, ruleset)
	})
}

func TestRecordingsGoOnUnderTheirOwnRuleset(t *testing.T) {
	each(t, "clip.hsrec", func(t *testing.T, path string, ruleset rules.Ruleset) {
		file := open(t, path)
		m, world, err := replay.StateAt(file, file.First+100)
		if err != nil {
			t.Fatal(err)
		}
		m.ID = [16]byte{}
		resume(t, m, world, ruleset)
	})
}
