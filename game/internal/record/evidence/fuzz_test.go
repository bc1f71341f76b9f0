package evidence_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// vouchedFor names something that an authentic verdict counts as sealed, and that is not in the original's one match.
func vouchedFor(original, file *recording.File, verdict *evidence.Verdict) error {
	if !verdict.Authentic {
		return nil
	}
	truth := original.Matches[0]
	for _, m := range file.Matches {
		for _, s := range m.Segments {
			if s.First == s.Last || evidence.Overlaps(verdict.Unsealed, m.At(s.First), m.At(s.Last)) {
				continue
			}
			was := truth.SegmentAt(s.First)
			if was == nil || !reflect.DeepEqual(m.Terms, truth.Terms) || verdict.Signer != truth.Server.Fingerprint().String() {
				return fmt.Errorf("another match, signed by %s, passes as authentic", verdict.Signer)
			}
			if turns, _ := s.Turns(nil); !reflect.DeepEqual(turns, Must(was.Turns(nil))) {
				return fmt.Errorf("altered turns after tick %d pass as authentic", s.First)
			}
			if !bytes.Equal(opening(s), opening(was)) {
				return fmt.Errorf("an altered state at tick %d passes as authentic", s.First)
			}
		}
	}
	return nil
}

// opening returns the bytes of a segment's first state, or nil if it can't be read.
func opening(s *recording.Segment) []byte {
	loaded, err := s.Match.Load()
	if err != nil {
		return nil
	}
	var state bytes.Buffer
	if world := rules.NewWorld(loaded.Setup); s.Keyframe(world, world) == nil {
		Must(0, world.WriteCanonical(&state))
	}
	return state.Bytes()
}

// Whoever has the server's key can make altered play authentic, by dropping the players' signatures. The fuzzer has no key.
func TestTheFuzzersCheckNoticesAlteredPlay(t *testing.T) {
	part := clip(t, played().Lab, 550, 650)
	for want, f := range map[string]forger{
		"<nil>":         {},
		"altered turns": {turn: at600(func(turn *match.Turn) { turn.Lag[0]++ }), endorse: strip},
		"another match": {match: func(m *match.Match) { m.ID[0]++ }, endorse: strip},
	} {
		forged := f.forge(t, part)
		if err := vouchedFor(Scan(t, part), Scan(t, forged), judge(t, forged)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// FuzzRecording overwrites part of a recording and puts its checksums right, to reach the
// decoders behind them. Whatever still passes as authentic must be the play that was signed.
func FuzzRecording(f *testing.F) {
	const header, turnsChunk = 22, 7
	take := Play(lab.Config{Clients: 1, Bots: 1, Ticks: 100, FaultAt: 30}, func(tick rules.Tick, l *lab.Lab, own []*recording.Writer) {
		own[0].Show(l.Now(), recording.View{Screen: "match", X: float32(tick)})
	})
	files := map[bool][]byte{false: take.Lab, true: take.Own[0]}
	for i := range 2 * len(Chunks(take.Own[0])) {
		f.Add(i%2 == 0, uint8(i/2), uint16(i%2*header+i%9), []byte{byte(i)})
	}
	// Single bits of turns often decode, to other inputs.
	offsets := Chunks(take.Lab)
	for chunk, at := range offsets[:len(offsets)-1] {
		for offset := header; take.Lab[at] == turnsChunk && at+offset < offsets[chunk+1]; offset += 13 {
			f.Add(false, uint8(chunk), uint16(offset), []byte{take.Lab[at+offset] ^ 1<<(offset%8)})
		}
	}
	f.Fuzz(func(t *testing.T, own bool, chunk uint8, offset uint16, patch []byte) {
		data := slices.Clone(files[own])
		offsets := Chunks(data)
		copy(data[min(offsets[int(chunk)%len(offsets)]+int(offset), len(data)):], patch)
		Resum(data)
		indexed := Must(recording.Read(bytes.NewReader(data), int64(len(data)), nil))
		for _, file := range []*recording.File{indexed, Scan(t, data)} {
			_ = replay.Summarise(file).String()
			Must(replay.Verify(t.Context(), file))
			if verdict, err := evidence.Verify(t.Context(), file, secure.Fingerprint{}); err == nil {
				if err := vouchedFor(Scan(t, files[own]), file, verdict); err != nil {
					t.Fatal(err)
				}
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
