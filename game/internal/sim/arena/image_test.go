package arena

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the golden map of the unreleased version")

// dot is a PNG of one pixel, spelled out so that the golden map doesn't depend on Go's compressor.
const dot = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x00\x00\x00\x00\x3a\x7e\x9b\x55" +
	"\x00\x00\x00\nIDAT\x78\x9c\x63\x60\x00\x00\x00\x02\x00\x01\x48\xaf\xa4\x71\x00\x00\x00\x00IEND\xae\x42\x60\x82"

// furnished is the map in the golden file of version 2: the sampler, with all that is new.
func furnished() *Map {
	m := sampler()
	m.Setting, m.Images = Setting{Dusk, Forest}, []Image{{"logo", 4 * fixed.Metre, dot}, {"плитка", MinImageSpan, dot}}
	for kind := GunTruck; kind <= Picture; kind++ {
		m.Objects = append(m.Objects, NewObject(kind, at(float64(kind)*7.5, 4)))
	}
	m.Objects[len(m.Objects)-1].Image = 1
	return m
}

func TestGoldenFileOfVersion2StillLoads(t *testing.T) {
	if *rewrite {
		if err := Save("testdata/v2.hsmap", furnished()); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile("testdata/v2.hsmap")
	if err != nil {
		t.Fatal(err)
	}
	requireSame(t, file, furnished())
}

func TestOnlyAMapWithSomethingNewNeedsVersion2(t *testing.T) {
	for name, change := range map[string]func(*Map){
		"":         func(*Map) {},
		"a kind":   func(m *Map) { m.Objects = append(m.Objects, NewObject(BombSite, at(4, 4))) },
		"a time":   func(m *Map) { m.Time = Day },
		"backdrop": func(m *Map) { m.Backdrop = Rocks },
		"an image": func(m *Map) { m.Images = furnished().Images },
	} {
		m := sampler()
		change(m)
		file := encoded(t, m)
		if h, _ := DecodeHeader(file); h.Version == 1 != (name == "") {
			t.Errorf("a map with %q has version %d", name, h.Version)
		}
		if _, err := Decode(resealed(t, file, func(h *Header) { h.Version = 1 })); errors.Is(err, ErrCorrupt) == (name == "") {
			t.Errorf("version 1 with %q: %v", name, err)
		}
	}
}

func TestEveryKindHasARow(t *testing.T) {
	names, scenery := map[string]bool{"": true}, 0
	for kind := range KindCount {
		if names[kind.String()] || kind.About() == "" || kind.Fit(kind.DefaultSize()) != kind.DefaultSize() {
			t.Errorf("kind %d (%v) lacks a name of its own, a description, or a size that it can have", kind, kind)
		}
		if names[kind.String()] = true; kind.Scenery() {
			scenery++
		}
	}
	if scenery < 30 {
		t.Errorf("only %d kinds of scenery and decal", scenery)
	}
}

func blankPNG(t *testing.T, side int) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewRGBA64(image.Rect(0, 0, side, side))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// withChunkEdited returns a PNG with a byte changed in the chunk at an offset, and a checksum to match.
func withChunkEdited(file []byte, chunk, offset int, value byte) []byte {
	file = slices.Clone(file)
	end := chunk + 8 + int(binary.BigEndian.Uint32(file[chunk:]))
	file[chunk+8+offset] = value
	binary.BigEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[chunk+4:end]))
	return file
}

// Each bad image follows a good one of the largest size. Decoding either would allocate 2 MiB.
func TestABadImageIsRefusedBeforeAnyIsDecoded(t *testing.T) {
	const headerChunk, dataChunk = 8, 33
	good := blankPNG(t, MaxImageSide)
	flipped := slices.Clone(good)
	flipped[len(flipped)-40] ^= 1
	fileWith := func(png []byte, copies int) []byte {
		m := flatMap(4, 4)
		m.Images = append([]Image{{"good", fixed.Metre, string(good)}}, slices.Repeat([]Image{{"bad", fixed.Metre, string(png)}}, copies)...)
		return encodeUnchecked(m)
	}
	for want, c := range map[string]struct {
		file  []byte
		class error
	}{
		"513 x 513 pixels":      {fileWith(blankPNG(t, MaxImageSide+1), 1), ErrOversized},
		"16777728 x 512 pixels": {fileWith(withChunkEdited(good, headerChunk, 0, 1), 1), ErrOversized},
		"1048577 bytes":         {fileWith(make([]byte, MaxImageBytes+1), 1), ErrOversized},
		"17 images":             {fileWith([]byte(dot), MaxImages), ErrOversized},
		"checksum":              {fileWith(flipped, 1), ErrCorrupt},
		"don't end":             {fileWith(good[:len(good)-20], 1), ErrCorrupt},
		"where it does":         {fileWith(append(slices.Clone(good), "<script>"...), 1), ErrCorrupt},
		"not a PNG":             {fileWith([]byte("GIF89a, and more"), 1), ErrCorrupt},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(c.file)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, c.class) || !strings.Contains(err.Error(), want) || spent > 1<<20 {
			t.Errorf("allocated %d bytes and got %v, want %q", spent, err, want)
		}
	}
	if _, err := Decode(fileWith(withChunkEdited(good, dataChunk, 0, 0), 1)); !errors.Is(err, ErrCorrupt) {
		t.Errorf("pixels that don't decompress, under a good checksum: %v", err)
	}
}

func FuzzImage(f *testing.F) {
	f.Add(dot)
	f.Fuzz(func(t *testing.T, png string) {
		pixels, err := Image{Span: fixed.Metre, PNG: png}.Pixels()
		if err == nil && max(pixels.Bounds().Dx(), pixels.Bounds().Dy()) > MaxImageSide {
			t.Fatalf("decoded %v", pixels.Bounds())
		}
	})
}
