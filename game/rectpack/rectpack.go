package rectpack

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// Limits on a call to Pack.
const (
	MaxCount = 1 << 14 // rectangles
	MaxSide  = 1 << 15 // width and height of a sheet, and so of a rectangle or a gutter
)

// ErrNoRoom is wrapped by the error of Pack when it finds no layout within the largest sheet allowed.
var ErrNoRoom = errors.New("no room in the sheet")

// Options constrain a layout. The zero value packs tightly into a sheet of up to MaxSide a side.
type Options struct {
	Max    image.Point // the largest sheet allowed; a zero side means MaxSide
	Gutter int         // the least gap between two rectangles
}

// Layout says where each rectangle went.
type Layout struct {
	Size  image.Point       // the smallest sheet that holds Rects
	Rects []image.Rectangle // in the order of the sizes given
}

// Fill returns the share of the sheet that rectangles cover, from 0 to 1. An empty sheet gives 0.
func (l Layout) Fill() float64 {
	var used int64
	for _, r := range l.Rects {
		used += area(r.Size())
	}
	return float64(used) / float64(max(area(l.Size), 1))
}

// Pack places rectangles of the given sizes, without overlap, in a sheet that is roughly square where the
// options allow. Every side must be at least 1.
func Pack(sizes []image.Point, o Options) (Layout, error) {
	limit := image.Pt(cmp.Or(o.Max.X, MaxSide), cmp.Or(o.Max.Y, MaxSide))
	if err := check(sizes, limit, o.Gutter); err != nil {
		return Layout{}, fmt.Errorf("rectpack: %w", err)
	}
	gutter := image.Pt(o.Gutter, o.Gutter)
	order := make([]int, len(sizes))
	total, width := int64(0), 1
	for i, size := range sizes {
		order[i] = i
		total += area(size.Add(gutter))
		width = max(width, size.X)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(sizes[b].Y-sizes[a].Y, sizes[b].X-sizes[a].X)
	})
	width = max(width, int(math.Sqrt(float64(total)))+1)
	for {
		width = min(width, limit.X)
		if layout, ok := packInto(image.Pt(width, limit.Y), sizes, order, gutter); ok {
			return layout, nil
		}
		if width == limit.X {
			return Layout{}, fmt.Errorf("rectpack: %d rectangles in %d x %d: %w", len(sizes), limit.X, limit.Y, ErrNoRoom)
		}
		width += width/4 + 1
	}
}

func check(sizes []image.Point, limit image.Point, gutter int) error {
	switch {
	case len(sizes) > MaxCount:
		return fmt.Errorf("%d rectangles, over the limit of %d", len(sizes), MaxCount)
	case min(limit.X, limit.Y) < 1 || max(limit.X, limit.Y) > MaxSide:
		return fmt.Errorf("a sheet of %d x %d: sides run from 1 to %d", limit.X, limit.Y, MaxSide)
	case gutter < 0 || gutter > MaxSide:
		return fmt.Errorf("a gutter of %d: it runs from 0 to %d", gutter, MaxSide)
	}
	for i, size := range sizes {
		if size.X < 1 || size.Y < 1 {
			return fmt.Errorf("rectangle %d is %d x %d: sides start at 1", i, size.X, size.Y)
		}
		if size.X > limit.X || size.Y > limit.Y {
			return fmt.Errorf("rectangle %d is %d x %d, the sheet %d x %d: %w", i, size.X, size.Y, limit.X, limit.Y, ErrNoRoom)
		}
	}
	return nil
}

// packInto gives each rectangle a gutter on its right and below, which may hang over the sheet's edge.
func packInto(sheet image.Point, sizes []image.Point, order []int, gutter image.Point) (Layout, bool) {
	room := freeSpace{rects: []image.Rectangle{{Max: sheet.Add(gutter)}}}
	layout := Layout{Rects: make([]image.Rectangle, len(sizes))}
	for _, i := range order {
		at, ok := room.take(sizes[i].Add(gutter))
		if !ok {
			return Layout{}, false
		}
		r := image.Rectangle{Min: at, Max: at.Add(sizes[i])}
		layout.Rects[i] = r
		layout.Size = image.Pt(max(layout.Size.X, r.Max.X), max(layout.Size.Y, r.Max.Y))
	}
	return layout, true
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
