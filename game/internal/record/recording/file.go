package recording

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/zstd"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording/internal/stored"
)

// File is an open recording. It is safe for several goroutines, and none may change its fields.
type File struct {
	Source  Source
	Started time.Time
	Game    string
	Size    int64

	// First and Last are its ticks. First is 0 except in a clip, which keeps its original's numbers.
	First, Last Tick
	Matches     []*MatchTrack
	Clients     int    // the number of client tracks
	Notes       []Note // in order of time

	// Truncated says that the file was cut short, or is still being written.
	Truncated bool
	// Damage names the chunk at which a scan had to stop. The File holds what precedes it.
	Damage error

	in           io.ReaderAt
	decompressor *zstd.Decoder
	chunks       []*chunk
	stretches    []stretch
	views        []*chunk
	open         *Segment // while chunks are being added: the one without a receipt
}

// Progress is told how many of a file's bytes a scan has read. An error stops the scan.
type Progress func(done, total int64) error

// Open reads a recording's index. If there is none, it scans the whole file
// instead and tells progress, which may be nil.
func Open(path string, progress Progress) (*File, error) { return open(path, Read, progress) }

// OpenChecked is Open, but it always scans: it checks every byte, and the index against the chunks.
func OpenChecked(path string, progress Progress) (*File, error) { return open(path, Scan, progress) }

func open(path string, read func(io.ReaderAt, int64, Progress) (*File, error), progress Progress) (*File, error) {
	// Opening a pipe would wait for ever.
	if info, err := userfiles.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %w: it is not a regular file", path, ErrForeign)
	}
	in, err := userfiles.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := in.Stat()
	var f *File
	if err == nil {
		f, err = read(in, info.Size(), progress)
	}
	if err != nil {
		_ = in.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() error {
	if closer, ok := f.in.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func newFile(in io.ReaderAt, size int64) (*File, error) {
	head := make([]byte, min(size, int64(preambleBytes)))
	if n, err := in.ReadAt(head, 0); n < len(head) {
		return nil, err
	}
	if err := checkPreamble(head); err != nil && !errors.Is(err, errCutShort) {
		return nil, err
	}
	return &File{Size: size, in: in, decompressor: newDecompressor(maxChunkBytes)}, nil
}

// Read is Open for a recording that isn't in a file of its own.
func Read(in io.ReaderAt, size int64, progress Progress) (*File, error) {
	f, err := newFile(in, size)
	if err != nil {
		return nil, err
	}
	if f.readIndex() != nil {
		return Scan(in, size, progress)
	}
	f.complete()
	return f, nil
}

const endBytes = headerBytes + 8

var errNoIndex = errors.New("it doesn't describe the chunks before it")

func (f *File) readIndex() error {
	end, pointer, err := readChunk(f.in, f.Size, max(f.Size-endBytes, 0), 0)
	if err != nil || end.kind != endChunk || len(pointer) != 8 || binary.LittleEndian.Uint64(pointer) > uint64(f.Size) {
		return errNoIndex
	}
	c, payload, err := readChunk(f.in, f.Size, int64(binary.LittleEndian.Uint64(pointer)), 0)
	if err != nil || c.kind != indexChunk {
		return errNoIndex
	}
	var index stored.Index
	if data, err := f.decompressIndex(payload); err != nil || index.UnmarshalBinary(data) != nil {
		return errNoIndex
	}
	offset := int64(preambleBytes)
	for number, e := range index.Entries {
		next := &chunk{header{kind(e.Kind), e.Track, e.Match, e.Tick, e.Count}, number, offset, e.Length}
		if next.end() > c.offset {
			return errNoIndex
		}
		var payload []byte
		if next.kind.summarised() {
			if int64(e.Length) > int64(len(index.Payloads)) {
				return errNoIndex
			}
			payload, index.Payloads = index.Payloads[:e.Length], index.Payloads[e.Length:]
		}
		if err := f.add(next, payload); err != nil {
			return err
		}
		offset = next.end()
	}
	if offset != c.offset {
		return errNoIndex
	}
	return nil
}

// decompressIndex relies on an index being smaller than the file, of which it repeats a part.
func (f *File) decompressIndex(payload []byte) ([]byte, error) {
	return newDecompressor(f.Size).DecodeAll(payload, nil)
}

// Scan is OpenChecked for a recording that isn't in a file of its own.
func Scan(in io.ReaderAt, size int64, progress Progress) (*File, error) {
	f, err := newFile(in, size)
	if err != nil {
		return nil, err
	}
	err = f.scan(progress)
	switch {
	case errors.Is(err, errCutShort):
		f.Truncated = true
	case errors.Is(err, ErrDamaged):
		f.Damage = err
	case err != nil:
		return nil, err
	}
	f.complete()
	return f, nil
}

func (f *File) scan(progress Progress) error {
	var index stored.Index
	for offset := int64(preambleBytes); ; {
		c, payload, err := f.scanChunk(offset, len(f.chunks))
		switch {
		case err != nil:
			return err
		case c.kind == indexChunk:
			return f.checkEnding(&c, payload, &index)
		}
		if err := f.add(&c, payload); err != nil {
			return c.damaged(err)
		}
		c.appendTo(&index, payload)
		offset = c.end()
		if progress != nil && c.number%64 == 0 {
			if err := progress(offset, f.Size); err != nil {
				return err
			}
		}
	}
}

// scanChunk is readChunk, but it looks at the rest of the file to tell a cut from damage.
func (f *File) scanChunk(offset int64, number int) (chunk, []byte, error) {
	c, payload, err := readChunk(f.in, f.Size, offset, number)
	switch {
	case errors.Is(err, ErrDamaged) && f.zerosFrom(offset):
		err = errCutShort
	case errors.Is(err, errCutShort) && f.hasEnd():
		err = c.damaged(errors.New("bytes are missing from it, yet the file has its end"))
	}
	return c, payload, err
}

// hasEnd reports whether the file closes with an end chunk, wherever that was written.
func (f *File) hasEnd() bool {
	var last [endBytes]byte
	n, _ := f.in.ReadAt(last[:], max(f.Size-endBytes, 0))
	want := (&chunk{header: header{kind: endChunk, match: noMatch}, length: 8}).appendHeader(nil, last[headerBytes:])
	return n == endBytes && bytes.HasPrefix(last[:], want[:headerBytes-4])
}

// zerosFrom reports whether the rest of the file is blank, as a power cut can leave it.
func (f *File) zerosFrom(offset int64) bool {
	for block := make([]byte, 1<<16); offset < f.Size; {
		n, _ := f.in.ReadAt(block[:min(int64(len(block)), f.Size-offset)], offset)
		if n == 0 || len(bytes.TrimLeft(block[:n], "\x00")) > 0 {
			return false
		}
		offset += int64(n)
	}
	return true
}

func (f *File) checkEnding(c *chunk, payload []byte, scanned *stored.Index) error {
	want, _ := scanned.AppendBinary(nil) // what can't be encoded matches no index
	if got, err := f.decompressIndex(payload); err != nil || !bytes.Equal(got, want) {
		return c.damaged(errNoIndex)
	}
	end, pointer, err := f.scanChunk(c.end(), c.number+1)
	switch {
	case err != nil:
		return err
	case end.kind != endChunk || !bytes.Equal(pointer, binary.LittleEndian.AppendUint64(nil, uint64(c.offset))):
		return end.damaged(errors.New("the index isn't followed by an end that points at it"))
	case end.end() != f.Size:
		return end.damaged(fmt.Errorf("%d bytes follow the end", f.Size-end.end()))
	}
	return nil
}

func (f *File) read(c *chunk) ([]byte, error) {
	found, payload, err := readChunk(f.in, f.Size, c.offset, c.number)
	if errors.Is(err, errCutShort) || err == nil && found != *c {
		return nil, c.damaged(errors.New("it isn't what the index says"))
	}
	return payload, err
}

func (f *File) decode(c *chunk, message encoding.BinaryUnmarshaler) error {
	payload, err := f.read(c)
	if err != nil {
		return err
	}
	if c.kind == viewsChunk {
		payload, err = f.decompressor.DecodeAll(payload, nil)
	}
	if err == nil {
		err = message.UnmarshalBinary(payload)
	}
	if err != nil {
		return c.damaged(err)
	}
	return nil
}
