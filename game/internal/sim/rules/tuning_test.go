package rules

import (
	"bytes"
	"strings"
	"testing"
)

func TestTuningRoundTripsAndNamesWhatIsWrong(t *testing.T) {
	tuning := DefaultTuning()
	good := tuning.Encode()
	var back Tuning
	if err := back.UnmarshalBinary(good); err != nil || back != tuning {
		t.Fatalf("%v: %+v", err, back)
	}
	tuning.Guns[Shotgun].Pellets = 17
	excessive := tuning.Encode()
	tuning.Person.SpawnGun = Blast
	for want, data := range map[string][]byte{
		"tuning.Guns[3].Pellets is 17": excessive, "bytes": good[:40], "ruleset 200": append([]byte{200}, good[1:]...),
		"names no ruleset": nil, "SpawnGun is 5": tuning.Encode(),
	} {
		if err := back.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

// FuzzTuning demands that any tuning that is accepted can be played, and leads only to valid states.
func FuzzTuning(f *testing.F) {
	for _, tuning := range []Tuning{DefaultTuning(), {Ruleset: 1}, {Ruleset: Latest}} {
		f.Add(tuning.Encode())
	}
	m, frames := brawl(f, Raid).Setup.Map, mash(3, 300)
	f.Fuzz(func(t *testing.T, data []byte) {
		var tuning Tuning
		if tuning.UnmarshalBinary(data) != nil {
			return
		}
		if !bytes.Equal(tuning.Encode(), data) {
			t.Fatal("it encodes to other bytes, so its signatures would not hold")
		}
		setup, err := NewSetup(m, Raid, 1, tuning)
		if err != nil {
			t.Fatal(err)
		}
		w := NewWorld(setup)
		for i := range frames {
			Step(w, &frames[i])
		}
		if err := w.validate(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestEveryStickPositionRoundTrips(t *testing.T) {
	for m := range Move(MoveCount) {
		if back := MoveOf(m.Axes()); back != m {
			t.Errorf("%d comes back as %d", m, back)
		}
	}
}

func TestNamesAreCutBetweenCharacters(t *testing.T) {
	if got := NameOf("a" + strings.Repeat("語", 20)).String(); got != "a"+strings.Repeat("語", 15) {
		t.Errorf("got %q", got)
	}
}

// damage overwrites one byte of one component.
