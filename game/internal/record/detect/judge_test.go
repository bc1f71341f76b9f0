package detect

import (
	"math"
	"testing"

	"hypersomnia/game/internal/sim/rules"
)

// hour returns an encounter every six seconds. Every nth is a sign between two minutes, and no other.
func hour(from, to, nth rules.Tick) (samples []sample) {
	for i := range rules.Tick(600) {
		at := i * 6 * rules.Second
		samples = append(samples, sample{from: at, at: at, to: at, sign: i%nth == 0 && i >= 10*from && i < 10*to})
	}
	return samples
}

func TestAnHonestHourDoesNotHideFiveMinutesOfCheating(t *testing.T) {
	var p Player
	if p.judge(&tests[servos], hour(20, 25, 5), nil); len(p.Findings) == 0 {
		t.Fatal("nothing was found")
	}
	for _, f := range p.Findings {
		if f.At < 20*60*rules.Second || f.At >= 25*60*rules.Second {
			t.Errorf("a finding at tick %d", f.At)
		}
	}
}

func TestALuckySpellCountsForLessInALongRecording(t *testing.T) {
	samples := hour(0, 5, 9)
	var short, long Player
	short.judge(&tests[servos], samples[:50], nil)
	long.judge(&tests[servos], samples, nil)
	if len(short.Findings) == 0 || len(long.Findings) > 0 {
		t.Errorf("%d findings in its five minutes, and %d in the hour", len(short.Findings), len(long.Findings))
	}
}

func TestOneLongMomentIsOneEncounter(t *testing.T) {
	var s subject
	for at := rules.Tick(0); at < 4*rules.Second; at += 10 {
		s.tally(throughWalls, sample{from: at, other: 1})
		s.tally(throughWalls, sample{from: at, other: 1, sign: true})
	}
	s.tally(throughWalls, sample{from: 10 * rules.Second, other: 1, sign: true})
	if got := s.samples[throughWalls]; len(got) != 2 || signs(got) != 2 {
		t.Errorf("%+v", got)
	}
}

func TestTwoSignsAreNeverAFinding(t *testing.T) {
	for id := range tests {
		if f, suspicion := tests[id].figure(2, 2, 1); f.Flagged() || suspicion >= 1 || f.Needed() != fewestSigns {
			t.Errorf("%+v has the suspicion %v", f, suspicion)
		}
	}
}

// The chances are held against the same distribution, built up one encounter at a time as Pólya's urn.
func TestChancesAreThoseOfAnUrn(t *testing.T) {
	h, urn := honesty{0.05, 20}, []float64{1}
	for n := range 40 {
		next := make([]float64, n+2)
		for k, chance := range urn {
			sign := (h.mean*h.likeness + float64(k)) / (h.likeness + float64(n))
			next[k], next[k+1] = next[k]+chance*(1-sign), chance*sign
		}
		urn = next
	}
	want := 0.0
	for k := 40; k >= 0; k-- {
		want += urn[k]
		if got, enough := h.tail(k, 40, 1e-3); math.Abs(got/want-1) > 1e-9 || (k >= enough) != (want <= 1e-3) {
			t.Errorf("%d signs have the chance %g, not %g; %d are enough", k, got, want, enough)
		}
	}
}

func TestWeakSignsAddUpButOneMatchNeverConvicts(t *testing.T) {
	matches := func(signs ...int) (all [][]Tally) {
		for _, n := range signs {
			all = append(all, []Tally{{"walls", n, 20}, {"unknown", 20, 20}, {"lock", 30, 20}, {"dodge", -1, math.MaxInt}})
		}
		return all
	}
	if f, _ := tests[throughWalls].figure(2, 20, 1); f.Flagged() {
		t.Fatal("the weak match is a finding by itself")
	}
	if weak := Pool(matches(2, 2, 2, 2, 2)); !weak.Flagged || weak.Suspicion < 1 || len(weak.Figures) != 1 {
		t.Errorf("five weak matches: %+v", weak)
	}
	for _, lucky := range [][][]Tally{matches(20), matches(0, 20, 0, 1, 0), nil} {
		if p := Pool(lucky); p.Flagged || p.Suspicion >= 1 {
			t.Errorf("one lucky match: %+v", p)
		}
	}
}

func TestRarityIsRoundedInThePlayersFavour(t *testing.T) {
	for chance, want := range map[float64]string{0.9: "most", 0.026: "about 1 in 30", 1 / 2999.0: "about 1 in 2,000", 1e-9: "under 1 in a million"} {
		if got := (Figure{Chance: chance}).Rarity(); got != want {
			t.Errorf("%v is %q", chance, got)
		}
	}
}
