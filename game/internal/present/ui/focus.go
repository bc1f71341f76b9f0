package ui

import (
	"math"
	"slices"

	"hypersomnia/game/internal/present/input"
)

// moveFocus spends on navigation the keys that no widget took.
func (u *UI) moveFocus() {
	if len(u.widgets) == 0 || u.pointerOnly && !u.modal {
		return
	}
	at := slices.IndexFunc(u.widgets, func(w Widget) bool { return w.id == u.focus })
	if at < 0 {
		at = 0
		if u.showing || u.modal {
			u.focus = u.widgets[0].id
		}
	}
	n := len(u.widgets)
	switch {
	case u.in.Shift() && u.typed("Tab"):
		at = (at + n - 1) % n
	case u.typed("Tab"):
		at = (at + 1) % n
	case u.typed("ArrowUp", input.PadUp):
		at = u.neighbour(at, Point{Y: -1}, n-1)
	case u.typed("ArrowDown", input.PadDown):
		at = u.neighbour(at, Point{Y: 1}, 0)
	case u.typed("ArrowLeft", input.PadLeft):
		at = u.neighbour(at, Point{X: -1}, at)
	case u.typed("ArrowRight", input.PadRight):
		at = u.neighbour(at, Point{X: 1}, at)
	default:
		return
	}
	to := u.widgets[at]
	u.focus = to.id
	if s := u.scrolls[to.area]; s != nil {
		top := to.Rect.Y - s.view.Y + s.offset
		s.reveal(top-RowHeight, top+to.Rect.H+Gap)
	}
}

// neighbour is the nearest widget in a direction, or otherwise if there is none.
func (u *UI) neighbour(from int, direction Point, otherwise int) int {
	a := u.widgets[from]
	best, least := otherwise, float32(math.MaxFloat32)
	for i, b := range u.widgets {
		gapX := max(b.Rect.X-a.Rect.Right(), a.Rect.X-b.Rect.Right(), 0)
		gapY := max(b.Rect.Y-a.Rect.Bottom(), a.Rect.Y-b.Rect.Bottom(), 0)
		ahead := (b.Rect.Centre().X-a.Rect.Centre().X)*direction.X + (b.Rect.Centre().Y-a.Rect.Centre().Y)*direction.Y
		cost, beside := gapY+3*gapX, a.Rect.Inset(-math.MaxInt16, 1).Intersect(b.Rect).H > 0
		if direction.X != 0 {
			cost = gapX
		}
		// Rows scrolled out of sight lie under whatever follows their area, and come first.
		if a.area != b.area {
			cost += math.MaxInt16
		}
		if ahead > 0 && beside == (direction.X != 0) && cost < least {
			best, least = i, cost
		}
	}
	return best
}
