package arena

import (
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
)

func TestOverlappingCratesAreWarnedOfAndStillPlayable(t *testing.T) {
	m, _, err := Load("testdata/overlapping-crates.hsmap")
	if err != nil {
		t.Fatal(err)
	}
	if problems := Check(m); !Playable(problems) || !slices.ContainsFunc(problems, func(p Problem) bool { return p.Fault == Piled }) {
		t.Errorf("the problems are %+v", problems)
	}
}

func TestPropsSideBySideAreNoPile(t *testing.T) {
	m := flatMap(20, 20)
	for i := range 100 {
		m.Objects = append(m.Objects, NewObject(Crate, at(float64(4+i%10), float64(4+i/10))))
	}
	if piles := m.Piles(); piles != nil {
		t.Errorf("%+v", piles)
	}
}

func TestLongWallsCannotCrowdASquareFromAfar(t *testing.T) {
	m := flatMap(256, 64)
	for i := range MaxOverhang + 1 {
		if excess, found := m.FirstExcess(); found {
			t.Fatalf("with %d walls: %s", i, excess.Text)
		}
		m.Objects = append(m.Objects, Object{Kind: Wall, Pos: at(float64(60+i%128), 20), Size: fixed.Vec{X: 200 * fixed.Metre, Y: fixed.Metre}})
	}
	if excess, found := m.FirstExcess(); !found || excess.Object != MaxOverhang || !strings.Contains(excess.Text, "reach into") {
		t.Errorf("the excess is %+v", excess)
	}
}
