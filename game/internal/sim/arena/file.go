package arena

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"hypersomnia/cosmos/terrain"
)

// Why a file isn't a map. Every error of Decode wraps exactly one of these.
var (
	ErrForeign   = errors.New("not a Hypersomnia map")
	ErrTruncated = errors.New("the map is truncated")
	ErrCorrupt   = errors.New("the map is corrupt")
	ErrOversized = errors.New("the map is oversized")
	ErrNewer     = errors.New("the map is from a newer version of the game")
)

const (
	// Version is the newest version of the map file. Encode writes the oldest that can hold a map.
	Version = 2
	// Extension ends the name of a map file.
	Extension = ".hsmap"

	magic         = "HSMAP\r\n\x1a"
	checksumBytes = 4
	// headerBytes covers the magic, the Header and their checksum.
	headerBytes = len(magic) + 24 + checksumBytes
)

// Header is the start of a map file, laid out as it is stored.
type Header struct {
	Version       uint16
	Width, Height uint16
	NameBytes     uint16
	Objects       uint32
	HeightBytes   uint32
	GroundBytes   uint32
	ObjectBytes   uint32
}

func (h Header) fileBytes() int64 {
	return int64(headerBytes) + int64(h.NameBytes) + int64(h.HeightBytes) + int64(h.GroundBytes) + int64(h.ObjectBytes) + checksumBytes
}

// Encode returns the map's file. It refuses a map that Decode would refuse.
func Encode(m *Map) ([]byte, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	return encodeUnchecked(m), nil
}

func encodeUnchecked(m *Map) []byte {
	version := m.version()
	heights, grounds, objects := m.Terrain.EncodeHeights(), m.Terrain.EncodeGrounds(), encodeObjects(m.Objects, version)
	if version >= 2 {
		objects = append(encodeLooks(m), objects...)
	}
	return seal(Header{
		Version: version, Width: uint16(m.Terrain.Width()), Height: uint16(m.Terrain.Height()),
		NameBytes: uint16(len(m.Name)), Objects: uint32(len(m.Objects)),
		HeightBytes: uint32(len(heights)), GroundBytes: uint32(len(grounds)), ObjectBytes: uint32(len(objects)),
	}, slices.Concat([]byte(m.Name), heights, grounds, objects))
}

func (m *Map) version() uint16 {
	version := uint16(1)
	if m.Setting != (Setting{}) || len(m.Images) > 0 {
		version = 2
	}
	for _, o := range m.Objects {
		version = max(version, o.Kind.version())
	}
	return version
}

// seal puts the magic and the checksums around a header and a body.
func seal(h Header, body []byte) []byte {
	file, _ := binary.Append([]byte(magic), binary.LittleEndian, h) // a Header has a fixed size
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
	return binary.LittleEndian.AppendUint32(append(file, body...), crc32.ChecksumIEEE(body))
}

// sealed reports whether data ends with the checksum of the rest of it.
func sealed(data []byte) bool {
	end := len(data) - checksumBytes
	return crc32.ChecksumIEEE(data[:end]) == binary.LittleEndian.Uint32(data[end:])
}

// DecodeHeader returns the header that starts a file, once it is known to be
// whole and within the limits.
func DecodeHeader(file []byte) (Header, error) {
	var h Header
	if n := min(len(file), len(magic)); !bytes.Equal(file[:n], []byte(magic[:n])) {
		return h, ErrForeign
	}
	if len(file) < headerBytes {
		return h, fmt.Errorf("%w: it ends after %d bytes, inside its header", ErrTruncated, len(file))
	}
	_, _ = binary.Decode(file[len(magic):], binary.LittleEndian, &h) // the length was checked
	switch {
	case h.Version > Version:
		return h, fmt.Errorf("%w: its format is version %d, and this build reads up to %d", ErrNewer, h.Version, Version)
	case !sealed(file[:headerBytes]):
		return h, fmt.Errorf("%w: the header's checksum doesn't match", ErrCorrupt)
	case h.Version == 0 || h.Width == 0 || h.Height == 0:
		return h, fmt.Errorf("%w: the header says version %d and %d x %d m", ErrCorrupt, h.Version, h.Width, h.Height)
	case h.Width > terrain.MaxSide || h.Height > terrain.MaxSide:
		return h, fmt.Errorf("%w: %d x %d m, and the limit is %d m a side", ErrOversized, h.Width, h.Height, terrain.MaxSide)
	case h.Objects > MaxObjects:
		return h, fmt.Errorf("%w: %d objects, and the limit is %d", ErrOversized, h.Objects, MaxObjects)
	case h.fileBytes() > MaxFileBytes:
		return h, fmt.Errorf("%w: %d bytes, and the limit is %d", ErrOversized, h.fileBytes(), MaxFileBytes)
	}
	return h, nil
}

// Decode returns the map in a file. Lengths, limits and checksums are checked
// before anything is allocated, and the map that it returns passes Validate.
func Decode(file []byte) (*Map, error) {
	h, err := DecodeHeader(file)
	switch {
	case err != nil:
		return nil, err
	case int64(len(file)) < h.fileBytes():
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", ErrTruncated, len(file), h.fileBytes())
	case int64(len(file)) > h.fileBytes():
		return nil, fmt.Errorf("%w: data follows its %d bytes", ErrCorrupt, h.fileBytes())
	case !sealed(file[headerBytes:]):
		return nil, fmt.Errorf("%w: the checksum doesn't match", ErrCorrupt)
	}
	m, err := decodeBody(h, bytes.NewBuffer(file[headerBytes:]))
	if err != nil && !errors.Is(err, ErrOversized) {
		err = fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	return m, err
}

func decodeBody(h Header, body *bytes.Buffer) (*Map, error) {
	name := string(body.Next(int(h.NameBytes)))
	heights, grounds := body.Next(int(h.HeightBytes)), body.Next(int(h.GroundBytes))
	field, err := terrain.Decode(int(h.Width), int(h.Height), heights, grounds)
	if err != nil {
		return nil, err
	}
	m, objects := &Map{Name: name, Terrain: field}, body.Next(int(h.ObjectBytes))
	if h.Version >= 2 {
		if objects, err = decodeLooks(m, objects); err != nil {
			return nil, err
		}
	}
	if m.Objects, err = decodeObjects(objects, int(h.Objects), h.Version); err != nil {
		return nil, fmt.Errorf("objects: %w", err)
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if m.version() > h.Version {
		return nil, fmt.Errorf("it has objects that version %d doesn't", h.Version)
	}
	return m, nil
}
