package terrain

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"
)

// EncodeHeights returns the heights, compressed without loss. Each chunk is
// stored as offsets from its lowest height or as differences from a
// prediction, whichever looks smaller, and the result is never longer than
// with offsets alone.
func (f *Field) EncodeHeights() []byte {
	offsetsAlone := make(chan []byte, 1)
	go func() { offsetsAlone <- f.encodeHeights(f.emptyPlan()) }()
	mixed := f.encodeHeights(f.plan())
	if plain := <-offsetsAlone; len(plain) <= len(mixed) {
		return plain
	}
	return mixed
}

// Decode returns the field of the given size whose layers came from
// EncodeHeights and EncodeGrounds. It allocates five bytes a sample and little
// else. The layers carry no size, version or checksum: a file should add them.
func Decode(width, height int, heights, grounds []byte) (*Field, error) {
	f, err := New(width, height)
	if err != nil {
		return nil, err
	}
	if err := f.decodeHeights(heights); err != nil {
		return nil, fmt.Errorf("heights: %w", err)
	}
	if err := f.decodeGrounds(grounds); err != nil {
		return nil, fmt.Errorf("ground: %w", err)
	}
	return f, nil
}

// A plan has an entry for each chunk: its weights, or nil if it is stored as offsets.
func (f *Field) emptyPlan() []*weights { return make([]*weights, len(f.revisions)) }

func predictsAny(plan []*weights) bool {
	return slices.ContainsFunc(plan, func(w *weights) bool { return w != nil })
}

func (f *Field) plan() []*weights {
	plan := f.emptyPlan()[:0]
	var offsets []byte
	for chunk := range f.chunks() {
		var best *weights
		if _, spread := f.spread(chunk); spread > 0 {
			offsets = f.appendChunk(offsets[:0], chunk)
			var counts [256]int
			for _, b := range offsets {
				counts[b]++
			}
			least := entropyBits(&counts)
			if cost := f.missBits(chunk, planar()); cost < least {
				best, least = planar(), cost
			}
			if fitted := f.fit(chunk); f.missBits(chunk, fitted)+8*neighbourCount < least {
				best = fitted
			}
		}
		plan = append(plan, best)
	}
	return plan
}

// missBits estimates the size of a predicted chunk.
func (f *Field) missBits(chunk image.Rectangle, w *weights) int {
	var counts [256]int
	rawBits := 0
	for y := chunk.Min.Y; y < chunk.Max.Y; y++ {
		for i, height := range f.row(chunk, y) {
			miss := f.predict(chunk.Min.X+i, y, w).miss(height)
			dropped := max(bits.Len32(miss)-3, 0)
			counts[4*dropped+int(miss>>dropped)]++
			rawBits += dropped
		}
	}
	return entropyBits(&counts) + rawBits
}

// entropyBits returns about how many bits it takes to code symbols with these counts.
func entropyBits(counts *[256]int) int {
	total, sum := 0, 0
	for _, count := range counts {
		total += count
		sum += count * log2(count)
	}
	return (total*log2(total) - sum) >> 8
}

// log2 returns the logarithm in 1/256, near enough and alike on every CPU: a
// float's bits are its exponent and then a straight line to the next.
func log2(n int) int { return int(math.Float32bits(float32(max(n, 1)))>>15) - 127<<8 }

func (f *Field) encodeHeights(plan []*weights) []byte {
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	var data []byte
	i := 0
	for chunk := range f.chunks() {
		if plan[i] != nil {
			data = plan[i].appendTo(append(data[:0], modePredicted))
		} else {
			data = f.appendChunk(data[:0], chunk)
		}
		_, _ = zip.Write(data) // writing to memory can't fail
		i++
	}
	_ = zip.Close()
	if predictsAny(plan) {
		out.Write(f.encodeMisses(plan))
	}
	return out.Bytes()
}

func (f *Field) decodeHeights(data []byte) error {
	rest := bytes.NewReader(data)
	zip, err := gzip.NewReader(rest)
	if err != nil {
		return err
	}
	zip.Multistream(false)
	blocks := &blockReader{field: f, in: bufio.NewReader(zip)}
	plan := f.emptyPlan()[:0]
	for chunk := range f.chunks() {
		w, err := blocks.chunk(chunk)
		if err != nil {
			return fmt.Errorf("chunk at %v: %w", chunk.Min, err)
		}
		plan = append(plan, w)
	}
	if _, err := blocks.take(1); !errors.Is(err, io.EOF) {
		return errors.New("the chunks don't end with their data")
	}
	if predictsAny(plan) {
		return f.decodeMisses(plan, data[len(data)-rest.Len():])
	}
	if rest.Len() > 0 {
		return errors.New("data follows the last chunk")
	}
	return nil
}
