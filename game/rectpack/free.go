package rectpack

import (
	"image"
	"slices"
)

// freeSpace is what is left of a sheet, as rectangles that may overlap but of which none holds another.
type freeSpace struct {
	rects  []image.Rectangle
	pieces []image.Rectangle // scratch
}

// take claims the topmost, then leftmost, place that has room for size.
func (f *freeSpace) take(size image.Point) (at image.Point, ok bool) {
	for _, r := range f.rects {
		higher := !ok || r.Min.Y < at.Y || r.Min.Y == at.Y && r.Min.X < at.X
		if higher && r.Dx() >= size.X && r.Dy() >= size.Y {
			at, ok = r.Min, true
		}
	}
	if ok {
		f.remove(image.Rectangle{Min: at, Max: at.Add(size)})
	}
	return at, ok
}

func (f *freeSpace) remove(used image.Rectangle) {
	f.pieces = f.pieces[:0]
	f.rects = slices.DeleteFunc(f.rects, func(r image.Rectangle) bool {
		if !r.Overlaps(used) {
			return false
		}
		left, right, above, below := r, r, r, r
		left.Max.X, right.Min.X = used.Min.X, used.Max.X
		above.Max.Y, below.Min.Y = used.Min.Y, used.Max.Y
		f.pieces = append(f.pieces, left, right, above, below)
		return true
	})
	// An untouched rectangle was maximal and still is, so only the new pieces can be redundant.
	for i, piece := range f.pieces {
		if !piece.Empty() && !slices.ContainsFunc(f.pieces[i+1:], piece.In) && !slices.ContainsFunc(f.rects, piece.In) {
			f.rects = append(f.rects, piece)
		}
	}
}
