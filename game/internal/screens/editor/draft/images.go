package draft

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	"image/png"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
)

// The limits of an image file, which is shrunk to those of a map.
const (
	maxSourceSide  = 8192
	maxSourceBytes = 64 << 20
)

var errTooManyImages = fmt.Errorf("a map holds at most %d images", arena.MaxImages)

// ReadImage returns a PNG or a JPEG as a map can hold it: shrunk if need be, and without the file's metadata.
func ReadImage(path string) (_ arena.Image, shrunk bool, _ error) {
	file, err := userfiles.ReadFile(path, maxSourceBytes)
	if err != nil {
		return arena.Image{}, false, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	if longer := max(config.Width, config.Height); err == nil && longer > maxSourceSide {
		return arena.Image{}, false, fmt.Errorf("%s has %d pixels a side, and the limit is %d", path, longer, maxSourceSide)
	}
	var source image.Image
	if err == nil {
		source, _, err = image.Decode(bytes.NewReader(file))
	}
	if err != nil {
		return arena.Image{}, false, fmt.Errorf("%s is not a readable PNG or JPEG: %w", path, err)
	}
	longer := max(config.Width, config.Height, 1)
	for side := min(longer, arena.MaxImageSide); ; side = side * 7 / 8 {
		pixels := image.NewNRGBA(image.Rect(0, 0, max(config.Width*side/longer, 1), max(config.Height*side/longer, 1)))
		draw.CatmullRom.Scale(pixels, pixels.Rect, source, source.Bounds(), draw.Src, nil)
		var out strings.Builder
		if err := png.Encode(&out, pixels); err != nil || out.Len() <= arena.MaxImageBytes {
			return arena.Image{Name: arena.NameOf(path), Span: 4 * fixed.Metre, PNG: out.String()}, side < longer, err
		}
	}
}

// withImage returns a list that has an image, and its index there.
func withImage(images []arena.Image, wanted arena.Image) ([]arena.Image, uint8) {
	if i := slices.IndexFunc(images, func(other arena.Image) bool { return other.PNG == wanted.PNG }); i >= 0 {
		return images, uint8(i)
	}
	return append(slices.Clip(images), wanted), uint8(len(images))
}

// setImages replaces the list. No list is ever changed in place, since the history shares them.
func (d *Draft) setImages(images []arena.Image) {
	if !slices.Equal(images, d.Map.Images) {
		d.editing()
		d.Map.Images = images
	}
}

// AddImage puts an image in the map, unless it is there, and returns its index.
func (d *Draft) AddImage(added arena.Image) (uint8, error) {
	images, index := withImage(d.Map.Images, added)
	if len(images) > arena.MaxImages {
		return 0, errTooManyImages
	}
	d.setImages(images)
	return index, nil
}

// SetSpan changes how wide a copy of an image is in a texture.
func (d *Draft) SetSpan(index uint8, span fixed.Metres) {
	images := slices.Clone(d.Map.Images)
	images[index].Span = min(max(span, arena.MinImageSpan), arena.MaxImageSpan)
	d.setImages(images)
}

// RemoveImage takes an image out of the map, with the objects that show it.
func (d *Draft) RemoveImage(index uint8) {
	d.remove(d.find(func(o arena.Object) bool { return o.Kind.Is(arena.Pictured) && o.Image == index }))
	for _, i := range d.find(func(o arena.Object) bool { return o.Image > index }) {
		o := d.Map.Objects[i]
		o.Image--
		d.setObject(i, o)
	}
	d.setImages(slices.Delete(slices.Clone(d.Map.Images), int(index), int(index)+1))
}
