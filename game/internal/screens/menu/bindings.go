package menu

import (
	"fmt"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// bindingsTab rebinds keys: two for the desk and one for the gamepad, for each action.
type bindingsTab struct {
	waiting *rebinding
	note    string
}

type rebinding struct {
	settings.Action
	old input.Key
	pad bool
}

func (b *bindingsTab) rows(f *window.Frame, rows *ui.Rect) {
	u := f.UI
	for _, action := range f.Settings.Keys.Actions() {
		row := rows.CutTop(28)
		rows.CutTop(4)
		u.Label(row.CutLeft(row.W*0.36).Moved(10, 0), action.Label, ui.Text(ui.Small+2, ui.Ink))
		for slot := range 3 {
			pad := slot == 2
			key, label := action.Keys.Nth(slot%2, pad), "-"
			if key != "" {
				label = window.KeyLabel(key)
			}
			if u.Button(row.Column(slot, 3), label) {
				b.waiting, b.note = &rebinding{action, key, pad}, ""
			}
		}
	}
}

// capture gives the next press to the action that waits for one, before any widget sees it.
func (b *bindingsTab) capture(f *window.Frame) {
	r := b.waiting
	if r == nil {
		return
	}
	for _, key := range f.In.Hit {
		switch {
		case key == "Escape" || key == input.PadStart:
		case key == "Delete":
			f.Settings.Keys.Rebind(r.Keys, r.old, "")
		case key.OnPad() != r.pad:
			continue
		default:
			if from := f.Settings.Keys.Rebind(r.Keys, r.old, key); from != "" {
				b.note = fmt.Sprintf("%s was taken from %q.", window.KeyLabel(key), from)
			}
		}
		b.waiting = nil
		break
	}
	*f.In = f.In.AtRest()
}

func (b *bindingsTab) prompt(u *ui.UI) {
	if b.waiting == nil {
		return
	}
	text := "Press a key or a mouse button."
	if b.waiting.pad {
		text = "Press a button on the gamepad."
	}
	u.Modal(b.waiting.Label, 460, 160, func(body ui.Rect) {
		u.Label(body.CutTop(28), text, ui.Style{})
		u.Hints(body.CutBottom(28), ui.Hint{Key: "Esc", Does: "Cancel"}, ui.Hint{Key: "Delete", Does: "Unbind"})
	})
}
