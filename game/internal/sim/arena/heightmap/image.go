package heightmap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/png" // for image.Decode
	"math"
	"slices"

	"golang.org/x/image/tiff"
)

// ErrColoured is the refusal of an image that isn't grey. It may be Terrain-RGB.
var ErrColoured = errors.New("a heightmap must be grey")

const (
	// greyTolerance is how far a pixel's channels may differ, in 8-bit levels. Colour profiles and dithering leave that much.
	greyTolerance = 2
	// terrainRGBZero is the number that stands for sea level.
	terrainRGBZero = 100_000
)

func readImage(file []byte, terrainRGB bool) (*Grid, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || format != "png" && format != "tiff" {
		return nil, unreadable(file, format, err)
	}
	g, err := newGrid(config.Width, config.Height)
	if err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, unreadable(file, format, err)
	}
	pixels := decoded.(image.RGBA64Image) // as is every image that these decoders make
	shift := 8
	if model := pixels.ColorModel(); model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
		shift = 0
	}
	tinted := 0
	for i := range g.levels {
		x, y := i%g.Width, i/g.Width
		p := pixels.RGBA64At(x, y)
		least, most := min(p.R, p.G, p.B), max(p.R, p.G, p.B)
		switch {
		case p.A != math.MaxUint16:
			return nil, fmt.Errorf("pixel (%d, %d) is transparent: a heightmap must be opaque", x, y)
		case terrainRGB:
			g.Unit, g.levels[i] = 10, int32(p.R>>8)<<16+int32(p.G>>8)<<8+int32(p.B>>8)-terrainRGBZero
		case most-least > greyTolerance*0x101:
			return nil, fmt.Errorf("pixel (%d, %d) is coloured: %w", x, y, ErrColoured)
		default:
			g.levels[i] = int32((p.R + p.G + p.B - least - most) >> shift) // the middle channel
			if least != most {
				tinted++
			}
		}
	}
	if tinted > 0 {
		g.Notices = append(g.Notices, fmt.Sprintf("pixels that are nearly grey, and were taken as grey: %d", tinted))
	}
	return g, nil
}

// unreadable explains why a decoder refused a file.
func unreadable(file []byte, format string, err error) error {
	const convert = "save it as a 16-bit grey PNG, as with `gdal_translate -of PNG -ot UInt16 -scale LOWEST HIGHEST 0 65535 in.tif out.png`"
	var unsupported tiff.UnsupportedError
	switch {
	case bytes.HasPrefix(file, []byte("II+\x00")), bytes.HasPrefix(file, []byte("MM\x00+")):
		return errors.New("a BigTIFF can't be read: " + convert)
	case errors.As(err, &unsupported):
		return fmt.Errorf("a TIFF with %s can't be read: %s", kindOfTIFF(file, unsupported), convert)
	case format == "png":
		return fmt.Errorf("the PNG is truncated or corrupt: %w", err)
	case format == "tiff":
		return fmt.Errorf("the TIFF is truncated or corrupt: %w", err)
	}
	return errors.New("not a readable PNG or TIFF; a headerless file's name must end in .r16, .raw or .hgt")
}

// kindOfTIFF names what is unusual about a TIFF, where the library's own words are only the name of a tag.
func kindOfTIFF(file []byte, unsupported tiff.UnsupportedError) string {
	const bitsTag, compressionTag, formatTag = 258, 259, 339
	bits, compression := tiffTag(file, bitsTag), tiffTag(file, compressionTag)
	compressions := map[int]string{6: "JPEG", 7: "JPEG", 34712: "JPEG 2000", 34887: "LERC", 34925: "LZMA", 50000: "Zstandard", 50001: "WebP"}
	switch format := tiffTag(file, formatTag); {
	case format == 2:
		return fmt.Sprintf("signed %d-bit samples", bits)
	case format == 3:
		return fmt.Sprintf("%d-bit floating-point samples", bits)
	case !slices.Contains([]int{0, 1, 8, 16}, bits):
		return fmt.Sprintf("%d-bit samples", bits)
	case compressions[compression] != "":
		return compressions[compression] + " compression"
	}
	return "this feature (" + string(unsupported) + ")"
}

// tiffTag returns a tag of the first image if it is one short number, and otherwise 0. The library has read that directory.
func tiffTag(file []byte, tag uint16) int {
	const entryBytes, short = 12, 3
	var order binary.ByteOrder = binary.LittleEndian
	if file[0] == 'M' {
		order = binary.BigEndian
	}
	directory := file[order.Uint32(file[4:]):]
	for entry := range slices.Chunk(directory[2:][:entryBytes*int(order.Uint16(directory))], entryBytes) {
		if order.Uint16(entry) == tag && order.Uint16(entry[2:]) == short && order.Uint32(entry[4:]) == 1 {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 0
}
