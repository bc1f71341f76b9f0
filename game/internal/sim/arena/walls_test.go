package arena

import (
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/internal/property"
	"hypersomnia/physics"

	"pgregory.net/rapid"
)

func sceneOf(t rapid.TB, m *Map) *physics.Scene {
	t.Helper()
	scene, err := physics.NewScene(m.Size(), nil, m.Walls())
	if err != nil {
		t.Fatalf("physics refuses a valid map: %v", err)
	}
	return scene
}

func TestOutlinesAgreeWithPhysics(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		kind := Kind(rapid.IntRange(0, int(Barrier)).Draw(t, "kind"))
		length := rapid.Float64Range(0, 300)
		o := Object{
			Kind: kind, Pos: at(200, 200), Angle: fixed.Angle(rapid.Uint16().Draw(t, "angle")),
			Size: kind.Fit(at(length.Draw(t, "length"), length.Draw(t, "width"))),
		}
		scene, outline := sceneOf(t, flatMap(400, 400, o)), o.Outline()
		lo, hi := o.Bounds()
		r := fixed.Rand(o.Angle)
		for range 200 {
			const slack = fixed.Metre / 50
			p := fixed.Vec{X: fixed.Metres(r.Between(int32(lo.X)-999, int32(hi.X)+999)), Y: fixed.Metres(r.Between(int32(lo.Y)-999, int32(hi.Y)+999))}
			if free := scene.Free(p, PersonRadius); free && outline.Touches(p, PersonRadius-slack) || !free && !outline.Touches(p, 2*PersonRadius) {
				t.Fatalf("at %v physics says free: %v", p, free)
			}
		}
	})
}

func TestBarriersDoNotBlockSight(t *testing.T) {
	for kind, want := range map[Kind]bool{Barrier: true, Wall: false} {
		if got := sceneOf(t, flatMap(20, 20, NewObject(kind, at(10, 10)))).Clear(at(10, 5), at(10, 15), LayerTall); got != want {
			t.Errorf("sight past a %v: %v", kind, got)
		}
	}
}

func TestBuiltinSpawnsAreHiddenFromTheOtherTeams(t *testing.T) {
	for _, name := range BuiltinNames() {
		m, _, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		scene := sceneOf(t, m)
		for _, a := range m.Objects {
			for _, b := range m.Objects {
				if a.Kind == Spawn && b.Kind == Spawn && a.Team < b.Team && scene.Clear(a.Pos, b.Pos, LayerTall) {
					t.Fatalf("%s: %v sees %v", name, a.Pos, b.Pos)
				}
			}
		}
	}
}
