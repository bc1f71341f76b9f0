package arena

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"strings"

	"hypersomnia/cosmos/fixed"
)

// The limits of a map's images. Together they fill one texture of 2,048 pixels a side.
const (
	MaxImages     = 16
	MaxImageSide  = 512
	MaxImageBytes = 1 << 20
	MinImageSpan  = fixed.Metre / 2
	MaxImageSpan  = 64 * fixed.Metre
)

// Image is a picture by the map's maker, which travels in the map's file.
type Image struct {
	Name string
	// Span is how wide one copy of it is in a Texture.
	Span fixed.Metres
	// PNG is the file. As a string it can be shared between copies of a map, and be a cache's key.
	PNG string
}

// Size returns the width and height in pixels, without decoding any.
func (i Image) Size() (image.Point, error) {
	config, err := png.DecodeConfig(strings.NewReader(i.PNG))
	return image.Pt(config.Width, config.Height), err
}

// Pixels decodes the image, if it is within the limits and undamaged. It can't fail for an image of a valid map.
func (i Image) Pixels() (image.Image, error) {
	if err := i.screen(); err != nil {
		return nil, err
	}
	return png.Decode(strings.NewReader(i.PNG))
}

// screen makes every check that needs no decompression.
func (i Image) screen() error {
	if len(i.PNG) > MaxImageBytes {
		return fmt.Errorf("%w: %d bytes, and the limit is %d", ErrOversized, len(i.PNG), MaxImageBytes)
	}
	if i.Span < MinImageSpan || i.Span > MaxImageSpan {
		return fmt.Errorf("it can't be %.2f m wide", i.Span.Float())
	}
	size, err := i.Size()
	if err != nil {
		return err
	}
	if size.X > MaxImageSide || size.Y > MaxImageSide {
		return fmt.Errorf("%w: %d x %d pixels, and the limit is %d a side", ErrOversized, size.X, size.Y, MaxImageSide)
	}
	return errors.Join(checkChunks([]byte(i.PNG)), validateName(i.Name))
}

// checkChunks follows a PNG from its signature to its end, by each chunk's length and checksum.
func checkChunks(file []byte) error {
	const signatureBytes, framingBytes = 8, 12
	for rest := file[signatureBytes:]; len(rest) >= framingBytes; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-framingBytes) {
			break
		}
		chunk := rest[4:][:4+length]
		if crc32.ChecksumIEEE(chunk) != binary.BigEndian.Uint32(rest[8+length:]) {
			return fmt.Errorf("the checksum of its %q chunk doesn't match", chunk[:4])
		}
		if rest = rest[framingBytes+length:]; string(chunk) == "IEND" && len(rest) == 0 {
			return nil
		}
	}
	return errors.New("its chunks don't end where it does")
}

// validateImages decodes none until all have been screened. It decodes each then, so that no screen meets one that fails.
func validateImages(images []Image) error {
	if len(images) > MaxImages {
		return fmt.Errorf("%w: %d images, and the limit is %d", ErrOversized, len(images), MaxImages)
	}
	decode := func(i Image) error {
		_, err := i.Pixels()
		return err
	}
	for _, check := range []func(Image) error{Image.screen, decode} {
		for n, i := range images {
			if err := check(i); err != nil {
				return fmt.Errorf("image %d: %w", n, err)
			}
		}
	}
	return nil
}
