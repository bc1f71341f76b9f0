package terrain

import (
	"errors"
	"math/bits"
)

// Each miss of the predictor is range coded, with odds chosen by how far the
// predictor missed nearby: a quotient in unary, then the remainder as it is.

const (
	// levelCount covers sums of nearby misses up to 2^24, two levels an octave.
	levelCount = 50
	// maxUnary is the quotient from which a miss is written out in full.
	maxUnary = 20
	// maxRemembered keeps the sum of nearby misses inside the levels.
	maxRemembered = 1<<21 - 1
)

// missModel holds the odds, and the misses of this row and the one above.
type missModel struct {
	odds         [levelCount][2][maxUnary]odds
	above, along []uint32 // sample x is at x+2
}

func newMissModel(width int) *missModel {
	return &missModel{above: make([]uint32, width+4), along: make([]uint32, width+4)}
}

func (m *missModel) nextRow() {
	m.above, m.along = m.along, m.above
	clear(m.along)
}

// context returns the odds for the miss at x, and how many of its low bits are written raw.
func (m *missModel) context(x int, g guess) (*[maxUnary]odds, uint) {
	above, along := m.above[x:][:5], m.along[x:][:2]
	sum := 2*(along[1]+above[2]) + along[0] + above[1] + above[3] + above[4]
	level, octave := int(sum), bits.Len32(sum)
	if octave > 2 {
		level = 2*octave - 2 + int(sum>>(octave-2)&1)
	}
	unsure := 0
	if sum < 32 && max(g.fraction, -g.fraction) > 1<<(weightBits-2) {
		unsure = 1
	}
	return &m.odds[level][unsure], uint(max(octave-5, 0))
}

func (m *missModel) encode(e *rangeEncoder, x int, g guess, miss uint32) {
	unary, rawBits := m.context(x, g)
	m.along[x+2] = min(miss, maxRemembered)
	for i := range unary {
		last := uint32(i) == miss>>rawBits
		e.bit(&unary[i], last)
		if last {
			e.raw(miss, rawBits)
			return
		}
	}
	length := uint(bits.Len32(miss)) - 1
	e.raw(uint32(length), 5)
	e.raw(miss, length)
}

func (m *missModel) decode(d *rangeDecoder, x int, g guess) uint32 {
	unary, rawBits := m.context(x, g)
	var miss uint32
	for miss < maxUnary && !d.bit(&unary[miss]) {
		miss++
	}
	if miss == maxUnary {
		miss, rawBits = 1, uint(d.raw(5))
	}
	if rawBits > 0 {
		miss = miss<<rawBits | d.raw(rawBits)
	}
	m.along[x+2] = min(miss, maxRemembered)
	return miss
}

// encodeMisses codes the samples of the chunks that have weights, in the order
// of the field's rows, so that every neighbour above is known to the decoder.
func (f *Field) encodeMisses(plan []*weights) []byte {
	e, model := newRangeEncoder(), newMissModel(f.width)
	for y := range f.height {
		for chunkX, w := range f.planRow(plan, y) {
			for x := chunkX * ChunkSide; w != nil && x < min((chunkX+1)*ChunkSide, f.width); x++ {
				g := f.predict(x, y, w)
				model.encode(e, x, g, g.miss(f.heights[y*f.width+x]))
			}
		}
		model.nextRow()
	}
	return e.finish()
}

func (f *Field) decodeMisses(plan []*weights, data []byte) error {
	d, model := newRangeDecoder(data), newMissModel(f.width)
	for y := 0; y < f.height && !d.overran(); y++ {
		for chunkX, w := range f.planRow(plan, y) {
			for x := chunkX * ChunkSide; w != nil && x < min((chunkX+1)*ChunkSide, f.width); x++ {
				g := f.predict(x, y, w)
				f.heights[y*f.width+x] = g.resolve(model.decode(d, x, g))
			}
		}
		model.nextRow()
	}
	if !d.atEnd() {
		return errors.New("the predicted heights don't end with their data")
	}
	return nil
}

func (f *Field) planRow(plan []*weights, y int) []*weights {
	across := chunksAlong(f.width)
	return plan[y/ChunkSide*across:][:across]
}
