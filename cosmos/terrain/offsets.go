package terrain

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"math/bits"
)

// The base scheme: a block is its lowest height and each sample's offset from it.

// Chunk modes. Modes 1 to 4 are a block with offsets of that many bytes.
const (
	modeSplit     = 5
	modePredicted = 6
)

const subChunkSide = 4

// tiles yields the squares that cover area, row by row, cut to fit inside it.
func tiles(area image.Rectangle, side int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for y := area.Min.Y; y < area.Max.Y; y += side {
			for x := area.Min.X; x < area.Max.X; x += side {
				if !yield(image.Rect(x, y, min(x+side, area.Max.X), min(y+side, area.Max.Y))) {
					return
				}
			}
		}
	}
}

func (f *Field) chunks() iter.Seq[image.Rectangle] {
	return tiles(image.Rect(0, 0, f.width, f.height), ChunkSide)
}

func (f *Field) row(block image.Rectangle, y int) []Centimetres {
	return f.heights[y*f.width+block.Min.X : y*f.width+block.Max.X]
}

// spread returns a block's lowest height and its largest offset from that.
func (f *Field) spread(block image.Rectangle) (lowest Centimetres, offset uint32) {
	lowest, highest := Centimetres(math.MaxInt32), Centimetres(math.MinInt32)
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for _, h := range f.row(block, y) {
			lowest, highest = min(lowest, h), max(highest, h)
		}
	}
	return lowest, uint32(highest - lowest)
}

// appendChunk appends a chunk in the base scheme: whole if its offsets fit a
// byte, and otherwise as sub-chunks, unless those come out longer.
func (f *Field) appendChunk(dst []byte, chunk image.Rectangle) []byte {
	start := len(dst)
	if _, offset := f.spread(chunk); offset > math.MaxUint8 {
		dst = append(dst, modeSplit)
		for block := range tiles(chunk, subChunkSide) {
			dst = f.appendBlock(dst, block)
		}
		if len(dst)-start < 5+chunk.Dx()*chunk.Dy()*offsetBytes(offset) {
			return dst
		}
	}
	return f.appendBlock(dst[:start], chunk)
}

func offsetBytes(offset uint32) int { return max((bits.Len32(offset)+7)/8, 1) }

func (f *Field) appendBlock(dst []byte, block image.Rectangle) []byte {
	lowest, offset := f.spread(block)
	size := offsetBytes(offset)
	dst = binary.LittleEndian.AppendUint32(append(dst, byte(size)), uint32(lowest))
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for _, h := range f.row(block, y) {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(h-lowest))[:len(dst)+size]
		}
	}
	return dst
}

// blockReader fills a field from the chunk stream.
type blockReader struct {
	field   *Field
	in      io.Reader
	scratch [4 + 4*ChunkSide*ChunkSide]byte
}

func (r *blockReader) take(count int) ([]byte, error) {
	_, err := io.ReadFull(r.in, r.scratch[:count])
	return r.scratch[:count], err
}

// chunk reads one chunk. A predicted one has no heights yet: it returns its weights.
func (r *blockReader) chunk(chunk image.Rectangle) (*weights, error) {
	mode, err := r.take(1)
	if err != nil {
		return nil, err
	}
	switch mode[0] {
	case modePredicted:
		data, err := r.take(neighbourCount)
		return weightsFrom(data), err
	case modeSplit:
		for block := range tiles(chunk, subChunkSide) {
			if mode, err = r.take(1); err != nil {
				return nil, err
			}
			if err := r.block(block, int(mode[0])); err != nil {
				return nil, err
			}
		}
		return nil, nil
	default:
		return nil, r.block(chunk, int(mode[0]))
	}
}

func (r *blockReader) block(block image.Rectangle, size int) error {
	if size < 1 || size > 4 {
		return fmt.Errorf("unknown mode %d", size)
	}
	data, err := r.take(4 + block.Dx()*block.Dy()*size)
	if err != nil {
		return err
	}
	lowest := Centimetres(binary.LittleEndian.Uint32(data))
	data = data[4:]
	for y := block.Min.Y; y < block.Max.Y; y++ {
		row := r.field.row(block, y)
		for x := range row {
			var offset uint32
			for i, b := range data[:size] {
				offset |= uint32(b) << (8 * i)
			}
			row[x], data = lowest+Centimetres(offset), data[size:]
		}
	}
	return nil
}
