package terrain

import (
	"fmt"
	"slices"
)

// Centimetres is a height above the water's surface. Below 0 is under water.
type Centimetres int32

const (
	// MaxSide is the most samples that a field has along a side.
	MaxSide = 4096
	// ChunkSide is the side of a chunk, in samples: the unit of storage and of caching.
	ChunkSide = 64

	// revisionReach is how far an edit shows: shading and blending read this
	// many samples beyond a chunk's border.
	revisionReach = 2
)

// Field is a grid of heights and grounds, one sample a metre. Sample (x, y)
// lies x metres right of and y metres below the map's corner. Any number of
// goroutines may read a field while none writes to it.
type Field struct {
	width, height int
	heights       []Centimetres
	grounds       []Ground
	revisions     []uint32
}

// New returns a field of grass at height 0, with 1 to MaxSide samples a side.
func New(width, height int) (*Field, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("terrain of %d x %d m: a side must be 1 to %d m", width, height, MaxSide)
	}
	return &Field{
		width:     width,
		height:    height,
		heights:   make([]Centimetres, width*height),
		grounds:   make([]Ground, width*height),
		revisions: make([]uint32, chunksAlong(width)*chunksAlong(height)),
	}, nil
}

func chunksAlong(samples int) int { return (samples + ChunkSide - 1) / ChunkSide }

// Width returns the number of samples along X, which is the width in metres.
func (f *Field) Width() int { return f.width }

// Height returns the number of samples along Y, which is the height in metres.
func (f *Field) Height() int { return f.height }

// At returns the height of a sample. Outside the field it returns the nearest one's.
func (f *Field) At(x, y int) Centimetres { return f.heights[f.nearest(x, y)] }

// Ground returns the ground of a sample. Outside the field it returns the nearest one's.
func (f *Field) Ground(x, y int) Ground { return f.grounds[f.nearest(x, y)] }

// Set changes the height of a sample. Outside the field it does nothing.
func (f *Field) Set(x, y int, height Centimetres) {
	if f.holds(x, y) && f.heights[y*f.width+x] != height {
		f.heights[y*f.width+x] = height
		f.touch(x, y)
	}
}

// SetGround changes the ground of a sample. Outside the field, or given an
// unknown ground, it does nothing.
func (f *Field) SetGround(x, y int, ground Ground) {
	if f.holds(x, y) && ground < GroundCount && f.grounds[y*f.width+x] != ground {
		f.grounds[y*f.width+x] = ground
		f.touch(x, y)
	}
}

// Fill gives every sample the same height and ground.
func (f *Field) Fill(height Centimetres, ground Ground) {
	for y := range f.height {
		for x := range f.width {
			f.Set(x, y, height)
			f.SetGround(x, y, ground)
		}
	}
}

// Range returns the lowest and the highest height.
func (f *Field) Range() (lowest, highest Centimetres) {
	return slices.Min(f.heights), slices.Max(f.heights)
}

// Revision returns a number that changes whenever a sample in the chunk, or up
// to two samples beyond its border, changes, so that a view can cache what it
// draws. It is 0 for a chunk outside the field.
func (f *Field) Revision(chunkX, chunkY int) uint32 {
	if !f.holds(chunkX*ChunkSide, chunkY*ChunkSide) {
		return 0
	}
	return f.revisions[chunkY*chunksAlong(f.width)+chunkX]
}

// Clone returns a copy that shares nothing with f.
func (f *Field) Clone() *Field {
	return &Field{f.width, f.height, slices.Clone(f.heights), slices.Clone(f.grounds), slices.Clone(f.revisions)}
}

// Equal reports whether two fields have the same size, heights and grounds.
func (f *Field) Equal(other *Field) bool {
	return f.width == other.width && slices.Equal(f.heights, other.heights) && slices.Equal(f.grounds, other.grounds)
}

func (f *Field) holds(x, y int) bool { return x >= 0 && y >= 0 && x < f.width && y < f.height }

func (f *Field) nearest(x, y int) int {
	return min(max(y, 0), f.height-1)*f.width + min(max(x, 0), f.width-1)
}

func (f *Field) touch(x, y int) {
	across := chunksAlong(f.width)
	left, right := max(x-revisionReach, 0)/ChunkSide, min(x+revisionReach, f.width-1)/ChunkSide
	top, bottom := max(y-revisionReach, 0)/ChunkSide, min(y+revisionReach, f.height-1)/ChunkSide
	for cy := top; cy <= bottom; cy++ {
		for cx := left; cx <= right; cx++ {
			f.revisions[cy*across+cx]++
		}
	}
}
