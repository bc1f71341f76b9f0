package terrain

import (
	"image"
	"math"
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/internal/property"

	"pgregory.net/rapid"
)

// boundaries are the largest offsets of each width, and the smallest of the next.
func boundaries() []uint32 {
	return []uint32{0, 1, 255, 256, 65535, 65536, 1<<24 - 1, 1 << 24, 1<<31 - 1, 1 << 31, math.MaxUint32}
}

// spanning returns a field whose heights run from lowest to exactly spread above it.
func spanning(width, height int, lowest int64, spread uint32, texture int, r fixed.Rand) *Field {
	f := shaped(width, height, func(x, y int) Centimetres {
		offset := r.Uint64() % (uint64(spread) + 1)
		switch texture {
		case 0: // a slope
			offset = uint64(spread) * uint64(x+y) / uint64(width+height)
		case 1: // rare spikes
			offset *= r.Uint64() % 50 / 49
		case 2: // noise beside a slope, so that chunks differ in mode
			if x/ChunkSide%2 == 0 {
				offset = min(uint64(x*y/7), uint64(spread))
			}
		}
		return Centimetres(lowest + int64(offset))
	})
	f.heights[0] = Centimetres(lowest)
	f.heights[min(1, len(f.heights)-1)] = Centimetres(lowest + int64(spread))
	for i := range f.grounds {
		f.grounds[i] = Ground(r.Uint64() % uint64(1+2*texture))
	}
	return f
}

func allPlanar(f *Field) []*weights { return slices.Repeat([]*weights{planar()}, len(f.revisions)) }

func TestTerrainRoundTripsAtEveryWidthBoundary(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 9), rapid.IntRange(1, 9), rapid.IntRange(60, 70), rapid.IntRange(1, 135))
		width, height := side.Draw(t, "width"), side.Draw(t, "height")
		texture, r := rapid.IntRange(0, 3).Draw(t, "texture"), fixed.Rand(rapid.Uint64().Draw(t, "seed"))
		for _, spread := range boundaries() {
			lowest := rapid.Int64Range(math.MinInt32, math.MaxInt32-int64(spread)).Draw(t, "lowest")
			f := spanning(width, height, lowest, spread, texture, r)
			grounds := f.EncodeGrounds()
			best, base := f.EncodeHeights(), f.encodeHeights(f.emptyPlan())
			for name, heights := range map[string][]byte{"best": best, "base": base, "planar": f.encodeHeights(allPlanar(f))} {
				if got, err := Decode(width, height, heights, grounds); err != nil || !got.Equal(f) {
					t.Fatalf("%s, spread %d: the field changed (error: %v)", name, spread, err)
				}
			}
			if len(best) > len(base) {
				t.Fatalf("%d bytes, and the base scheme takes %d", len(best), len(base))
			}
		}
	})
}

func TestOffsetsTakeTheFewestBytesThatFit(t *testing.T) {
	for i, want := range []byte{1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4} {
		f := spanning(4, 4, math.MinInt32, boundaries()[i], 3, 1)
		if block := f.appendBlock(nil, image.Rect(0, 0, 4, 4)); block[0] != want || len(block) != 5+16*int(want) {
			t.Errorf("spread %d: mode %d in %d bytes, want mode %d", boundaries()[i], block[0], len(block), want)
		}
	}
}

func TestOnlyAChunkBeyondAByteIsSplit(t *testing.T) {
	for spread, want := range map[uint32]byte{255: 1, 256: modeSplit} {
		f := spanning(ChunkSide, ChunkSide, -100, spread, 0, 1)
		if mode := f.appendChunk(nil, image.Rect(0, 0, ChunkSide, ChunkSide))[0]; mode != want {
			t.Errorf("spread %d: mode %d, want %d", spread, mode, want)
		}
	}
}

func TestPredictionIsUsedOnlyWhereItIsSmaller(t *testing.T) {
	r := fixed.Rand(1)
	f := shaped(2*ChunkSide, ChunkSide, func(x, y int) Centimetres {
		if x < ChunkSide {
			return Centimetres(x * y / 5)
		}
		return Centimetres(r.Between(0, 1) * 200)
	})
	if plan := f.plan(); plan[0] == nil || plan[1] != nil {
		t.Errorf("predicted the slope: %v; the noise: %v", plan[0] != nil, plan[1] != nil)
	}
}

func TestAnIslandTakesUnderHalfOfTheBaseScheme(t *testing.T) {
	f := mustIsland(1, 320)
	if got, base := len(f.EncodeHeights()), len(f.encodeHeights(f.emptyPlan())); 2*got > base {
		t.Errorf("%d bytes against %d", got, base)
	}
}

func TestDecodeRefusesCutAndPaddedLayers(t *testing.T) {
	f := mustIsland(2, 70)
	heights, grounds := f.EncodeHeights(), f.EncodeGrounds()
	refuse := func(heights, grounds []byte) {
		t.Helper()
		if _, err := Decode(70, 70, heights, grounds); err == nil {
			t.Errorf("accepted %d and %d bytes", len(heights), len(grounds))
		}
	}
	for n := 0; n < len(heights); n += 7 {
		refuse(heights[:n], grounds)
	}
	for n := range grounds {
		refuse(heights, grounds[:n])
	}
	refuse(append(heights, 0), grounds)
	refuse(append(f.encodeHeights(f.emptyPlan()), 0), grounds)
	refuse(heights, append(grounds, 0))
}

func FuzzDecode(f *testing.F) {
	for texture := range 4 {
		field := spanning(70, 9, -300, 70000, texture, 1)
		f.Add(uint8(70), uint8(9), field.EncodeHeights(), field.EncodeGrounds())
	}
	f.Fuzz(func(t *testing.T, width, height uint8, heights, grounds []byte) {
		field, err := Decode(int(width), int(height), heights, grounds)
		if err != nil {
			return
		}
		if again, err := Decode(int(width), int(height), field.EncodeHeights(), field.EncodeGrounds()); err != nil || !again.Equal(field) {
			t.Fatalf("a decoded field doesn't round-trip: %v", err)
		}
	})
}
