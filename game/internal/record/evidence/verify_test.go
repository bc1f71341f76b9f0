package evidence_test

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	. "hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/link"
)

// played has player 1 report player 0, on links that lose and delay inputs.
var played = sync.OnceValue(func() *Take {
	return Play(lab.Config{Clients: 2, Bots: 2, Ticks: 20 * rules.Second, Path: lab.Symmetric(100*time.Millisecond, 40*time.Millisecond, 0.1)},
		func(tick rules.Tick, l *lab.Lab, _ []*recording.Writer) {
			switch tick {
			case 620:
				l.Client(0).Say("it was luck", false)
			case 700:
				l.Client(1).Accuse(0, "aimbot")
			}
		})
})

func judge(t *testing.T, data []byte) *evidence.Verdict {
	t.Helper()
	return Must(evidence.Verify(t.Context(), Scan(t, data), played().Config.ServerIdentity().Public().Fingerprint()))
}

func clip(t *testing.T, data []byte, from, to recording.Tick) []byte {
	var out bytes.Buffer
	Must(evidence.Clip(&out, Scan(t, data), from, to))
	return out.Bytes()
}

func TestEverybodySignsAnHonestMatch(t *testing.T) {
	v := judge(t, played().Lab)
	if v.Status != evidence.OK || !v.Authentic || v.SealedShare != 1 || len(v.Problems) > 0 || len(v.Players) != 2 {
		t.Fatal(v)
	}
	for _, p := range v.Players {
		if p.SignedShare < 0.93 || p.SubstitutedShare == 0 {
			t.Error(v)
		}
	}
}

func TestAVictimsOwnRecordingIsEvidence(t *testing.T) {
	own := played().Own[1]
	file, _ := Match(t, own)
	i := slices.IndexFunc(file.Notes, func(n recording.Note) bool { return n.Kind == recording.Report })
	report := file.Notes[i]
	if report.TargetKey != played().Config.ClientIdentity(0).Public() || report.Text != "aimbot" {
		t.Fatalf("the report is %+v", report)
	}
	if v := judge(t, own); v.Status != evidence.OK || v.Player(0, report.TargetKey).SignedShare < 0.9 || v.Recorder == v.Signer {
		t.Error(v)
	}
	part := clip(t, own, report.At-60, report.At)
	if v := judge(t, part); v.Status != evidence.OK || v.Player(0, report.TargetKey).SignedShare != 1 || v.FromTick > report.At-60 || v.ToTick < report.At {
		t.Error(v)
	}
}

func TestAClipIsSmallAndPlaysAsItsOriginal(t *testing.T) {
	whole, _ := Match(t, played().Lab)
	data := clip(t, clip(t, played().Lab, 100, 1100), 600, 640)
	part, _ := Match(t, data)
	if v := judge(t, data); v.Status != evidence.OK || len(data) > len(played().Lab)/2 || part.Last-part.First > recording.Tick(seal.SegmentTicks) {
		t.Fatalf("%d bytes:\n%v", len(data), v)
	}
	if Must(replay.NewPlayer(part).Seek(630)).Truth.Hash() != Must(replay.NewPlayer(whole).Seek(630)).Truth.Hash() {
		t.Error("tick 630 differs")
	}
	if s := replay.Summarise(part); len(s.Players) != 4 || s.ChatLines != 1 {
		t.Error(s)
	}
	if _, err := evidence.Clip(new(bytes.Buffer), whole, 5000, 6000); err == nil {
		t.Error("ticks beyond the end were clipped")
	}
}

func TestACrashLeavesAFileAuthenticUpToItsLastSignature(t *testing.T) {
	data := clip(t, played().Lab, 0, 500)
	sealed := false
	for _, size := range Chunks(data)[:len(Chunks(data))-1] {
		v := Must(evidence.Verify(t.Context(), Scan(t, data[:size+3]), [16]byte{}))
		if v.Status != evidence.Truncated || v.Err() != nil || sealed && !v.Authentic {
			t.Fatalf("cut at %d:\n%v", size, v)
		}
		sealed = v.Authentic
	}
	if !sealed {
		t.Error("it never became authentic")
	}
}

// Anybody can put checksums right, and cut off the index that would disagree.
func TestChangesWithGoodChecksumsAreCaught(t *testing.T) {
	const keyframeKind, turnsKind, notesKind, arrivalsKind, sealKind, endorsementsKind = 6, 7, 8, 9, 11, 12
	data := clip(t, played().Lab, 0, 1000)
	offsets := Chunks(data)
	data, offsets = data[:offsets[len(offsets)-3]], offsets[:len(offsets)-2]
	nth := func(kind byte, n int) int {
		return slices.IndexFunc(offsets[:len(offsets)-1], func(at int) bool {
			if data[at] == kind {
				n--
			}
			return n < 0
		})
	}
	changes := map[string][]byte{
		"a dropped segment": slices.Concat(data[:offsets[nth(keyframeKind, 2)]], data[offsets[nth(keyframeKind, 3)]:]),
	}
	for name, kind := range map[string]byte{"a keyframe": keyframeKind, "turns": turnsKind, "notes": notesKind, "arrivals": arrivalsKind, "a seal": sealKind, "endorsements": endorsementsKind} {
		i := nth(kind, 1)
		changed := slices.Clone(data)
		changed[offsets[i+1]-3] ^= 1
		changes["changed "+name] = changed
		if kind != endorsementsKind {
			changes["dropped "+name] = slices.Concat(data[:offsets[i]], data[offsets[i+1]:])
		}
	}
	if v := judge(t, Resum(slices.Clone(data))); v.Status != evidence.Truncated {
		t.Fatal(v)
	}
	for name, changed := range changes {
		if v := judge(t, Resum(changed)); v.Status != evidence.Altered || v.Authentic {
			t.Errorf("%s:\n%v", name, v)
		}
	}
}

func TestADesyncAndAnOutageLeaveUnsignedSpansAndNoAlarm(t *testing.T) {
	usual := lab.Symmetric(60*time.Millisecond, 0, 0)
	take := Play(lab.Config{Clients: 2, Ticks: 24 * rules.Second, FaultAt: 500, SyncState: true, Path: usual}, func(tick rules.Tick, l *lab.Lab, _ []*recording.Writer) {
		switch tick {
		case 800:
			l.SetPath(1, link.Both(link.Conditions{Outage: true}))
		case 1100:
			l.SetPath(1, usual)
		}
	})
	v := judge(t, take.Lab)
	covers := func(spans []evidence.Span, at recording.Tick) bool {
		return evidence.Overlaps(spans, at-1, at)
	}
	if v.Status != evidence.OK || !covers(v.Players[0].Unsigned, 500) || covers(v.Players[0].Unsigned, 900) || covers(v.Players[1].Unsigned, 900) || v.Players[1].SubstitutedShare < 0.2 {
		t.Error(v)
	}
	own, m := Match(t, take.Own[0])
	if v := Must(evidence.Verify(t.Context(), own, [16]byte{})); v.Status != evidence.OK || !covers(v.Unsealed, m.At(500)) || covers(v.Unsealed, m.At(900)) {
		t.Error(v)
	} else if players := Must(evidence.Detect(t.Context(), own, v)); len(players) != 2 {
		t.Errorf("the detectors saw %d players", len(players))
	}
}

func TestAServerCanDropAClientThatWontSign(t *testing.T) {
	for _, required := range []bool{false, true} {
		var refusal error
		take := Play(lab.Config{
			Clients: 2, Ticks: 40 * rules.Second,
			Server: func(c *server.Config) { c.RequireSignatures = required },
			Client: func(index int, c *client.Config) {
				c.Hooks.Drop = func(m wire.Message) bool {
					_, signs := m.(*wire.Endorsement)
					return signs && index == 0
				}
			},
		}, func(_ rules.Tick, l *lab.Lab, _ []*recording.Writer) {
			refusal = cmp.Or(l.Client(1).Err(), l.Client(0).Err())
		})
		refused, dropped := errors.AsType[*client.RefusedError](refusal)
		if dropped != required || dropped && (refused.Cause != wire.CauseKicked || !strings.Contains(refused.Text, "sign")) {
			t.Errorf("required %v: %v", required, refusal)
		}
		if v := judge(t, take.Lab); v.Status != evidence.OK || v.Players[0].SignedShare != 0 || v.Players[1].SignedShare < 0.95 {
			t.Error(v)
		}
	}
}

func TestAPlayerWhoRejoinsHasOneRecordingOfBothVisits(t *testing.T) {
	usual := lab.Symmetric(60*time.Millisecond, 0, 0)
	take := Play(lab.Config{Clients: 2, Ticks: 32 * rules.Second, Path: usual}, func(tick rules.Tick, l *lab.Lab, _ []*recording.Writer) {
		switch tick {
		case 500:
			l.SetPath(1, link.Both(link.Conditions{Outage: true}))
		case 1300:
			l.SetPath(1, usual)
		}
	})
	if own, _ := Match(t, take.Own[1]); len(own.Matches) != 2 {
		t.Fatalf("it holds %d visits", len(own.Matches))
	}
	for _, data := range [][]byte{take.Lab, take.Own[1], clip(t, take.Own[1], 0, 5000)} {
		if v, replayed := judge(t, data), Must(replay.Verify(t.Context(), Scan(t, data))); v.Status != evidence.OK || replayed.Err() != nil {
			t.Errorf("%v\n%v", v, replayed.Err())
		}
	}
}
