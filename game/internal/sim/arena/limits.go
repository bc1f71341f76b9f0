package arena

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"hypersomnia/cosmos/fixed"
)

// The limits of a map, beside terrain.MaxSide and each kind's sizes.
const (
	MaxObjects   = 1_000_000
	MaxNameBytes = 64
	// MaxFixed is the most scenery. It is lower, since physics keeps far more of a wall than the map does.
	MaxFixed = 200_000
	// MaxFootprint bounds, in square metres, the sum of the scenery's
	// upright bounds, and so the size of every index built over them.
	MaxFootprint = 32 << 20
	// MaxFileBytes is above the size of any map within the other limits.
	MaxFileBytes = 128 << 20
)

// Validate reports the first limit that the map breaks. It doesn't judge
// whether the map can be played: Check does.
func (m *Map) Validate() error {
	if m.Terrain == nil {
		return errors.New("the map has no terrain")
	}
	if err := validateName(m.Name); err != nil {
		return err
	}
	if m.Time >= TimeCount || m.Backdrop >= BackdropCount {
		return fmt.Errorf("there is no time of day %d, or no backdrop %d", m.Time, m.Backdrop)
	}
	if len(m.Objects) > MaxObjects {
		return fmt.Errorf("%w: %d objects, and the limit is %d", ErrOversized, len(m.Objects), MaxObjects)
	}
	var footprint int64
	for i, o := range m.Objects {
		if err := o.validate(m.Size(), len(m.Images)); err != nil {
			return fmt.Errorf("object %d (%v): %w", i, o.Kind, err)
		}
		if o.Kind.Scenery() {
			lo, hi := o.Bounds()
			footprint += int64((hi.X-lo.X)/fixed.Metre+1) * int64((hi.Y-lo.Y)/fixed.Metre+1)
		}
	}
	if count := m.count(Kind.Scenery); count > MaxFixed {
		return fmt.Errorf("%w: %d fixed objects, and the limit is %d", ErrOversized, count, MaxFixed)
	}
	if footprint > MaxFootprint {
		return fmt.Errorf("%w: fixed objects cover %d square metres, and the limit is %d", ErrOversized, footprint, MaxFootprint)
	}
	return validateImages(m.Images)
}

func (m *Map) count(counts func(Kind) bool) (count int) {
	for _, o := range m.Objects {
		if counts(o.Kind) {
			count++
		}
	}
	return count
}

func validateName(name string) error {
	if len(name) > MaxNameBytes {
		return fmt.Errorf("%w: a name has %d bytes, and the limit is %d", ErrOversized, len(name), MaxNameBytes)
	}
	if CleanName(name) != name {
		return fmt.Errorf("the name %q isn't printable text", name)
	}
	return nil
}

// CleanName returns as much of text as a map's name can hold.
func CleanName(text string) string {
	var name strings.Builder
	for _, r := range text {
		if name.Len()+utf8.RuneLen(r) > MaxNameBytes {
			break
		}
		if r != utf8.RuneError && unicode.IsGraphic(r) {
			name.WriteRune(r)
		}
	}
	return name.String()
}

func (o Object) validate(mapSize fixed.Vec, images int) error {
	switch {
	case o.Kind >= KindCount:
		return errors.New("no such kind")
	case o.Team > Resistance:
		return fmt.Errorf("there is no %v", o.Team)
	case o.Pos.X < 0 || o.Pos.Y < 0 || o.Pos.X > mapSize.X || o.Pos.Y > mapSize.Y:
		return fmt.Errorf("its centre (%.1f, %.1f) is outside the map", o.Pos.X.Float(), o.Pos.Y.Float())
	case o.Kind.Is(Pictured) && int(o.Image) >= images, !o.Kind.Is(Pictured) && o.Image != 0:
		return fmt.Errorf("it can't show image %d", o.Image)
	case o.Kind.Fit(o.Size) != o.Size:
		return fmt.Errorf("it can't measure %.2f x %.2f m", o.Size.X.Float(), o.Size.Y.Float())
	}
	return nil
}
