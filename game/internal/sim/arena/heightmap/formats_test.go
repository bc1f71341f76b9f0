package heightmap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"hypersomnia/cosmos/terrain"
)

func packed[T int16 | uint16](order binary.ByteOrder, samples ...T) []byte {
	file, _ := binary.Append(nil, order, samples)
	return file
}

func tiffOf(t testing.TB, pixels image.Image, compression tiff.CompressionType) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := tiff.Encode(&file, pixels, &tiff.Options{Compression: compression}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// tagged returns a TIFF of one pixel, with its bits, compression and sample format.
func tagged(bits, compression, format uint16) []byte {
	entries := []uint16{7}
	for _, tag := range [][2]uint16{{256, 1}, {257, 1}, {258, bits}, {259, compression}, {273, 8}, {279, 2}, {339, format}} {
		entries = append(entries, tag[0], 3, 1, 0, tag[1], 0)
	}
	return append([]byte("II*\x00\x08\x00\x00\x00"), packed(binary.LittleEndian, entries...)...)
}

func TestEveryFormatGivesItsLevels(t *testing.T) {
	grey := &image.Gray16{Pix: packed[uint16](binary.BigEndian, 0, 1, 256, 65535), Stride: 4, Rect: image.Rect(0, 0, 2, 2)}
	rgb := &image.RGBA{Pix: []byte{1, 134, 160, 255, 1, 134, 159, 255, 1, 135, 160, 255, 0, 0, 0, 255}, Stride: 8, Rect: grey.Rect}
	plain := []int32{0, 1, 256, 65535}
	for name, c := range map[string]struct {
		file    []byte
		options Options
		want    []int32
		unit    float64
	}{
		"a.r16":       {packed[uint16](binary.LittleEndian, 0, 1, 256, 65535), Options{}, plain, 1},
		"A.RAW":       {grey.Pix, Options{BigEndian: true}, plain, 1},
		"a.tif":       {tiffOf(t, grey, tiff.Uncompressed), Options{}, plain, 1},
		"a.tiff":      {tiffOf(t, grey, tiff.Deflate), Options{}, plain, 1},
		"N46E007.HGT": {packed[int16](binary.BigEndian, -12, 0, 300, 8848), Options{}, []int32{-12, 0, 300, 8848}, 100},
		"void.hgt":    {packed[int16](binary.BigEndian, 10, 20, 60, void), Options{}, []int32{10, 20, 60, 30}, 100},
		"tile.png":    {pngOf(t, rgb), Options{TerrainRGB: true}, []int32{0, -1, 256, -100_000}, 10},
	} {
		g, err := Read(name, c.file, c.options)
		if err != nil || !slices.Equal(g.levels, c.want) || g.Unit != c.unit || len(g.Notices) > 0 != (name == "void.hgt") {
			t.Errorf("%s: got %+v, %v", name, g, err)
		}
	}
}

func TestAWideVoidIsFilledFromItsShores(t *testing.T) {
	samples := slices.Repeat([]int16{100, void, void, void, void, void, 200}, 7)
	g, err := Read("a.hgt", packed(binary.BigEndian, samples...), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := slices.Repeat([]int32{100, 100, 100, 150, 200, 200, 200}, 7); !slices.Equal(g.levels, want) {
		t.Errorf("got %v", g.levels)
	}
}

func TestNearlyGreyIsGreyAndColourIsNot(t *testing.T) {
	file, err := os.ReadFile("testdata/nearly-grey.png")
	if err != nil {
		t.Fatal(err)
	}
	if g, err := Read("a.png", file, Options{}); err != nil || len(g.Notices) != 1 {
		t.Errorf("nearly grey: %v", err)
	}
	pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
	pixel.Set(0, 0, color.RGBA{252, 250, 250, 255})
	if g, err := Read("a.png", pngOf(t, pixel), Options{}); err != nil || g.levels[0] != 250 {
		t.Errorf("one channel off: %+v, %v", g, err)
	}
	pixel.Set(0, 0, color.RGBA{253, 250, 250, 255})
	if _, err := Read("a.png", pngOf(t, pixel), Options{}); !errors.Is(err, ErrColoured) {
		t.Errorf("a faint red: %v", err)
	}
}

func TestARefusalNamesTheKindOfFile(t *testing.T) {
	for _, c := range []struct {
		name string
		file []byte
		want string
	}{
		{"a.tif", tagged(32, 1, 3), "32-bit floating-point samples can't be read: save it as"},
		{"a.tif", tagged(16, 1, 2), "signed 16-bit samples"},
		{"a.tif", tagged(32, 1, 1), "with 32-bit samples"},
		{"a.tif", tagged(16, 50000, 1), "Zstandard compression"},
		{"a.tif", tagged(16, 99, 1), "compression value 99"},
		{"a.tif", []byte("II+\x00\x08\x00\x00\x00"), "BigTIFF"},
		{"a.tif", tagged(16, 1, 1)[:30], "TIFF is truncated"},
		{"a.raw", make([]byte, 16), "16 bytes are not a square of 16-bit samples"},
		{"a.r16", nil, "no samples"},
		{"a.hgt", packed[int16](binary.BigEndian, void), "every sample is a void"},
		{"a.hgt.zip", []byte("PK\x03\x04"), "must end in"},
	} {
		if _, err := Read(c.name, c.file, Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func ramp(width, height int) *Grid {
	g, _ := newGrid(width, height)
	for i := range g.levels {
		g.levels[i] = int32(i % width)
	}
	return g
}

func TestOneSampleTooManyIsCropped(t *testing.T) {
	field, err := ramp(terrain.MaxSide+1, 3).Field(Scale{Centimetres: 1})
	if err != nil || field.Width() != terrain.MaxSide || field.Height() != 3 || field.At(4095, 2) != 4095 || field.At(7, 1) != 7 {
		t.Fatalf("not cropped exactly: %v", err)
	}
}

func TestResamplingKeepsShapeAndHeights(t *testing.T) {
	for _, size := range []int{30, 60, 100, 480} {
		field, err := ramp(120, 60).Field(Scale{Size: size, Centimetres: 100})
		if err != nil || field.Width() != size || field.Height() != size/2 {
			t.Fatalf("%d m: %v", size, err)
		}
		for x := 2; x < size-2; x++ {
			if off := float64(field.At(x, x/2)) - 100*((float64(x)+0.5)*120/float64(size)-0.5); off < -10 || off > 10 {
				t.Fatalf("%d m: sample %d is %.0f cm off the slope", size, x, off)
			}
		}
	}
}

func fuzz(f *testing.F, name string, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed, false, uint8(0))
	}
	f.Fuzz(func(t *testing.T, file []byte, flag bool, size uint8) {
		g, err := Read(name, file, Options{BigEndian: flag, TerrainRGB: flag && !Headerless(name)})
		if err != nil || len(g.levels) > 1<<16 {
			return
		}
		field, err := g.Field(Scale{Size: int(size), Centimetres: 1})
		if errors.Is(err, ErrTooLarge) {
			return
		}
		lowest, highest := g.Range()
		if lo, hi := field.Range(); int32(lo) < lowest || int32(hi) > highest || lowest == void && name == "a.hgt" {
			t.Fatalf("levels from %d to %d became %d to %d cm", lowest, highest, lo, hi)
		}
	})
}

func FuzzReadPNG(f *testing.F) {
	fuzz(f, "a.png", pngOf(f, image.NewGray16(image.Rect(0, 0, 3, 2))), pngOf(f, image.NewPaletted(image.Rect(0, 0, 2, 3), color.Palette{color.White})))
}

func FuzzReadTIFF(f *testing.F) {
	fuzz(f, "a.tif", tiffOf(f, image.NewGray16(image.Rect(0, 0, 3, 2)), tiff.Deflate), tagged(16, 1, 1), tagged(32, 1, 3))
}

func FuzzReadRaw(f *testing.F) { fuzz(f, "a.r16", packed[uint16](binary.LittleEndian, 1, 2, 3, 65535)) }

func FuzzReadSRTM(f *testing.F) { fuzz(f, "a.hgt", packed[int16](binary.BigEndian, 1, void, -3, void)) }
