package recording

import (
	"bufio"
	"encoding"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"hypersomnia/game/internal/record/recording/internal/stored"
)

// container appends chunks to a file. It keeps its first error, and does nothing after it.
type container struct {
	out        *bufio.Writer
	compressor *zstd.Encoder
	size       int64
	index      stored.Index
	err        error
	scratch    []byte
}

func newContainer(w io.Writer) *container {
	c := &container{out: bufio.NewWriterSize(w, 1<<16), compressor: newCompressor()}
	c.write(preamble(Version))
	return c
}

func (c *container) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *container) write(data []byte) {
	if c.err == nil {
		_, c.err = c.out.Write(data)
		c.size += int64(len(data))
	}
}

// add appends a chunk and returns its number.
func (c *container) add(h header, payload []byte) int {
	number := len(c.index.Entries)
	if len(payload) > maxChunkBytes || number >= maxChunks {
		c.fail(fmt.Errorf("a recording holds at most %d chunks of %d bytes", maxChunks, maxChunkBytes))
	}
	if c.err != nil {
		return number
	}
	next := chunk{header: h, offset: c.size, length: uint32(len(payload))}
	var raw [headerBytes]byte
	c.write(next.appendHeader(raw[:0], payload))
	c.write(payload)
	next.appendTo(&c.index, payload)
	return number
}

func (c *chunk) appendTo(index *stored.Index, payload []byte) {
	index.Entries = append(index.Entries, stored.Entry{Kind: byte(c.kind), Track: c.track, Match: c.match, Tick: c.tick, Count: c.count, Length: c.length})
	if c.kind.summarised() {
		index.Payloads = append(index.Payloads, payload...)
	}
}

// encode returns a message's bytes, which are valid until the next call.
func (c *container) encode(message encoding.BinaryAppender) []byte {
	data, err := message.AppendBinary(c.scratch[:0])
	c.fail(err)
	c.scratch = data
	return data
}

func (c *container) compress(data []byte) []byte { return c.compressor.EncodeAll(data, nil) }

func (c *container) flush() error {
	if c.err == nil {
		c.err = c.out.Flush()
	}
	return c.err
}

// finish appends the index, and the end that points at it.
func (c *container) finish() error {
	offset := c.size
	c.add(header{kind: indexChunk, match: noMatch}, c.compress(c.encode(&c.index)))
	c.add(header{kind: endChunk, match: noMatch}, binary.LittleEndian.AppendUint64(nil, uint64(offset)))
	return c.flush()
}
