package video

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"iter"
	"slices"
)

func encodeGIF(w io.Writer, f Format, frames iter.Seq[*image.RGBA]) error {
	var all gif.GIF
	for frame := range frames {
		all.Image = append(all.Image, quantise(frame))
		all.Delay = append(all.Delay, 100/f.FramesASecond)
	}
	return gif.EncodeAll(w, &all)
}

// cellBits of each channel pick a colour's cell. The game is dark, so fewer would band.
const cellBits = 6

// cell counts the pixels of nearly one colour.
type cell struct {
	key    int
	colour [3]uint8
	pixels int
}

func keyOf(rgb []uint8) int {
	const drop = 8 - cellBits
	return int(rgb[0]>>drop)<<(2*cellBits) | int(rgb[1]>>drop)<<cellBits | int(rgb[2]>>drop)
}

// quantise gives a frame its own palette, by median cut. A fixed palette has too few dark colours.
func quantise(frame *image.RGBA) *image.Paletted {
	var cells []cell
	place := make([]int32, 1<<(3*cellBits)) // by key: one more than the index in cells, and later the index in the palette
	for pixel := range slices.Chunk(frame.Pix, 4) {
		key := keyOf(pixel)
		if place[key] == 0 {
			cells = append(cells, cell{key: key, colour: [3]uint8(pixel)})
			place[key] = int32(len(cells))
		}
		cells[place[key]-1].pixels++
	}
	out := image.NewPaletted(frame.Rect, nil)
	for i, g := range cut(cells, 256) {
		out.Palette = append(out.Palette, color.RGBA{uint8(g.mean[0]), uint8(g.mean[1]), uint8(g.mean[2]), 255})
		for _, c := range g.cells {
			place[c.key] = int32(i)
		}
	}
	for i := range out.Pix {
		out.Pix[i] = uint8(place[keyOf(frame.Pix[4*i:])])
	}
	return out
}

// group is the cells that will share a colour.
type group struct {
	cells   []cell
	mean    [3]int
	channel int // along which they are most spread
	spread  int // the squared error along it
}

func groupOf(cells []cell) group {
	g := group{cells: cells}
	for channel := range 3 {
		var pixels, sum, squares int
		for _, c := range cells {
			level := int(c.colour[channel])
			pixels, sum, squares = pixels+c.pixels, sum+c.pixels*level, squares+c.pixels*level*level
		}
		g.mean[channel] = sum / pixels
		if spread := squares - sum*sum/pixels; spread > g.spread {
			g.channel, g.spread = channel, spread
		}
	}
	return g
}

// cut keeps splitting the group with the most error at its mean.
func cut(cells []cell, most int) []group {
	groups := []group{groupOf(cells)}
	for len(groups) < most {
		slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.spread, a.spread) })
		worst := groups[0]
		if worst.spread == 0 {
			break
		}
		low := 0
		for i, c := range worst.cells {
			if int(c.colour[worst.channel]) <= worst.mean[worst.channel] {
				worst.cells[i], worst.cells[low] = worst.cells[low], c
				low++
			}
		}
		groups[0] = groupOf(worst.cells[:low])
		groups = append(groups, groupOf(worst.cells[low:]))
	}
	return groups
}
