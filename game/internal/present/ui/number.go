package ui

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// entry is a number being typed, in the one widget that has the keys.
type entry struct {
	field id
	text  string
	was   float64
}

func (span Range) text(value float64) string {
	return fmt.Sprintf(span.Format, value*cmp.Or(span.Shown, 1))
}

// parse reads a number as people type it: with its unit or without, and with a point or a comma.
func (span Range) parse(text string) (value float64, ok bool) {
	text = strings.TrimRightFunc(strings.TrimSpace(text), func(r rune) bool { return !unicode.IsDigit(r) })
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if value /= cmp.Or(span.Shown, 1); span.Whole {
		value = math.Round(value)
	}
	return min(max(value, span.Min), max(span.Max, span.Most)), err == nil
}

// enter starts typing into a widget, with the old value selected.
func (u *UI) enter(c control, value float64, span Range) {
	text := strconv.FormatFloat(math.Round(value*cmp.Or(span.Shown, 1)*100)/100, 'f', -1, 64)
	u.entry, u.edit = entry{c.id, text, value}, editor{field: c.id, text: text, caret: len(text)}
}

// typeInto draws a widget's number while it is being typed, and reports whether it is. The value follows each key, and Escape restores it.
func (u *UI) typeInto(c control, r Rect, value *float64, span Range) bool {
	if u.entry.field != c.id {
		return false
	}
	if u.focus != c.id || u.disabled || u.blocked() {
		u.entry = entry{}
		return false
	}
	cancelled, spec := u.in.Take("Escape"), Field{Max: 12}
	c.clicked = false // which would drop the selection
	edit := u.editField(c, &u.entry.text, spec)
	if typed, ok := span.parse(u.entry.text); cancelled {
		*value = u.entry.was
	} else if ok && edit.Changed {
		*value = typed
	}
	u.frame(r, Well, true)
	u.drawField(r.Inset(4, 0), u.entry.text, spec, true)
	if cancelled || edit.Submitted {
		u.entry = entry{}
	}
	return true
}

// Number is a field for a number, and reports whether that changed.
func (u *UI) Number(r Rect, label string, value *float64, span Range) bool {
	c, was := u.control(r, label), *value
	place := u.row(c, label, (u.Width(label, Style{Size: textSize(r)})+2*Gap)/r.W).Inset(0, 2)
	if !u.typeInto(c, place, value, span) {
		u.frame(place, Well, false)
		u.Label(place.Inset(6, 0), span.text(*value), Style{Size: textSize(r)})
		if u.pressed(c) {
			u.enter(c, *value, span)
		}
	}
	return *value != was
}
