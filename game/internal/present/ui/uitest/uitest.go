// Package uitest runs widgets frame by frame with no window, for tests.
package uitest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
)

// Ruler measures text as if every letter were half as wide as it is high.
type Ruler struct{}

// Width implements ui.Measurer.
func (Ruler) Width(text string, _ display.Font, size float32) float32 {
	return float32(utf8.RuneCountInString(text)) * size / 2
}

// Driver plays the part of the window for one screen.
type Driver struct {
	*ui.UI
	screen func(*ui.UI, *input.State)
}

// New shows the screen for a frame, and returns its driver.
func New(screen func(*ui.UI, *input.State)) *Driver {
	d := &Driver{ui.New(Ruler{}), screen}
	d.Frame(input.State{})
	return d
}

// Frame runs a frame with some input, and then two without, in which the screen settles.
func (d *Driver) Frame(in input.State) {
	for _, state := range []input.State{in, in.AtRest(), in.AtRest()} {
		d.Begin(&state, 1280, 720)
		d.screen(d.UI, &state)
		d.End()
	}
}

// Press taps keys, one after another.
func (d *Driver) Press(keys ...input.Key) {
	for _, key := range keys {
		d.Frame(input.State{Hit: []input.Key{key}})
	}
}

// Type types text.
func (d *Driver) Type(text string) { d.Frame(input.State{Text: []rune(text)}) }

// ClickAt clicks on a point.
func (d *Driver) ClickAt(p ui.Point) {
	d.Frame(input.State{X: p.X, Y: p.Y, Moved: true, Hit: []input.Key{input.MouseLeft}})
}

// Click clicks the middle of the first widget with that label, and reports whether there is one.
func (d *Driver) Click(label string) bool {
	i := slices.IndexFunc(d.Widgets(), func(w ui.Widget) bool { return w.Label == label })
	if i >= 0 {
		d.ClickAt(d.Widgets()[i].Rect.Centre())
	}
	return i >= 0
}

// Text is all the text of a list, an operation a line.
func Text(list *display.List) string {
	var text strings.Builder
	for _, op := range list.Ops {
		if op.Kind == display.Text {
			text.WriteString(op.Text + "\n")
		}
	}
	return text.String()
}
