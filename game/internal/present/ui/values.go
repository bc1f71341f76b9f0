package ui

import (
	"math"

	"hypersomnia/game/internal/present/input"
)

// labelShare is how much of a row its label takes.
const labelShare = 0.42

// row draws a setting's label and returns the place for its control.
func (u *UI) row(c control, label string, share float32) Rect {
	r := c.rect
	if c.lit {
		u.Sweep(r, Cyan.Fade(0.14), Cyan.Fade(0.02))
		u.Fill(Rect{X: r.X, Y: r.Y, W: 2, H: r.H}, Cyan)
	}
	if label != "" {
		name := r.CutLeft(r.W * share)
		name.CutLeft(textSize(r) - 6)
		u.Label(name, label, Style{Size: textSize(r)})
	}
	return r
}

// Toggle is a switch, and reports whether it changed.
func (u *UI) Toggle(r Rect, label string, on *bool) bool {
	c := u.control(r, label)
	changed := u.pressed(c)
	if changed {
		*on = !*on
	}
	place := u.row(c, label, 1-46/r.W)
	track := place.Centred(38, min(18, r.H-4))
	knob, colour := Rect{X: track.X + 3, Y: track.Y + 3, W: 15, H: track.H - 6}, Dim
	u.Box(track, 4, Well, Well)
	if *on {
		knob.X, colour = track.Right()-18, Cyan
		u.Box(track, 4, Cyan.Fade(0.25), Cyan.Fade(0.12))
		u.Glow(knob, 3, 5, Cyan.Fade(0.4))
	}
	u.Outline(track, 4, colour.Fade(0.7))
	u.Box(knob, 3, colour, colour)
	return changed
}

// Range is what a Slider can choose, and how it prints the value.
type Range struct {
	Min, Max, Step float64
	// Most, if it is above Max, is the most that can be typed. A typed value keeps to no Step, but to Whole.
	Most  float64
	Whole bool
	// Format is for fmt, and is given the value times Shown (or 1).
	Format string
	Shown  float64
}

// Percent is a Range of shares in steps of 5%.
func Percent(lo, hi float64) Range {
	return Range{Min: lo, Max: hi, Step: 0.05, Format: "%.0f%%", Shown: 100}
}

// Slider chooses a number, and reports whether it changed. After a click on its figure, or Enter, the number is typed.
func (u *UI) Slider(r Rect, label string, value *float64, span Range) bool {
	fresh := u.in.Pressed(input.MouseLeft)
	c := u.control(r, label)
	place := u.row(c, label, labelShare)
	figure := place.CutRight(textSize(r) * 4)
	track := place.Inset(6, 0).Centred(place.W, 4)

	if fresh && c.held {
		if u.sliding = u.in.X < figure.X; u.sliding {
			u.entry = entry{}
		}
	}
	before := *value
	typing := u.typeInto(c, figure.Inset(0, 2), value, span)
	was, want := *value, *value+float64(u.nudge(c))*span.Step
	if c.held && u.sliding && u.in.X >= place.X-padding {
		want = span.Min + float64((u.in.X-track.X)/track.W)*(span.Max-span.Min)
	}
	if want != was {
		if span.Step > 0 {
			// Dividing by the inverse yields 0.15 where multiplying yields 0.15000000000000002.
			want = math.Round(want/span.Step) / (1 / span.Step)
		}
		*value = min(max(want, span.Min), span.Max)
	}

	share := float32(min(max((*value-span.Min)/(span.Max-span.Min), 0), 1))
	u.Progress(track, share, Cyan)
	u.Box(Rect{X: track.X + track.W*share - 4, Y: track.Y - 6, W: 8, H: 16}, 2, White, Cyan)
	if !typing {
		if c.hovered && figure.Contains(u.cursor()) {
			u.frame(figure.Inset(0, 2), Well, false)
		}
		u.Label(figure.Inset(4, 0), span.text(*value), Text(textSize(r)-1, Dim).Right())
		if c.clicked && !u.sliding || c.focused && u.in.Take("Enter", "NumpadEnter") {
			u.enter(c, *value, span)
		}
	}
	return *value != before
}

// Count is a Slider for a whole number.
func (u *UI) Count(r Rect, label string, value *int, lo, hi int) bool {
	number := float64(*value)
	changed := u.Slider(r, label, &number, Range{Min: float64(lo), Max: float64(hi), Step: 1, Whole: true, Format: "%.0f"})
	*value = int(number)
	return changed
}

// Choice steps through a few options, and reports whether the chosen one changed.
func (u *UI) Choice(r Rect, label string, chosen *int, options ...string) bool {
	if len(options) == 0 {
		return false
	}
	c := u.control(r, label)
	place := u.row(c, label, labelShare).Inset(0, 2)
	u.frame(place, Well, false)
	left, right := place.CutLeft(place.H), place.CutRight(place.H)

	step := u.nudge(c)
	if u.pressed(c) {
		step = 1
		if c.clicked && left.Contains(u.cursor()) {
			step = -1
		}
	}
	*chosen = (max(*chosen, 0) + step + len(options)) % len(options)

	colour := Dim
	if c.lit {
		colour = Cyan
	}
	u.Arrow(left.Centre(), 5, math.Pi, colour)
	u.Arrow(right.Centre(), 5, 0, colour)
	u.Label(place, options[*chosen], Style{Size: textSize(r)}.Centred())
	return u.did(step != 0)
}
