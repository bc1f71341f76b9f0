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
	all   bool   // everything is selected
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
		u.edit = editor{field: c.id, caret: utf8.RuneCountInString(was)}
	}
	u.typing = true
	*text = u.edit.apply(u, []rune(was), cmp.Or(f.Max, 256))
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

func (e *editor) apply(u *UI, text []rune, limit int) string {
	ctrl := u.in.Ctrl()
	if e.all && (len(u.in.Text) > 0 || u.typed("Backspace", "Delete")) {
		text, e.caret, e.all = nil, 0, false
	}
	for _, r := range u.in.Text {
		if unicode.IsGraphic(r) && len(string(text))+utf8.RuneLen(r) <= limit {
			text = slices.Insert(text, e.caret, r)
			e.caret++
		}
	}
	u.in.Text = nil

	before, after := max(e.caret-1, 0), min(e.caret+1, len(text))
	for ctrl && before > 0 && text[before-1] != ' ' {
		before--
	}
	for ctrl && after < len(text) && text[after] != ' ' {
		after++
	}
	switch {
	case ctrl && u.in.Take("A"):
		e.all = true
	case u.typed("Backspace"):
		text, e.caret = slices.Delete(text, before, e.caret), before
	case u.typed("Delete"):
		text = slices.Delete(text, e.caret, after)
	case u.typed("ArrowLeft"):
		e.caret, e.all = before, false
	case u.typed("ArrowRight"):
		e.caret, e.all = after, false
	case u.typed("Home"):
		e.caret, e.all = 0, false
	case u.typed("End"):
		e.caret, e.all = len(text), false
	}
	return string(text)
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
		caret := min(u.edit.caret, len(shown))
		for caret > 0 && u.Width(string(shown[:caret]), style) > r.W-padding {
			shown, caret = shown[1:], caret-1
		}
		line := r.Centred(r.W, style.Size+4)
		if u.edit.all {
			u.Fill(Rect{X: r.X, Y: line.Y, W: min(u.Width(string(shown), style), r.W), H: line.H}, Cyan.Fade(0.35))
		}
		u.Label(r, string(shown), style)
		u.Fill(Rect{X: r.X + u.Width(string(shown[:caret]), style), Y: line.Y, W: 1.5, H: line.H}, Cyan)
	})
}
