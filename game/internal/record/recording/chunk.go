package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Why a file can't be opened, or read to its end.
var (
	ErrForeign = errors.New("not a Hypersomnia recording")
	ErrNewer   = errors.New("the recording is from a newer version of the game")
	ErrDamaged = errors.New("damaged")
)

const (
	// Version is the version of the container that a Writer writes. Version 1 differs only in holding no later ruleset than 1.
	Version = 2

	magic = "HSREC\r\n\x1a"
	// The preamble is the magic, the version and their checksum.
	preambleBytes = len(magic) + 2 + 4
	headerBytes   = 22

	// MaxSegmentTicks is the most turns after one keyframe.
	MaxSegmentTicks = 10 * rules.Second
	// MaxClients is the most client tracks in a file.
	MaxClients = rules.MaxPlayers

	maxChunks     = 1 << 22
	maxChunkBytes = arena.MaxFileBytes // stored or decompressed
	maxTick       = 1<<31 - 1
	chunkTicks    = int(rules.Second)
	// noMatch is the match of a chunk that has none. It also limits the matches in a file.
	noMatch = 1<<16 - 1
)

// kind says what a chunk holds. The numbers are stored.
type kind uint8

const (
	headingChunk kind = iota + 1
	mapChunk
	matchChunk
	stretchChunk
	rosterChunk
	keyframeChunk
	turnsChunk
	notesChunk
	arrivalsChunk
	receiptChunk
	sealChunk
	endorsementsChunk
	stepsChunk
	detourChunk
	marksChunk
	viewsChunk
	indexChunk
	endChunk
)

func (k kind) String() string {
	if k < headingChunk || k > endChunk {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return [...]string{
		"heading", "map", "match", "stretch", "roster", "keyframe", "turns", "notes", "arrivals",
		"receipt", "seal", "endorsements", "steps", "detour", "marks", "views", "index", "end",
	}[k-headingChunk]
}

// summarised reports whether the index repeats the payloads of this kind.
func (k kind) summarised() bool {
	return k == headingChunk || k == matchChunk || k == stretchChunk || k == rosterChunk || k == notesChunk || k == marksChunk
}

// receipted reports whether a segment's receipt covers the chunks of this kind.
func (k kind) receipted() bool { return k >= keyframeChunk && k <= arrivalsChunk }

// header says what a chunk is about.
type header struct {
	kind  kind
	track uint8 // the client, in a client track's chunks
	match uint16
	tick  uint32 // the match's, or the recording's in a chunk with no match
	count uint16 // the ticks covered; in a keyframe, 1 for a break
}

// chunk is a header and the place of its payload.
type chunk struct {
	header
	number int
	offset int64 // of the header
	length uint32
}

func (c *chunk) end() int64 { return c.offset + headerBytes + int64(c.length) }

// damaged returns the error that names this chunk.
func (c *chunk) damaged(cause error) error {
	return fmt.Errorf("chunk %d (%s, at byte %d) is %w: %w", c.number, c.kind, c.offset, ErrDamaged, cause)
}

func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }

// headerSum covers the chunk's offset too, so a chunk holds only in its own place.
func headerSum(fields []byte, offset int64) uint32 {
	return crc32.Update(checksum(fields), crc32.IEEETable, binary.LittleEndian.AppendUint64(nil, uint64(offset)))
}

func (c *chunk) appendHeader(dst, payload []byte) []byte {
	le, start := binary.LittleEndian, len(dst)
	dst = le.AppendUint16(append(dst, byte(c.kind), c.track), c.match)
	dst = le.AppendUint16(le.AppendUint32(dst, c.tick), c.count)
	dst = le.AppendUint32(le.AppendUint32(dst, c.length), checksum(payload))
	return le.AppendUint32(dst, headerSum(dst[start:], c.offset))
}

var errCutShort = errors.New("the file ends inside it")

// readChunk reads and checks the chunk at an offset, in a file of that size.
func readChunk(r io.ReaderAt, size, offset int64, number int) (chunk, []byte, error) {
	le, c := binary.LittleEndian, chunk{number: number, offset: offset}
	var raw [headerBytes]byte
	if offset+headerBytes > size {
		return c, nil, errCutShort
	}
	if _, err := r.ReadAt(raw[:], offset); err != nil {
		return c, nil, err
	}
	c.header = header{kind(raw[0]), raw[1], le.Uint16(raw[2:]), le.Uint32(raw[4:]), le.Uint16(raw[8:])}
	c.length = le.Uint32(raw[10:])
	switch {
	case le.Uint32(raw[18:]) != headerSum(raw[:18], offset):
		return c, nil, c.damaged(errors.New("its header's checksum is wrong, so it was changed or moved"))
	case c.length > maxChunkBytes:
		return c, nil, c.damaged(fmt.Errorf("it has %d bytes, and the limit is %d", c.length, maxChunkBytes))
	case c.end() > size:
		return c, nil, errCutShort
	}
	payload := make([]byte, c.length)
	if n, err := r.ReadAt(payload, offset+headerBytes); n < len(payload) {
		return c, nil, err
	}
	if checksum(payload) != le.Uint32(raw[14:]) {
		return c, nil, c.damaged(errors.New("its checksum is wrong"))
	}
	return c, payload, nil
}

func preamble(version uint16) []byte {
	head := binary.LittleEndian.AppendUint16([]byte(magic), version)
	return binary.LittleEndian.AppendUint32(head, checksum(head))
}

// checkPreamble returns errCutShort for the beginning of a good one.
func checkPreamble(head []byte) error {
	knownEnding := false
	for known := uint16(1); known <= Version; known++ {
		switch want := preamble(known); {
		case bytes.Equal(head, want):
			return nil
		case len(head) >= len(magic) && bytes.HasPrefix(want, head):
			return errCutShort
		case bytes.HasSuffix(head, want[len(magic):]):
			knownEnding = true
		}
	}
	if len(head) < preambleBytes {
		return ErrForeign
	}
	version := binary.LittleEndian.Uint16(head[len(magic):])
	switch {
	case version > Version && bytes.Equal(head, preamble(version)):
		return fmt.Errorf("%w: it has version %d, and this one reads up to %d", ErrNewer, version, Version)
	case bytes.HasPrefix(head, []byte(magic)) || knownEnding:
		return fmt.Errorf("the file's first %d bytes are %w", preambleBytes, ErrDamaged)
	}
	return ErrForeign
}

const windowBytes = 1 << 20

// The options are always in range, so neither constructor can fail.

func newCompressor() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
		zstd.WithWindowSize(windowBytes), zstd.WithLowerEncoderMem(true))
	return encoder
}

// newDecompressor returns one that refuses to make more than limit bytes, or a window's worth if that is more.
func newDecompressor(limit int64) *zstd.Decoder {
	limit = min(max(limit, windowBytes), maxChunkBytes)
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(uint64(limit)))
	return decoder
}
