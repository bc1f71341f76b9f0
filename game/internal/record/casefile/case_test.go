package casefile

import (
	"testing"

	"hypersomnia/game/internal/record/evidence"
)

func TestOnlyWhatIsSignedIsCalledAuthentic(t *testing.T) {
	for _, c := range []struct {
		verdict  evidence.Verdict
		headline string
		tone     Tone
	}{
		{evidence.Verdict{Status: evidence.OK, Authentic: true, SealedShare: 1}, "Authentic", Good},
		{evidence.Verdict{Status: evidence.OK, Authentic: true, SealedShare: 0.05}, "Authentic where it is signed, which is 5% of it", Warn},
		{evidence.Verdict{Status: evidence.OK, Authentic: true, SealedShare: 0.8996}, "Authentic where it is signed, which is 89.9% of it", Warn},
		{evidence.Verdict{Status: evidence.Truncated}, "Cut short before anything was signed", Warn},
		{evidence.Verdict{Status: evidence.Untrusted, Authentic: true, SealedShare: 1}, "Not signed by a trusted server", Bad},
	} {
		if got := (&Case{Verdict: &c.verdict}); got.Headline() != c.headline || got.Tone() != c.tone {
			t.Errorf("%+v reads %q, %s", c.verdict, got.Headline(), got.Tone())
		}
	}
}
