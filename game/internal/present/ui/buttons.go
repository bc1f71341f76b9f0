package ui

import (
	"strings"

	"hypersomnia/game/internal/present/input"
)

// Button reports whether it was pressed.
func (u *UI) Button(r Rect, label string) bool { return u.Option(r, label, false) }

// Primary is the Button that a screen leads to.
func (u *UI) Primary(r Rect, label string) bool { return u.Tinted(r, label, Magenta) }

// Option is a Button that stays lit while it is chosen, as in a toolbar.
func (u *UI) Option(r Rect, label string, chosen bool) bool {
	if chosen {
		return u.Tinted(r, label, Cyan)
	}
	c := u.control(r, label)
	u.frame(r, Raised, c.lit)
	u.Label(r.Inset(4, 0), label, Style{Size: textSize(r)}.Centred())
	return u.pressed(c)
}

// Tinted is a Button in a colour of its own.
func (u *UI) Tinted(r Rect, label string, colour Colour) bool {
	c := u.control(r, label)
	strength, edge := float32(0.3), colour
	if c.lit {
		strength, edge = 0.6, White
		u.Glow(r, bevel, 12, colour.Fade(0.45))
	}
	u.Box(r, bevel, colour.Fade(strength), colour.Fade(strength/2))
	u.Outline(r, bevel, edge)
	u.Label(r.Inset(4, 0), label, Text(textSize(r), White).Bold().Centred())
	return u.pressed(c)
}

// Tile is a Button whose face the caller draws. It also reports whether it is pointed at or has the focus.
func (u *UI) Tile(r Rect, label string, chosen bool) (pressed, lit bool) {
	c := u.control(r, label)
	u.frame(r, Raised, c.lit)
	if chosen {
		u.Box(r, bevel, Cyan.Fade(0.3), Cyan.Fade(0.1))
		u.Outline(r, bevel, Cyan)
	}
	return u.pressed(c), c.lit
}

// MenuItem is a large frameless Button for a column of choices.
func (u *UI) MenuItem(r Rect, label string) bool {
	c := u.control(r, label)
	style, indent := Text(min(20, r.H*0.6), Ink.Fade(0.82)).Bold(), float32(16)
	if c.lit {
		style.Colour, indent = White, 24
		u.Sweep(r, Cyan.Fade(0.3), Cyan.Fade(0))
		bar := Rect{X: r.X, Y: r.Y, W: 3, H: r.H}
		u.Glow(bar, 0, 9, Cyan.Fade(0.5))
		u.Fill(bar, Cyan)
	}
	r.CutLeft(indent)
	u.Label(r, strings.ToUpper(label), style)
	return u.pressed(c)
}

// ColumnHeading is a small frameless Button above a table, lit while the table is sorted by it.
func (u *UI) ColumnHeading(r Rect, label string, sorted bool) bool {
	c, style := u.control(r, label), Text(Tiny, Dim).Bold()
	if sorted {
		style.Colour = Cyan
	}
	if c.lit {
		style.Colour = White
		u.Sweep(r.Moved(-6, 0), Cyan.Fade(0.2), Cyan.Fade(0))
	}
	u.Label(r, strings.ToUpper(label), style)
	return u.pressed(c)
}

// Tabs shows a row of names and reports whether the chosen one changed. The
// gamepad's shoulder buttons and the page keys turn them from anywhere.
func (u *UI) Tabs(r Rect, chosen *int, names ...string) bool {
	was := *chosen
	u.Fill(Rect{X: r.X, Y: r.Bottom() - 1, W: r.W, H: 1}, Edge)
	for i, name := range names {
		tab := r.Column(i, len(names))
		c := u.control(tab, name)
		style := Text(textSize(r)-1, Dim).Bold().Centred()
		if c.lit {
			style.Colour = White
			u.Box(tab, 0, Cyan.Fade(0.04), Cyan.Fade(0.2))
		}
		if i == was {
			style.Colour = Cyan
			bar := Rect{X: tab.X, Y: tab.Bottom() - 2, W: tab.W, H: 2}
			u.Glow(bar, 0, 6, Cyan.Fade(0.4))
			u.Fill(bar, Cyan)
		}
		u.Label(tab, name, style)
		if u.pressed(c) {
			*chosen = i
		}
	}
	if !u.blocked() && !u.pointerOnly {
		if u.in.Take(input.PadLB, "PageUp") {
			*chosen = (was + len(names) - 1) % len(names)
		}
		if u.in.Take(input.PadRB, "PageDown") {
			*chosen = (was + 1) % len(names)
		}
	}
	return *chosen != was
}

// frame is the body of a button or field.
func (u *UI) frame(r Rect, fill Colour, lit bool) {
	edge := Edge
	if lit {
		edge = Cyan
		u.Glow(r, bevel, 8, Cyan.Fade(0.3))
	}
	u.Box(r, bevel, fill, fill)
	u.Outline(r, bevel, edge)
}

// textSize makes the text of a low widget smaller, for dense tool panels.
func textSize(r Rect) float32 {
	if r.H < 30 {
		return Small
	}
	return Normal
}
