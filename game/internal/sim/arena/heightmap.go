package arena

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"hypersomnia/cosmos/terrain"
)

// MaxHeightmapBytes limits a PNG: the largest image fits even uncompressed, at eight bytes a pixel.
const MaxHeightmapBytes = 160 << 20

// Levels relates a heightmap's grey levels to heights.
type Levels struct {
	// Centimetres is the height of one level. It is at least 1.
	Centimetres int32
	// Sea is the level of height 0.
	Sea uint16
}

// ReadHeightmap returns the terrain in a grey PNG, one pixel a metre. A level
// is the pixel's own value: up to 255 at 8 bits, and up to 65,535 at 16. The
// ground follows from height and steepness.
func ReadHeightmap(file []byte, levels Levels) (*terrain.Field, error) {
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("not a readable PNG: %w", err)
	}
	field, err := terrain.New(config.Width, config.Height)
	if err != nil {
		return nil, fmt.Errorf("the image is oversized: %w", err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the PNG is truncated or corrupt: %w", err)
	}
	pixels := decoded.(image.RGBA64Image) // as is every image that the PNG decoder makes
	shift := 8
	if model := pixels.ColorModel(); model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
		shift = 0
	}
	for y := range config.Height {
		for x := range config.Width {
			height, err := levels.height(pixels.RGBA64At(x, y), shift)
			if err != nil {
				return nil, fmt.Errorf("pixel (%d, %d) %w", x, y, err)
			}
			field.Set(x, y, height)
		}
	}
	for y := range config.Height {
		for x := range config.Width {
			field.SetGround(x, y, field.NaturalGround(x, y))
		}
	}
	return field, nil
}

func (l Levels) height(pixel color.RGBA64, shift int) (terrain.Centimetres, error) {
	height := (int64(pixel.R>>shift) - int64(l.Sea)) * int64(l.Centimetres)
	switch {
	case pixel.A != math.MaxUint16:
		return 0, errors.New("is transparent: a heightmap must be opaque")
	case pixel.R != pixel.G || pixel.R != pixel.B:
		return 0, errors.New("is coloured: a heightmap must be grey")
	case height != int64(terrain.Centimetres(height)):
		return 0, fmt.Errorf("would be %d cm high, which doesn't fit 32 bits", height)
	}
	return terrain.Centimetres(height), nil
}

// WriteHeightmap writes the heights as a 16-bit grey PNG. If any height has no
// level of its own, it writes nothing and says what would fit.
func WriteHeightmap(w io.Writer, field *terrain.Field, levels Levels) error {
	step, sea := int64(levels.Centimetres), int64(levels.Sea)
	lowest, highest := field.Range()
	if int64(lowest) < -sea*step || int64(highest) > (math.MaxUint16-sea)*step {
		err := fmt.Errorf("heights from %d to %d cm don't fit the levels, which span %d to %d cm",
			lowest, highest, -sea*step, (math.MaxUint16-sea)*step)
		return withAdvice(err, field)
	}
	pixels := image.NewGray16(image.Rect(0, 0, field.Width(), field.Height()))
	for y := range field.Height() {
		for x := range field.Width() {
			height := int64(field.At(x, y))
			if height%step != 0 {
				return withAdvice(fmt.Errorf("the height at (%d, %d), %d cm, doesn't fit levels of %d cm", x, y, height, step), field)
			}
			pixels.SetGray16(x, y, color.Gray16{Y: uint16(height/step + sea)})
		}
	}
	return png.Encode(w, pixels)
}

// withAdvice adds the flags that would export a field exactly, if any would.
func withAdvice(err error, field *terrain.Field) error {
	lowest, highest := field.Range()
	bottom, top := min(int64(lowest), 0), max(int64(highest), 0)
	step := int64(1)
	if top-bottom > math.MaxUint16 {
		step = coarsestStep(field)
	}
	if (top-bottom)/step > math.MaxUint16 || step > math.MaxInt32 {
		return err
	}
	return fmt.Errorf("%w; try --cm-per-level %d --sea-level %d", err, step, -bottom/step)
}

// coarsestStep returns the greatest common divisor of the heights.
func coarsestStep(field *terrain.Field) (step int64) {
	for y := range field.Height() {
		for x := range field.Width() {
			for rest := int64(field.At(x, y)); rest != 0; {
				step, rest = rest, step%rest
			}
		}
	}
	return max(step, -step)
}
