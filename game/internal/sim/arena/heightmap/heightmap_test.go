package heightmap

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"hypersomnia/cosmos/terrain"
)

func pngOf(t testing.TB, pixels image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func imported(name string, file []byte, o Options, s Scale) (*terrain.Field, error) {
	g, err := Read(name, file, o)
	if err != nil {
		return nil, err
	}
	return g.Field(s)
}

func TestHeightmapsOfEveryPixelFormatRoundTrip(t *testing.T) {
	area := image.Rect(0, 0, 70, 3)
	var greys color.Palette
	for level := range 256 {
		greys = append(greys, color.Gray{Y: uint8(255 - level)})
	}
	for _, c := range []struct {
		pixels draw.Image
		step   uint16 // of 16-bit colour, for one level
	}{
		{image.NewGray(area), 257}, {image.NewRGBA(area), 257}, {image.NewPaletted(area, greys), 257},
		{image.NewGray16(area), 1}, {image.NewRGBA64(area), 1},
	} {
		level := func(x, y int) uint16 { return uint16((x + 70*y) * 65535 / 209 / int(c.step)) }
		for i := range 210 {
			c.pixels.Set(i%70, i/70, color.Gray16{Y: level(i%70, i/70) * c.step})
		}
		levels := Levels{Centimetres: 3, Sea: 10}
		field, err := imported("a.png", pngOf(t, c.pixels), Options{}, Scale{Centimetres: 3, Sea: 10})
		if err != nil {
			t.Fatalf("%T: %v", c.pixels, err)
		}
		var file bytes.Buffer
		if err := Write(&file, field, levels); err != nil {
			t.Fatal(err)
		}
		back, err := png.Decode(&file)
		if err != nil || back.Bounds() != area {
			t.Fatalf("%T: the export is unreadable or of another size: %v", c.pixels, err)
		}
		for i := range 210 {
			x, y := i%70, i/70
			if field.At(x, y) != (terrain.Centimetres(level(x, y))-10)*3 || back.At(x, y) != (color.Gray16{Y: level(x, y)}) {
				t.Fatalf("%T: level %d became %d cm and then %v", c.pixels, level(x, y), field.At(x, y), back.At(x, y))
			}
		}
	}
}

func TestImportNamesWhatIsWrongWithAnImage(t *testing.T) {
	one := func(c color.Color) []byte {
		pixels := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		pixels.Set(0, 0, c)
		return pngOf(t, pixels)
	}
	for want, file := range map[string][]byte{
		"coloured":    one(color.RGBA{R: 9, A: 255}),
		"transparent": one(color.Transparent),
		"32 bits":     one(color.White),
		"truncated":   one(color.Black)[:45],
		"oversized":   pngOf(t, image.NewGray(image.Rect(0, 0, terrain.MaxSide+2, 1))),
		"8193 a side": pngOf(t, image.NewGray(image.Rect(0, 0, MaxSide+1, 1))),
		"readable":    []byte("GIF89a"),
	} {
		if _, err := imported("a.png", file, Options{}, Scale{Centimetres: 1 << 24}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestExportRefusesHeightsThatDoNotFit(t *testing.T) {
	for height, fits := range map[terrain.Centimetres]bool{-2: false, 0: true, 3: false, 2 * 65535: true, 2 * 65536: false} {
		field, _ := terrain.New(2, 2)
		field.Set(1, 1, height)
		var file bytes.Buffer
		if err := Write(&file, field, Levels{Centimetres: 2}); (err == nil) != fits || (file.Len() > 0) != fits {
			t.Errorf("%d cm: wrote %d bytes, with error %v", height, file.Len(), err)
		}
	}
}

func TestARefusedExportSaysWhatWouldFit(t *testing.T) {
	for want, heights := range map[string][2]terrain.Centimetres{
		"try --cm-per-level 1 --sea-level 320": {-320, 840},
		"try --cm-per-level 1 --sea-level 0":   {2, 7},
		"try --cm-per-level 100 --sea-level 3": {-300, 6_000_100},
		"try --cm-per-level 50 --sea-level 0":  {150, 200_000},
		"levels, which span 0 to 131070 cm":    {1, 200_000},
	} {
		field, _ := terrain.New(2, 1)
		field.Set(0, 0, heights[0])
		field.Set(1, 0, heights[1])
		if err := Write(new(bytes.Buffer), field, Levels{Centimetres: 2}); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", heights, err, want)
		}
	}
}
