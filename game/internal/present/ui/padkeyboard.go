package ui

import (
	"cmp"
	"unicode/utf8"

	"hypersomnia/game/internal/present/input"
)

// padKeyboard types into a field with a gamepad.
type padKeyboard struct {
	field        id
	spec         Field
	text         string
	shifted      bool
	done, closed bool
}

func (u *UI) drawPadKeyboard() {
	k := u.keyboard
	if k == nil {
		return
	}
	if u.seen[k.field.label] == 0 {
		u.keyboard = nil
		return
	}
	// Which key is lit would spell out a secret, so all of the keyboard is private.
	u.privately(k.spec.Private || k.spec.Password, func() {
		u.Modal(k.field.label, 520, 336, func(body Rect) { k.draw(u, body) })
	})
}

func (k *padKeyboard) draw(u *UI, body Rect) {
	shown := body.Row()
	u.frame(shown, Well, false)
	u.drawField(shown.Inset(10, 0), k.text, k.spec, false)

	var typed string
	rows := [...]string{"1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm._-"}
	if k.shifted {
		rows = [...]string{"!@#$%&*()+", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM,?/"}
	}
	for _, keys := range rows {
		row := body.Row()
		for i := range len(keys) {
			if u.Button(row.Column(i, len(keys)), keys[i:i+1]) {
				typed = keys[i : i+1]
			}
		}
	}
	row := body.Row()
	if u.Option(row.Column(0, 4), "Shift", k.shifted) {
		k.shifted = !k.shifted
	}
	if u.Button(row.Column(1, 4), "Space") {
		typed = " "
	}
	if u.Button(row.Column(2, 4), "Erase") || u.typed(input.PadX) {
		_, size := utf8.DecodeLastRuneInString(k.text)
		k.text = k.text[:len(k.text)-size]
	}
	if len(k.text) < cmp.Or(k.spec.Max, 256) {
		k.text += typed
	}
	k.done = u.Primary(row.Column(3, 4), "Done")
	k.closed = u.Back()
}
