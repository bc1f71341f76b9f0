package ui

import (
	"hypersomnia/game/internal/present/input"
)

const (
	scrollbarRoom = 12
	wheelStep     = 48
)

// scroll is the position of a scrolling area.
type scroll struct {
	id       id
	view     Rect
	offset   float32
	height   float32 // of the content
	selected int     // a List's selection as last seen
}

func (u *UI) scrollOf(label string, view Rect) *scroll {
	key := u.identify(label + " scrollbar")
	if u.scrolls[key] == nil {
		u.scrolls[key] = &scroll{id: key, selected: -1}
	}
	u.scrolls[key].view = view
	return u.scrolls[key]
}

// reveal scrolls just far enough to show the content between top and bottom.
func (s *scroll) reveal(top, bottom float32) {
	s.offset = min(max(s.offset, bottom-s.view.H), top)
}

// scrollbar applies wheel and thumb, draws the bar if one is needed, and returns the room left for content.
func (u *UI) scrollbar(r Rect, s *scroll) Rect {
	u.Cover(r)
	hidden := s.height - r.H
	if hidden <= 0 {
		s.offset = 0
		return r
	}
	if !u.blocked() && u.over(r) {
		s.offset -= u.in.Wheel * wheelStep
		u.in.Wheel = 0
	}
	bar := r.CutRight(scrollbarRoom)
	if !u.blocked() && u.over(bar) && u.in.Take(input.MouseLeft) {
		u.grabbed = s.id
	}
	thumb := max(bar.H*r.H/s.height, 24)
	if u.grabbed == s.id {
		s.offset = (u.in.Y - bar.Y - thumb/2) / (bar.H - thumb) * hidden
	}
	s.offset = min(max(s.offset, 0), hidden)
	bar = bar.Inset(4, 0)
	u.Fill(bar, Edge.Fade(0.4))
	u.Fill(Rect{X: bar.X, Y: bar.Y + (bar.H-thumb)*s.offset/hidden, W: bar.W, H: thumb}, Cyan.Fade(0.7))
	return r
}

// Scroll shows as much as fits in r of the rows that body cuts from the top of its rectangle.
func (u *UI) Scroll(r Rect, label string, body func(rows *Rect)) {
	s := u.scrollOf(label, r)
	rows := u.scrollbar(r, s).Moved(0, -s.offset)
	top, outer := rows.Y, u.area
	u.area = s.id
	u.Clipped(r.Inset(-Gap, 0), func() { body(&rows) })
	u.area, s.height = outer, rows.Y-top-Gap
}

// Rows describes a List.
type Rows struct {
	Count int
	// Height is that of one row; 0 means RowHeight.
	Height float32
	// Draw draws the ith row. Only those in sight are drawn.
	Draw func(i int, r Rect)
	// Empty is shown when there are no rows.
	Empty string
}

// Pick is what happened to a List in this frame. A row is activated by Enter,
// or by a click when it is already selected.
type Pick struct{ Changed, Activated bool }

// List is a scrolling list with one selected row, or none when selected is -1.
func (u *UI) List(r Rect, label string, selected *int, rows Rows) Pick {
	if rows.Height == 0 {
		rows.Height = RowHeight
	}
	u.Fill(r, Well)
	s := u.scrollOf(label, r)
	s.height = rows.Height * float32(rows.Count)
	if *selected != s.selected && *selected >= 0 {
		s.reveal(float32(*selected)*rows.Height, float32(*selected+1)*rows.Height)
	}
	s.selected = *selected
	inner := u.scrollbar(r, s)
	c := u.control(inner, label)

	*selected = min(*selected, rows.Count-1)
	was, pointed := *selected, int((u.in.Y-r.Y+s.offset)/rows.Height)
	var pick Pick
	switch {
	case c.clicked:
		if pointed < rows.Count {
			*selected, pick.Activated = pointed, pointed == was
		}
	case c.focused && was > 0 && u.typed("ArrowUp", input.PadUp):
		*selected--
	case c.focused && was < rows.Count-1 && u.typed("ArrowDown", input.PadDown):
		*selected++
	case was >= 0:
		pick.Activated = u.pressed(c)
	}
	pick.Changed = u.did(*selected != was)

	u.Clipped(inner, func() {
		for i := int(s.offset / rows.Height); i < rows.Count && float32(i)*rows.Height < s.offset+r.H; i++ {
			row := Rect{X: inner.X, Y: r.Y + float32(i)*rows.Height - s.offset, W: inner.W, H: rows.Height}
			if i == *selected {
				u.Sweep(row, Cyan.Fade(0.28), Cyan.Fade(0.08))
				u.Fill(Rect{X: row.X, Y: row.Y, W: 3, H: row.H}, Cyan)
			} else if c.hovered && i == pointed {
				u.Fill(row, White.Fade(0.06))
			}
			rows.Draw(i, row.Inset(padding, 0))
		}
	})
	if rows.Count == 0 {
		u.Label(r.Inset(padding, 0), rows.Empty, Text(Small+1, Dim).Centred())
	}
	edge := Edge
	if c.focused && u.showing {
		edge = Cyan
	}
	u.Outline(r, 0, edge)
	return pick
}
