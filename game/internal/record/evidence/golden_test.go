package evidence_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

var repin = flag.Bool("repin", false, "write the golden recordings again, which is right only before their version is released")

// golden plays two matches, with a desync, chat, a report and menus, so that every kind of chunk is written.
func golden() map[string][]byte {
	menu := (&display.List{W: 1280, H: 720, Ops: []display.Op{{Kind: display.Text, Text: "Golden", Size: 24, Colour: display.RGB(255, 200, 0)}}}).Append(nil)
	take := Play(lab.Config{Clients: 2, Bots: 6, Ticks: 1080, FaultAt: 200, Path: lab.Symmetric(80*time.Millisecond, 10*time.Millisecond, 0.03)},
		func(tick rules.Tick, l *lab.Lab, own []*recording.Writer) {
			screen := "joining"
			if tick > 40 {
				screen = "match"
			}
			own[1].Show(l.Now(), recording.View{Screen: screen, Menu: menu, X: float32(tick), Y: 300, CursorHidden: tick > 40, Scoreboard: tick/100 == 3, LargeMap: tick/100 == 4})
			switch tick {
			case 500:
				l.Client(0).Say("good game", false)
			case 600:
				l.Client(1).Accuse(0, "too good")
			case 840:
				l.Server().ChangeMatch(Must(match.Load("arena", rules.Deathmatch, 2)))
			}
		})
	return map[string][]byte{"lab": take.Lab, "session": take.Own[1]}
}

// reading is all that the game makes of a file, apart from sentences.
type reading struct {
	Summary      *replay.Summary
	Verification *replay.Verification
	Verdict      *evidence.Verdict
}

func read(t *testing.T, data []byte) []byte {
	file, _ := Match(t, data)
	r := reading{replay.Summarise(file), Must(replay.Verify(t.Context(), file)), Must(evidence.Verify(t.Context(), file, secure.Fingerprint{}))}
	if r.Verification.Err() != nil || r.Verdict.Status != evidence.OK {
		t.Errorf("%v\n%v\n%v", r.Verification, r.Verification.Err(), r.Verdict)
	}
	r.Summary.Started, r.Verdict.Cautions = r.Summary.Started.UTC(), nil
	return append(Must(json.MarshalIndent(r, "", "\t")), '\n')
}

// TestGoldenRecordingsStillVerify fails if the container, the signatures, the guesses or what Step computes have changed.
func TestGoldenRecordingsStillVerify(t *testing.T) {
	if *repin {
		for name, data := range golden() {
			Must(0, os.WriteFile("testdata/"+name+"-v1.hsrec", data, 0o644))
			Must(0, os.WriteFile("testdata/"+name+"-v1.json", read(t, data), 0o644))
		}
	}
	kinds := map[byte]bool{}
	for _, name := range []string{"lab", "session"} {
		data := Must(os.ReadFile("testdata/" + name + "-v1.hsrec"))
		if got := read(t, data); !bytes.Equal(got, Must(os.ReadFile("testdata/"+name+"-v1.json"))) {
			t.Errorf("the %s recording now reads as:\n%s", name, got)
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

// FuzzRecording overwrites part of a recording and puts its checksums right, to reach the decoders behind them.
func FuzzRecording(f *testing.F) {
	take := Play(lab.Config{Clients: 1, Bots: 1, Ticks: 100, FaultAt: 30}, func(tick rules.Tick, l *lab.Lab, own []*recording.Writer) {
		own[0].Show(l.Now(), recording.View{Screen: "match", X: float32(tick)})
	})
	files := [][]byte{take.Lab, take.Own[0]}
	for i := range 2 * len(Chunks(take.Own[0])) {
		f.Add(i%2 == 0, uint8(i/2), uint16(i%2*22+i%9), []byte{byte(i)})
	}
	f.Fuzz(func(t *testing.T, own bool, chunk uint8, offset uint16, patch []byte) {
		data := slices.Clone(files[0])
		if own {
			data = slices.Clone(files[1])
		}
		offsets := Chunks(data)
		copy(data[min(offsets[int(chunk)%len(offsets)]+int(offset), len(data)):], patch)
		Resum(data)
		indexed := Must(recording.Read(bytes.NewReader(data), int64(len(data)), nil))
		for _, file := range []*recording.File{indexed, Scan(t, data)} {
			_ = replay.Summarise(file).String()
			Must(replay.Verify(t.Context(), file))
			if verdict, err := evidence.Verify(t.Context(), file, secure.Fingerprint{}); err == nil && verdict.Authentic && verdict.Signer != take.Config.ServerIdentity().Public().Fingerprint().String() {
				t.Fatalf("it passes for the work of %s", verdict.Signer)
			}
			player := replay.NewPlayer(file)
			for _, at := range []recording.Tick{file.Last, 35, 36, 0} {
				if _, err := player.Seek(at); err == nil {
					_, _ = player.Client(0)
				}
			}
			_, _ = replay.Compare(file, 0, 50)
			_, _ = evidence.Clip(new(bytes.Buffer), file, 20, 60)
		}
	})
}
