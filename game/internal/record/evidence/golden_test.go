package evidence_test

import (
	"os"
	"testing"

	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/netproto/secure"
)

// reading is all that the game makes of a file, apart from sentences.
type reading struct {
	Summary      *replay.Summary
	Verification *replay.Verification
	Verdict      *evidence.Verdict
}

func read(t *testing.T, data []byte) reading {
	file, _ := Match(t, data)
	r := reading{replay.Summarise(file), Must(replay.Verify(t.Context(), file)), Must(evidence.Verify(t.Context(), file, secure.Fingerprint{}))}
	if r.Verification.Err() != nil || r.Verdict.Status != evidence.OK {
		t.Errorf("%v\n%v\n%v", r.Verification, r.Verification.Err(), r.Verdict)
	}
	r.Summary.Started = r.Summary.Started.UTC()
	return r
}

// The two files have two matches, a desync, chat, a report and menus, and so every kind of chunk.
// The test fails if the container, the signatures, the guesses or what Step computes have changed.
func TestGoldenRecordingsStillVerify(t *testing.T) {
	kinds := map[byte]bool{}
	for _, name := range []string{"lab", "session"} {
		data := Must(os.ReadFile("testdata/" + name + "-v1.hsrec"))
		for _, departure := range Departures(Must(os.ReadFile("testdata/"+name+"-v1.json")), read(t, data)) {
			t.Errorf("the %s recording: %s", name, departure)
		}
		offsets := Chunks(data)
		for _, at := range offsets[:len(offsets)-1] {
			kinds[data[at]] = true
		}
	}
	views := Scan(t, Must(os.ReadFile("testdata/session-v1.hsrec"))).Views()
	for at, want := range map[recording.Tick][3]bool{10: {}, 350: {true, true, false}, 450: {true, false, true}} {
		view, _, err := views.At(at)
		if menu := Must(display.Decode(view.Menu)); err != nil || [3]bool{view.CursorHidden, view.Scoreboard, view.LargeMap} != want || view.Y != 300 || menu.Ops[0].Text != "Golden" {
			t.Errorf("tick %d shows %+v: %v", at, view, err)
		}
	}
	if len(kinds) != 18 {
		t.Errorf("the golden recordings have %d of the 18 kinds of chunk", len(kinds))
	}
}
