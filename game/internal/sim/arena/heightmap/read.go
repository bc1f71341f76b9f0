package heightmap

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// MaxSide is the most samples along a side of a file. That is twice a map's, for resampling.
	MaxSide = 8193
	// MaxFileBytes has room for the largest file of 16-bit samples, uncompressed.
	MaxFileBytes = 160 << 20
)

// Extensions returns the endings of the files that Read takes.
func Extensions() []string { return []string{".png", ".tif", ".tiff", ".r16", ".raw", ".hgt"} }

// Headerless reports whether a file of that name is bare samples, whose byte order only its maker knows.
func Headerless(name string) bool {
	return slices.Contains([]string{".r16", ".raw"}, strings.ToLower(filepath.Ext(name)))
}

// Options say what a file can't say of itself.
type Options struct {
	// BigEndian is for headerless files.
	BigEndian bool
	// TerrainRGB reads an image's red, green and blue as one number: decimetres above -10,000 m.
	TerrainRGB bool
}

// Grid is the samples of a height file, as levels in the file's own unit.
type Grid struct {
	Width, Height int
	// Unit is the height of a level in centimetres, and 1 where the format doesn't define it.
	Unit float64
	// Notices say what had to be mended.
	Notices []string

	levels []int32
}

func newGrid(width, height int) (*Grid, error) {
	if width < 1 || height < 1 {
		return nil, errors.New("the file has no samples")
	}
	if width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("the file is oversized: %d x %d samples, and the limit is %d a side", width, height, MaxSide)
	}
	return &Grid{Width: width, Height: height, Unit: 1, levels: make([]int32, width*height)}, nil
}

// Range returns the lowest and the highest level.
func (g *Grid) Range() (lowest, highest int32) { return slices.Min(g.levels), slices.Max(g.levels) }

// Read returns the samples in a file. Headerless formats are known by the name's ending, and images by their first bytes.
func Read(name string, file []byte, o Options) (*Grid, error) {
	srtm := strings.EqualFold(filepath.Ext(name), ".hgt")
	switch {
	case !srtm && !Headerless(name):
		return readImage(file, o.TerrainRGB)
	case o.TerrainRGB:
		return nil, errors.New("only a PNG or a TIFF can be Terrain-RGB")
	case srtm:
		return readSRTM(file)
	case o.BigEndian:
		return readSquare(file, binary.BigEndian)
	}
	return readSquare(file, binary.LittleEndian)
}

func readSquare(file []byte, order binary.ByteOrder) (*Grid, error) {
	side := int(math.Sqrt(float64(len(file) / 2)))
	if 2*side*side != len(file) {
		return nil, fmt.Errorf("its %d bytes are not a square of 16-bit samples (%d a side take %d): export it square and at 16 bits, or as a PNG",
			len(file), side, 2*side*side)
	}
	g, err := newGrid(side, side)
	if err != nil {
		return nil, err
	}
	for i := range g.levels {
		g.levels[i] = int32(order.Uint16(file[2*i:]))
	}
	return g, nil
}

// void marks a sample that the satellite missed.
const void = math.MinInt16

func readSRTM(file []byte) (*Grid, error) {
	g, err := readSquare(file, binary.BigEndian)
	if err != nil {
		return nil, err
	}
	g.Unit = 100
	voids := 0
	for i, level := range g.levels {
		if g.levels[i] = int32(int16(level)); g.levels[i] == void {
			voids++
		}
	}
	if voids == len(g.levels) {
		return nil, errors.New("every sample is a void")
	}
	if voids > 0 {
		g.fillVoids()
		g.Notices = append(g.Notices, fmt.Sprintf("voids filled from the land around them: %d", voids))
	}
	return g, nil
}

// fillVoids grows the land into the voids ring by ring, each sample the mean of its known neighbours.
func (g *Grid) fillVoids() {
	around := func(i int, visit func(neighbour int)) {
		x, y := i%g.Width, i/g.Width
		for row := max(y-1, 0); row <= min(y+1, g.Height-1); row++ {
			for column := max(x-1, 0); column <= min(x+1, g.Width-1); column++ {
				visit(row*g.Width + column)
			}
		}
	}
	var ring, next []int
	var means []int32
	queued := make([]bool, len(g.levels))
	enqueue := func(i int) {
		if g.levels[i] == void && !queued[i] {
			queued[i], next = true, append(next, i)
		}
	}
	for i, level := range g.levels {
		if level != void {
			around(i, enqueue)
		}
	}
	for len(next) > 0 {
		ring, next, means = next, ring[:0], means[:0]
		for _, i := range ring {
			var sum, known int32
			around(i, func(n int) {
				if g.levels[n] != void {
					sum, known = sum+g.levels[n], known+1
				}
			})
			means = append(means, sum/known)
		}
		for n, i := range ring {
			g.levels[i] = means[n]
			around(i, enqueue)
		}
	}
}
