package art

import (
	"bytes"
	"context"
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
	a, err := NewAtlas(context.Background())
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

// mask paints on a fixed canvas, and says which pixels are covered.
func mask(paint func(*canvas)) []bool {
	var c canvas
	c.reset(3, 2, 32)
	paint(&c)
	covered := make([]bool, len(c.body))
	for i, t := range c.body {
		covered[i] = t.a > 0.6
	}
	return covered
}

// overlap is the share of the pixels in either mask that are in both.
func overlap(a, b []bool) float64 {
	either, both := 0.0, 0.0
	for i := range a {
		if a[i] || b[i] {
			either++
		}
		if a[i] && b[i] {
			both++
		}
	}
	return both / either
}

func TestEverythingHeldHasASilhouetteOfItsOwn(t *testing.T) {
	all, masks := recipes(), map[rules.Weapon][2][]bool{}
	for w := range rules.WeaponCount {
		if w.Held() != (guns[w].model != nil) {
			t.Fatalf("the %s needs a row in guns if, and only if, it can be held", w)
		}
		if !w.Held() {
			continue
		}
		own := [2][]bool{mask(all[guns[w].Held].paint), mask(all[guns[w].Icon].paint)}
		for other, theirs := range masks {
			if held, side := overlap(own[0], theirs[0]), overlap(own[1], theirs[1]); held > 0.85 || side > 0.8 {
				t.Errorf("the %s and the %s share %.2f of their outline in the hand, and %.2f from the side", w, other, held, side)
			}
		}
		masks[w] = own
	}
}

func TestFactionsDifferInOutline(t *testing.T) {
	all := recipes()
	for player := range torsos {
		trooper, rebel := OutfitOf(arena.Metropolis, player), OutfitOf(arena.Resistance, player)
		if shared := overlap(mask(all[trooper.Torso].paint), mask(all[rebel.Torso].paint)); shared > 0.8 {
			t.Errorf("torso %d: the silhouettes share %.2f", player, shared)
		}
	}
}

func TestFifteenPlayersOfATeamAllLookDifferent(t *testing.T) {
	for _, stride := range []int{1, 2} { // teams are often dealt in turn
		seen := map[Outfit]bool{}
		for i := range 15 {
			seen[OutfitOf(arena.Metropolis, i*stride)] = true
		}
		if len(seen) != 15 {
			t.Errorf("every %d players: %d outfits", stride, len(seen))
		}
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
		if _, err := NewAtlas(context.Background()); err != nil {
			b.Fatal(err)
		}
		Grounds()
	}
}
