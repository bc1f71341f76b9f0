package detect

import (
	"testing"

	"hypersomnia/game/internal/sim/rules"
)

// hour returns a chance a second, of which all are taken between two minutes, and otherwise one in ten.
func hour(from, to rules.Tick) (samples []sample) {
	for second := range rules.Tick(3600) {
		samples = append(samples, chance(second*rules.Second, 1, second%10 == 0 || second >= 60*from && second < 60*to))
	}
	return samples
}

func TestAnHonestHourDoesNotHideFiveMinutesOfCheating(t *testing.T) {
	var p Player
	if p.judge(bodyTrigger.test(), hour(20, 25), nil); len(p.Findings) == 0 {
		t.Fatal("nothing was found")
	}
	for _, f := range p.Findings {
		if f.At < 20*60*rules.Second || f.At >= 25*60*rules.Second {
			t.Errorf("a finding at tick %d", f.At)
		}
	}
}

func TestALuckySpellCountsForLessInALongRecording(t *testing.T) {
	samples := hour(0, 0)
	for i := range samples[:300] {
		samples[i] = chance(samples[i].at, 1, i%5 < 3)
	}
	var short, long Player
	short.judge(bodyTrigger.test(), samples[:300], nil)
	long.judge(bodyTrigger.test(), samples, nil)
	if len(short.Findings) == 0 || len(long.Findings) > 0 {
		t.Errorf("%d findings in its five minutes, and %d in the hour", len(short.Findings), len(long.Findings))
	}
}

func TestWhatEverybodyDoesIsNoFinding(t *testing.T) {
	var p Player
	if p.judge(bodyTrigger.test(), hour(0, 60), []float64{0.9, 0.95, 1}); p.Checks[Triggerbot].Verdict != NothingFound {
		t.Errorf("the verdict is %q", p.Checks[Triggerbot].Verdict)
	}
}
