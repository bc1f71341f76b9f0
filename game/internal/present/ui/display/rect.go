package display

// Point is a place in interface units: X right, Y down.
type Point struct{ X, Y float32 }

// Rect is a rectangle in interface units. Layout is done by cutting strips off one.
type Rect struct{ X, Y, W, H float32 }

// Right is the X of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom is the Y of the lower edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Centre is the middle of r.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset moves the sides in by dx and the top and bottom by dy.
func (r Rect) Inset(dx, dy float32) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Moved is r shifted by dx and dy.
func (r Rect) Moved(dx, dy float32) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// Centred is a rectangle of w by h in the middle of r, shrunk to fit.
func (r Rect) Centred(w, h float32) Rect { return r.Inset(max(r.W-w, 0)/2, max(r.H-h, 0)/2) }

// Intersect is the part of r inside s, which may have no area.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(min(r.Right(), s.Right())-x, 0), max(min(r.Bottom(), s.Bottom())-y, 0)}
}

// CutTop removes a strip from the top of r and returns it.
func (r *Rect) CutTop(h float32) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom removes a strip from the bottom of r and returns it.
func (r *Rect) CutBottom(h float32) Rect {
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// CutLeft removes a strip from the left of r and returns it.
func (r *Rect) CutLeft(w float32) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight removes a strip from the right of r and returns it.
func (r *Rect) CutRight(w float32) Rect {
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// The size of an ordinary widget, and the space between two.
const (
	RowHeight = 34
	Gap       = 8
)

// Row cuts an ordinary widget's place, and the gap below it, from the top of r.
func (r *Rect) Row() Rect {
	row := r.CutTop(RowHeight)
	r.CutTop(Gap)
	return row
}

// Column is the ith of n equal columns of r, with gaps between them.
func (r Rect) Column(i, n int) Rect {
	w := (r.W - Gap*float32(n-1)) / float32(n)
	return Rect{r.X + float32(i)*(w+Gap), r.Y, w, r.H}
}

// Around is the square that reaches radius from p.
func Around(p Point, radius float32) Rect {
	return Rect{p.X - radius, p.Y - radius, 2 * radius, 2 * radius}
}
