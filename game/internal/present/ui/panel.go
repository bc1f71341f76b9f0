package ui

import "strings"

// Panel draws a framed pane, with a heading unless title is empty, and returns the room inside.
func (u *UI) Panel(r Rect, title string) Rect {
	const cut = 14
	u.Cover(r)
	u.Glow(r, cut, 18, Night.Fade(0.55))
	u.Box(r, cut, 0x111a36f2, Glass)
	u.Outline(r, cut, Edge)
	u.Tube(2, 6, Cyan, Point{X: r.X, Y: r.Y + cut + 22}, Point{X: r.X, Y: r.Y + cut}, Point{X: r.X + cut, Y: r.Y}, Point{X: r.X + cut + 56, Y: r.Y})
	u.Tube(2, 6, Magenta, Point{X: r.Right(), Y: r.Bottom() - cut - 10}, Point{X: r.Right(), Y: r.Bottom() - cut},
		Point{X: r.Right() - cut, Y: r.Bottom()}, Point{X: r.Right() - cut - 24, Y: r.Bottom()})
	if title == "" {
		return r.Inset(padding, padding)
	}
	inner := r.Inset(22, 18)
	u.Label(inner.CutTop(30), strings.ToUpper(title), Text(Heading, White).Bold())
	inner.CutTop(padding)
	return inner
}

// Page is a Panel of at most w by h in the middle of a dimmed screen. It
// returns the room inside and, below that, a row for buttons.
func (u *UI) Page(title string, w, h float32) (body, buttons Rect) {
	u.Fill(u.Bounds(), Night.Fade(0.55))
	body = u.Panel(u.Bounds().Inset(padding, padding).Centred(w, h), title)
	buttons = body.CutBottom(RowHeight + 4)
	body.CutBottom(padding)
	return body, buttons
}

// WayOut cuts the button that leaves a Page or a Modal from the left of its row. It reports whether that or Escape was pressed.
func (u *UI) WayOut(buttons *Rect, label string) bool {
	return u.Button(buttons.CutLeft(150), label) || u.Back()
}

// Modal is a Panel over everything else, which alone can be operated while it
// is shown. Call it after the screen's other widgets.
func (u *UI) Modal(title string, w, h float32, body func(inner Rect)) {
	u.Fill(u.Bounds(), Night.Fade(0.7))
	u.inModal, u.modal, u.tip = true, true, ""
	body(u.Panel(u.Bounds().Inset(padding, padding).Centred(w, h), title))
	u.inModal = false
}

// Dialog is a question or a notice.
type Dialog struct {
	Title, Text string
	// Private keeps Text out of recordings.
	Private bool
	// Detail is smaller text below, which is kept out of recordings.
	Detail string
	// Buttons are the answers. As on a Page, the first is at the right and has the focus, and the last is the way out, at the left.
	Buttons []string
	// Wary gives the focus to the way out, so that any other answer takes a deliberate choice.
	Wary bool
}

// Dialog shows d as a Modal, and returns the index of the button chosen in this frame, or -1.
func (u *UI) Dialog(d Dialog) int {
	width := min(max(520, 150*float32(len(d.Buttons))), u.list.W-2*padding)
	detail := Style{Size: Small, Colour: Dim, Private: true}
	height := 140 + float32(len(u.Wrap(d.Text, width-44, Style{})))*Style{}.LineHeight()
	if d.Detail != "" {
		height += Gap + float32(len(u.Wrap(d.Detail, width-44, detail)))*detail.LineHeight()
	}
	answer := -1
	u.Modal(d.Title, width, height, func(body Rect) {
		buttons := body.CutBottom(RowHeight + 4)
		u.Paragraph(&body, d.Text, Style{Private: d.Private})
		body.CutTop(Gap)
		u.Paragraph(&body, d.Detail, detail)
		columns, last, button := max(len(d.Buttons), 3), len(d.Buttons)-1, u.Primary
		for i := range d.Buttons {
			if d.Wary {
				i = last - i
			}
			column := columns - 1 - i
			if i == last && i > 0 {
				column = 0
			}
			if button(buttons.Column(column, columns), d.Buttons[i]) {
				answer = i
			}
			button = u.Button
		}
		if u.Back() {
			answer = last
		}
	})
	return answer
}
