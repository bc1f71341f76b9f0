package arena

import (
	"encoding/binary"
	"errors"
	"fmt"

	"hypersomnia/cosmos/fixed"
)

// Setting is how a map looks as a whole. No rule reads it. Its zero value is that of every map of version 1.
type Setting struct {
	Time     TimeOfDay
	Backdrop Backdrop
}

// TimeOfDay is how a map is lit.
type TimeOfDay uint8

// The times of day. Their numbers are stored in map files.
const (
	Night TimeOfDay = iota
	Dusk
	Day
	TimeCount
)

func (t TimeOfDay) String() string { return [TimeCount]string{"Night", "Dusk", "Day"}[t] }

// Backdrop is what stands on dry land beyond a map's edge.
type Backdrop uint8

// The backdrops. Their numbers are stored in map files.
const (
	Towers Backdrop = iota
	OpenLand
	Forest
	Rocks
	BackdropCount
)

func (b Backdrop) String() string {
	return [BackdropCount]string{"Towers", "Open", "Forest", "Rocks"}[b]
}

// imageHead comes before an image's name and its PNG.
type imageHead struct {
	NameBytes uint16
	Span      fixed.Metres
	PNGBytes  uint32
}

// encodeLooks returns what version 2 stores before the objects: the setting and the images.
func encodeLooks(m *Map) []byte {
	data := []byte{byte(m.Time), byte(m.Backdrop), byte(len(m.Images))}
	for _, image := range m.Images {
		data, _ = binary.Append(data, binary.LittleEndian, imageHead{uint16(len(image.Name)), image.Span, uint32(len(image.PNG))}) // it has a fixed size
		data = append(append(data, image.Name...), image.PNG...)
	}
	return data
}

// decodeLooks fills them in, unchecked, and returns the data that follows them.
func decodeLooks(m *Map, data []byte) (rest []byte, err error) {
	short := errors.New("the images are longer than their section")
	if len(data) < 3 {
		return nil, short
	}
	m.Setting, rest = Setting{TimeOfDay(data[0]), Backdrop(data[1])}, data[3:]
	for i := range data[2] {
		var head imageHead
		n, err := binary.Decode(rest, binary.LittleEndian, &head)
		if rest = rest[n:]; err != nil || int64(head.NameBytes)+int64(head.PNGBytes) > int64(len(rest)) {
			return nil, short
		}
		if head.PNGBytes > MaxImageBytes {
			return nil, fmt.Errorf("%w: image %d has %d bytes, and the limit is %d", ErrOversized, i, head.PNGBytes, MaxImageBytes)
		}
		name, png := rest[:head.NameBytes], rest[head.NameBytes:][:head.PNGBytes]
		m.Images, rest = append(m.Images, Image{string(name), head.Span, string(png)}), rest[len(name)+len(png):]
	}
	return rest, nil
}
