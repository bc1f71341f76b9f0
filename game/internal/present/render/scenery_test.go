package render

import (
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

func place(m *arena.Map, kind arena.Kind, pos, size vec) {
	o := arena.NewObject(kind, pos.Fixed())
	o.Size = kind.Fit(size.Fixed())
	m.Objects = append(m.Objects, o)
}

// halves is an image with one colour on the left and blue on the right, which repeats every 4 m.
func halves(left color.NRGBA) arena.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	img.SetNRGBA(0, 0, left)
	img.SetNRGBA(1, 0, color.NRGBA{0, 0, 255, 255})
	var file strings.Builder
	must(0, png.Encode(&file, img))
	return arena.Image{Name: "flag", Span: 4 * fixed.Metre, PNG: file.String()}
}

func TestAPictureIsStretchedAndATextureRepeated(t *testing.T) {
	m := courtyard(64)
	m.Time, m.Objects, m.Images = arena.Day, nil, []arena.Image{halves(color.NRGBA{255, 0, 0, 255})}
	place(m, arena.Texture, xy(20, 17), xy(16, 4))
	place(m, arena.Picture, xy(20, 23), xy(16, 4))
	place(m, arena.Tiles, xy(27, 17), xy(2, 4))
	p := shootMap(closeUp(), m)
	for at, want := range map[vec]string{
		xy(13, 17): "red", xy(15, 17): "blue", xy(17, 17): "red", xy(23, 17): "blue", xy(27, 17): "neither",
		xy(13, 23): "red", xy(19, 23): "red", xy(21, 23): "blue", xy(29, 23): "neither",
	} {
		got := "neither"
		if c := p.at(at); c.R > 200 && c.B < 40 {
			got = "red"
		} else if c.B > 200 && c.R < 40 {
			got = "blue"
		}
		if got != want {
			t.Errorf("%v is %v, want %s", at, p.at(at), want)
		}
	}
}

func TestAnImageThatIsReplacedIsDrawnAnew(t *testing.T) {
	m := courtyard(64)
	m.Time, m.Objects = arena.Day, nil
	bare := shootMap(closeUp(), m).at(xy(16, 20))
	place(m, arena.Picture, xy(20, 20), xy(16, 4))
	for i := range uint8(arena.MaxImages + 2) {
		m.Images = []arena.Image{halves(color.NRGBA{12 * i, 0, 0, 255})}
		if got := shootMap(closeUp(), m).at(xy(16, 20)); got.R < 12*i || got.R > 13*i+16 {
			t.Errorf("image %d is %v", i, got)
		}
	}
	m.Images = []arena.Image{halves(color.NRGBA{255, 255, 255, 0})}
	if got := shootMap(closeUp(), m).at(xy(16, 20)); got != bare {
		t.Errorf("a clear part turned the ground from %v to %v", bare, got)
	}
}

func TestAHeapOfFineTexturesIsBoundedWork(t *testing.T) {
	m := courtyard(256)
	m.Images = []arena.Image{halves(color.NRGBA{})}
	m.Images[0].Span = fixed.Metre
	for range 300 {
		place(m, arena.Texture, xy(128, 128), xy(256, 256))
	}
	p := must(sharedView()).NewPane()
	p.begin(Camera{xy(128, 128), 20, image.Rect(0, 0, 1280, 720)}, Options{}, arena.Day, 0)
	if p.gatherMap(m); len(p.vertices) > 2*plainAfter {
		t.Errorf("%d vertices", len(p.vertices))
	}
}

func TestARoofHidesNobodyWhoIsSeenAndBetraysNobodyWhoIsNot(t *testing.T) {
	bare, roofed := courtyard(64), courtyard(64)
	place(roofed, arena.Roof, xy(24, 21), xy(8, 12))
	play, outside := Options{Shadows: true}, xy(15, 20)
	empty := shootScene(closeUp(), facing(roofed, outside, xy(60, 60)), play)
	if empty.same(shootScene(closeUp(), facing(bare, outside, xy(60, 60)), play)) {
		t.Error("the roof can't be seen from outside")
	}
	if !empty.same(shootScene(closeUp(), facing(roofed, outside, xy(24, 20)), play)) {
		t.Error("the roof changes for an enemy who is hidden under it")
	}
	seen := xy(22, 26)
	with, without := shootScene(closeUp(), facing(roofed, outside, seen), play), shootScene(closeUp(), facing(bare, outside, seen), play)
	if gap := with.brightness(seen) - without.brightness(seen); max(gap, -gap) > 15 {
		t.Errorf("under the roof an enemy in sight is %v, and without it %v", with.at(seen), without.at(seen))
	}
	inside := xy(24, 20)
	if !shootScene(closeUp(), facing(roofed, inside, seen), play).same(shootScene(closeUp(), facing(bare, inside, seen), play)) {
		t.Error("the roof stays for a viewer who is under it")
	}
	noRoofs := shoot(closeUp(), func(p *Pane, dst *ebiten.Image) Stats {
		return p.DrawMap(dst, closeUp(), roofed, Options{NoRoofs: true})
	})
	if !noRoofs.same(shootMap(closeUp(), bare)) {
		t.Error("the roof stays when it is switched off")
	}
}

func TestEachTimeOfDayIsBrighterThanTheLastAndShadesTheRelief(t *testing.T) {
	m, camera, before := hillside(), Camera{xy(32, 32), 6, image.Rect(0, 0, 200, 200)}, 0
	for hour := range arena.TimeCount {
		m.Time = hour
		p := shootMap(camera, m)
		level, sunny, shady := p.brightness(xy(18, 19)), p.brightness(xy(32, 32).Add(sunward().Scale(8))), p.brightness(xy(32, 32).Sub(sunward().Scale(8)))
		if level <= before || sunny <= level || shady >= level {
			t.Errorf("%v: level ground is %d after %d, the sunny side %d and the shady side %d", hour, level, before, sunny, shady)
		}
		before = level
	}
}

func TestEachBackdropIsItsOwnAndStaysOffTheMap(t *testing.T) {
	m, camera := courtyard(64), Camera{xy(0, 40), 8, image.Rect(0, 0, 240, 160)}
	var seen []picture
	for backdrop := range arena.BackdropCount {
		m.Backdrop = backdrop
		p := shootMap(camera, m)
		for _, other := range seen {
			if p.same(other) || p.at(xy(4, 40)) != other.at(xy(4, 40)) {
				t.Errorf("%v is a copy, or reaches on to the map", backdrop)
			}
		}
		seen = append(seen, p)
	}
}

func TestEveryKindOfSceneryHasALook(t *testing.T) {
	for kind := range arena.KindCount {
		if flat := kind.Role() >= arena.Floor; kind.Scenery() && (looks[kind].paint == black || flat != (looks[kind].height == 0)) {
			t.Errorf("the %v needs a colour in looks, and a height unless it is flat", kind)
		}
	}
}
