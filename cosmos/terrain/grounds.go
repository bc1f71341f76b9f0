package terrain

import (
	"errors"
	"fmt"
)

// groundBits is how many bits spell out a ground, with room for new kinds.
const groundBits = 4

// groundModel holds the odds that a sample's ground is that of its western
// neighbour, or else of its northern one, or else which it is.
type groundModel struct {
	west    [64]odds
	north   [64]odds
	spelled [GroundCount][1 << groundBits]odds
}

// groundsAround returns the grounds west and north of (x, y), and a pattern of
// which neighbours are like the western one. Along the field's edges they all are.
func (f *Field) groundsAround(x, y int) (west, north Ground, pattern int) {
	i := y*f.width + x
	if y < 2 || x < 2 || x+2 >= f.width {
		if i > 0 {
			west = f.grounds[i-1]
		}
		return west, west, 0
	}
	west, up := f.grounds[i-1], f.grounds[i-f.width-1:][:4]
	unlike := func(g Ground) int { return int(uint8(-int8(g^west)) >> 7) }
	return west, up[1], unlike(up[0]) | unlike(up[1])<<1 | unlike(up[2])<<2 | unlike(up[3])<<3 |
		unlike(f.grounds[i-2])<<4 | unlike(f.grounds[i-2*f.width])<<5
}

// EncodeGrounds returns the ground layer, compressed without loss.
func (f *Field) EncodeGrounds() []byte {
	e, model := newRangeEncoder(), new(groundModel)
	for y := range f.height {
		for x, ground := range f.grounds[y*f.width:][:f.width] {
			west, north, pattern := f.groundsAround(x, y)
			if e.bit(&model.west[pattern], ground == west); ground == west {
				continue
			}
			if north != west {
				if e.bit(&model.north[pattern], ground == north); ground == north {
					continue
				}
			}
			path := 1<<groundBits | int(ground)
			for left := groundBits; left > 0; left-- {
				e.bit(&model.spelled[west][path>>left], path>>(left-1)&1 == 1)
			}
		}
	}
	return e.finish()
}

func (f *Field) decodeGrounds(data []byte) error {
	d, model := newRangeDecoder(data), new(groundModel)
	for y := 0; y < f.height && !d.overran(); y++ {
		row := f.grounds[y*f.width:][:f.width]
		for x := range row {
			switch west, north, pattern := f.groundsAround(x, y); {
			case d.bit(&model.west[pattern]):
				row[x] = west
			case north != west && d.bit(&model.north[pattern]):
				row[x] = north
			default:
				if row[x] = model.decodeSpelled(d, west); row[x] >= GroundCount {
					return fmt.Errorf("unknown %v at (%d,%d)", row[x], x, y)
				}
			}
		}
	}
	if !d.atEnd() {
		return errors.New("the samples don't end with their data")
	}
	return nil
}

func (m *groundModel) decodeSpelled(d *rangeDecoder, west Ground) Ground {
	path := 1
	for path < 1<<groundBits {
		one := d.bit(&m.spelled[west][path])
		if path <<= 1; one {
			path++
		}
	}
	return Ground(path - 1<<groundBits)
}
