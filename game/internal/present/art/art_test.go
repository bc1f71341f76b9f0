package art

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"testing"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

var update = flag.Bool("update", false, "rewrite icon.png")

func TestEverySpriteIsPaintedAndHasItsOwnPlace(t *testing.T) {
	a, err := NewAtlas()
	if err != nil {
		t.Fatal(err)
	}
	var taken []image.Rectangle
	for id, s := range a.Sprites {
		if s.Body.Rect.Empty() && s.Neon.Rect.Empty() {
			t.Errorf("sprite %d is blank", id)
		}
		for _, r := range []image.Rectangle{s.Body.Rect, s.Neon.Rect} {
			if r.Min.X%grid != 0 || r.Min.Y%grid != 0 || !r.In(a.Sheets[0].Rect) {
				t.Errorf("sprite %d at %v is off the grid or the sheet", id, r)
			}
			for _, other := range taken {
				if !r.Empty() && r.Inset(-grid).Overlaps(other) {
					t.Errorf("sprite %d at %v bleeds into %v", id, r, other)
				}
			}
			taken = append(taken, r)
		}
	}
}

func TestEveryGunHasALookOfItsOwn(t *testing.T) {
	seen, count := map[ID]bool{}, ID(len(recipes()))
	for w := range rules.WeaponCount {
		if g := guns[w]; w.IsGun() != (g.above != nil) || w.IsGun() && (seen[g.Held] || g.Held < firstGun || g.Icon >= count) {
			t.Errorf("the %s needs a row in guns if, and only if, it is a gun", w)
		}
		seen[guns[w].Held] = true
	}
}

func TestFactionsDifferInOutline(t *testing.T) {
	var trooper, rebel canvas
	trooper.reset(2, 2, 32)
	rebel.reset(2, 2, 32)
	trooperTorso(&trooper)
	rebelTorso(&rebel)
	either, both := 0, 0
	for i := range trooper.body {
		a, b := trooper.body[i].a > 0.5, rebel.body[i].a > 0.5
		if a || b {
			either++
		}
		if a && b {
			both++
		}
	}
	if both*5 > either*4 {
		t.Errorf("the silhouettes share %d of %d pixels", both, either)
	}
}

func TestColourBlindTeamsDifferInBrightness(t *testing.T) {
	grey := func(team arena.Team) int {
		return int(color.GrayModel.Convert(Palette{ColourBlind: true}.Team(team)).(color.Gray).Y)
	}
	if gap := grey(arena.Resistance) - grey(arena.Metropolis); gap < 64 {
		t.Errorf("the teams are %d grey levels apart", gap)
	}
}

// The minimap and the far view use GroundColour, so the textures must average to it.
func TestGroundTexturesAverageToTheirColour(t *testing.T) {
	sheet := Grounds()
	const side = GroundSide >> (GroundLevels - 1)
	for g := range terrain.GroundCount {
		got, want := sheet.RGBAAt(int(g)*side+1, 2*(GroundSide-side)+1), GroundColour(g)
		if math.Abs(float64(got.G)-float64(want.G)) > 12 {
			t.Errorf("%v averages %v, want about %v", g, got, want)
		}
	}
}

func TestThePackagedIconIsTheOneThatIsPainted(t *testing.T) {
	want := AppIcon(256)
	if *update {
		var file bytes.Buffer
		if err := png.Encode(&file, want); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile("icon.png", file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile("icon.png")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got := image.NewRGBA(want.Rect)
	draw.Draw(got, got.Rect, stored, image.Point{}, draw.Src)
	for i := range want.Pix {
		if math.Abs(float64(got.Pix[i])-float64(want.Pix[i])) > 2 {
			t.Fatal("icon.png is stale: run go test ./game/internal/present/art -update")
		}
	}
}

func BenchmarkPaintEverything(b *testing.B) {
	for b.Loop() {
		if _, err := NewAtlas(); err != nil {
			b.Fatal(err)
		}
		Grounds()
	}
}
