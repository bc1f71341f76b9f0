package rectpack

import (
	"errors"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
)

// mixedSizes returns what a game's atlas holds: many small sprites, some strips, and a few large pictures.
func mixedSizes(seed uint64, count int) []image.Point {
	random := rand.New(rand.NewPCG(seed, 0))
	side := func(lo, hi int) int { return lo + random.IntN(hi-lo+1) }
	sizes := make([]image.Point, count)
	for i := range sizes {
		switch random.IntN(10) {
		case 0:
			sizes[i] = image.Pt(side(64, 256), side(64, 256))
		case 1:
			sizes[i] = image.Pt(side(64, 256), side(4, 24))
		case 2:
			sizes[i] = image.Pt(side(4, 24), side(64, 256))
		default:
			sizes[i] = image.Pt(side(4, 64), side(4, 64))
		}
	}
	return sizes
}

func fault(sizes []image.Point, gutter int, l Layout) string {
	for i, r := range l.Rects {
		if r.Size() != sizes[i] || !r.In(image.Rectangle{Max: l.Size}) {
			return r.String() + " has the wrong size or leaves the sheet"
		}
		for _, other := range l.Rects[:i] {
			if r.Inset(-gutter).Overlaps(other) {
				return r.String() + " is too near " + other.String()
			}
		}
	}
	return ""
}

func TestRectanglesNeverOverlapOrLeaveTheSheet(t *testing.T) {
	for seed := range uint64(300) {
		sizes := mixedSizes(seed, int(seed%120))
		o := Options{Gutter: int(seed % 5), Max: image.Pt(256+int(seed)*7, 0)}
		layout, err := Pack(sizes, o)
		if err != nil || len(layout.Rects) != len(sizes) || layout.Size.X > o.Max.X {
			t.Fatalf("seed %d: %d rectangles in %v: %v", seed, len(layout.Rects), layout.Size, err)
		}
		if f := fault(sizes, o.Gutter, layout); f != "" {
			t.Fatalf("seed %d: %s", seed, f)
		}
	}
}

func TestTheOverlapCheckCanFail(t *testing.T) {
	touching := Layout{Size: image.Pt(4, 2), Rects: []image.Rectangle{image.Rect(0, 0, 2, 2), image.Rect(2, 0, 4, 2)}}
	if fault([]image.Point{{2, 2}, {2, 2}}, 1, touching) == "" {
		t.Fatal("a missing gutter went unnoticed")
	}
}

func TestFiveHundredMixedSizesFillNineTenths(t *testing.T) {
	for seed := range uint64(10) {
		layout, err := Pack(mixedSizes(seed, 500), Options{})
		if err != nil || layout.Fill() < 0.9 {
			t.Errorf("seed %d: %.3f full: %v", seed, layout.Fill(), err)
		}
	}
}

func TestALowSheetGrowsSideways(t *testing.T) {
	layout, err := Pack([]image.Point{{8, 8}, {8, 8}, {8, 8}, {8, 8}}, Options{Max: image.Pt(32, 8)})
	if err != nil || layout.Size != image.Pt(32, 8) {
		t.Fatalf("%v: %v", layout.Size, err)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	small := Options{Max: image.Pt(10, 10)}
	for want, c := range map[string]struct {
		sizes  []image.Point
		o      Options
		noRoom bool
	}{
		"rectangle 1 is 0 x 3":  {sizes: []image.Point{{1, 1}, {0, 3}}},
		"rectangle 0 is 11 x 1": {[]image.Point{{11, 1}}, small, true},
		"2 rectangles in 10":    {[]image.Point{{6, 6}, {6, 6}}, small, true},
		"over the limit":        {sizes: make([]image.Point, MaxCount+1)},
		"gutter of -1":          {o: Options{Gutter: -1}},
		"sheet of -1":           {o: Options{Max: image.Pt(-1, 4)}},
	} {
		_, err := Pack(c.sizes, c.o)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrNoRoom) != c.noRoom {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func BenchmarkPack500(b *testing.B) {
	sizes := mixedSizes(1, 500)
	var layout Layout
	for b.Loop() {
		layout, _ = Pack(sizes, Options{})
	}
	b.ReportMetric(100*layout.Fill(), "%full")
}
