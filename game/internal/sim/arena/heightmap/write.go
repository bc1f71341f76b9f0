package heightmap

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"hypersomnia/cosmos/terrain"
)

// Levels relates the grey levels of an export to heights.
type Levels struct {
	// Centimetres is the height of one level. It is at least 1.
	Centimetres int32
	// Sea is the level of height 0.
	Sea uint16
}

// Write writes the heights as a 16-bit grey PNG. If any height has no
// level of its own, it writes nothing and says what would fit.
func Write(w io.Writer, field *terrain.Field, levels Levels) error {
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
