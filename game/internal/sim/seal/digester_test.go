package seal

import (
	"testing"

	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
)

func TestADigesterGivesTheSameDigestsWhileTheWorldMovesOn(t *testing.T) {
	for _, follows := range []bool{false, true} {
		field, digester, terms := fixtures.HundredAmongMany(), Digester{Follows: follows}, Digest{7}
		var got, want []*Segment
		for turns := range 4 {
			want, got = append(want, OpenSegment(terms, field.World)), append(got, digester.Open(terms, field.World))
			for range turns {
				field.Tick()
				got[turns].Add(&match.Turn{}, uint32(field.World.Hash()))
				want[turns].Add(&match.Turn{}, uint32(field.World.Hash()))
			}
		}
		for i := range want {
			if got[i].Digest(terms) != want[i].Digest(terms) || digester.clone == nil {
				t.Errorf("following %t: segment %d differs, or was digested on the spot", follows, i)
			}
		}
	}
}
