package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hypersomnia/game/internal/present/input"
)

// Field describes a text field.
type Field struct {
	// Max is the most bytes that it takes; 0 means 256.
	Max         int
	Placeholder string
	// Private keeps the text out of recordings, as an address must be.
	Private bool
	// Password is Private, and shows dots.
	Password bool
	// Bare leaves the label undrawn.
	Bare bool
	Mono bool
}

// Edit is what happened to a text field in this frame.
type Edit struct{ Changed, Submitted bool }

// editor is the caret of the one field that has the keys.
type editor struct {
	field id
	text  string // as last seen, to notice the screen replacing it
	caret int    // in runes
	// anchor is the other end of the selection, which is empty if that is the caret.
	anchor int
}

// Field edits one line of text.
func (u *UI) Field(r Rect, label string, text *string, f Field) Edit {
	c := u.control(r, label)
	editing := u.focus == c.id && !u.disabled && !u.blocked()
	if !f.Bare {
		r = u.row(c, label, labelShare).Inset(0, 2)
	}
	var result Edit
	if k := u.keyboard; k != nil && k.field == c.id {
		result.Changed, *text = *text != k.text, k.text
		if result.Submitted = k.done; k.done || k.closed {
			u.keyboard, u.focus = nil, c.id
		}
	} else if editing {
		result = u.editField(c, text, f)
	}
	u.frame(r, Well, editing)
	u.drawField(r.Inset(10, 0), *text, f, editing)
	return result
}

func (u *UI) editField(c control, text *string, f Field) Edit {
	was := *text
	if u.edit.field != c.id || u.edit.text != was || c.clicked {
		end := utf8.RuneCountInString(was)
		u.edit = editor{field: c.id, caret: end, anchor: end}
	}
	u.typing = true
	*text = u.edit.apply(u, []rune(was), f)
	u.edit.text = *text
	if u.in.Take(input.PadA) {
		u.keyboard = &padKeyboard{field: c.id, text: *text, spec: f}
	}
	result := Edit{Changed: *text != was, Submitted: u.in.Take("Enter", "NumpadEnter")}
	if u.pointerOnly && !u.inModal && (result.Submitted || u.in.Take("Escape")) {
		u.focus = id{}
	}
	return result
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// erase deletes the selection or, if that is empty, from the caret to another place.
func (e *editor) erase(text []rune, otherwise int) []rune {
	if e.anchor == e.caret {
		e.anchor = otherwise
	}
	from, to := e.selection()
	e.caret, e.anchor = from, from
	return slices.Delete(text, from, to)
}

func (e *editor) apply(u *UI, text []rune, f Field) string {
	for _, r := range u.in.Text {
		if !unicode.IsGraphic(r) {
			continue
		}
		if text = e.erase(text, e.caret); len(string(text))+utf8.RuneLen(r) <= cmp.Or(f.Max, 256) {
			text = slices.Insert(text, e.caret, r)
			e.caret, e.anchor = e.caret+1, e.caret+1
		}
	}
	u.in.Text = nil

	ctrl, before, after := u.in.Ctrl(), max(e.caret-1, 0), min(e.caret+1, len(text))
	for ctrl && before > 0 && text[before-1] != ' ' {
		before--
	}
	for ctrl && after < len(text) && text[after] != ' ' {
		after++
	}
	move := func(to int) {
		if e.caret = to; !u.in.Shift() {
			e.anchor = to
		}
	}
	switch from, to := e.selection(); {
	case u.in.TakeCtrl("A"):
		e.anchor, e.caret = 0, len(text)
	case !f.Password && (u.in.TakeCtrl("C") || u.in.TakeCtrl("Insert")):
		u.copied = cmp.Or(string(text[from:to]), string(text))
	case !f.Password && u.in.TakeCtrl("X"):
		u.copied = string(text[from:to])
		text = e.erase(text, e.caret)
	case u.typed("Backspace"):
		text = e.erase(text, before)
	case u.typed("Delete"):
		text = e.erase(text, after)
	case u.typed("ArrowLeft"):
		move(before)
	case u.typed("ArrowRight"):
		move(after)
	case u.typed("Home"):
		move(0)
	case u.typed("End"):
		move(len(text))
	}
	return string(text)
}

// Copied returns, once, the text that the player last asked to copy from a field.
func (u *UI) Copied() (text string) {
	text, u.copied = u.copied, ""
	return text
}

func (u *UI) drawField(r Rect, text string, f Field, editing bool) {
	style := Style{Size: textSize(r.Inset(0, -2))}
	if f.Mono {
		style = style.Mono()
	}
	if text == "" {
		hint := style
		hint.Colour = Dim.Fade(0.6)
		u.Label(r.Moved(2, 0), f.Placeholder, hint)
	}
	if f.Password {
		text = strings.Repeat("•", utf8.RuneCountInString(text))
	}
	// The caret and the selection would give away a secret's length, so they are private too.
	u.privately(f.Private || f.Password, func() {
		if !editing {
			u.Label(r, text, style)
			return
		}
		shown := []rune(text)
		caret, anchor := min(u.edit.caret, len(shown)), min(u.edit.anchor, len(shown))
		for caret > 0 && u.Width(string(shown[:caret]), style) > r.W-padding {
			shown, caret, anchor = shown[1:], caret-1, max(anchor-1, 0)
		}
		line := r.Centred(r.W, style.Size+4)
		x := func(at int) float32 { return r.X + min(u.Width(string(shown[:at]), style), r.W) }
		if left, right := x(min(caret, anchor)), x(max(caret, anchor)); left < right {
			u.Fill(Rect{X: left, Y: line.Y, W: right - left, H: line.H}, Cyan.Fade(0.35))
		}
		u.Label(r, string(shown), style)
		u.Fill(Rect{X: x(caret), Y: line.Y, W: 1.5, H: line.H}, Cyan)
	})
}
