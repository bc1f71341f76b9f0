package window

import (
	"slices"

	"hypersomnia/game/internal/present/ui"
)

// layer is a screen with the widget state that it keeps while others cover it.
type layer struct {
	screen Screen
	ui     *ui.UI
}

// Changes to the stack wait for the next frame, so the screens that were updated in this one can still be drawn.
func (w *Window) later(change func()) { w.changes = append(w.changes, change) }

// Push puts a screen on top.
func (w *Window) Push(s Screen) {
	w.later(func() { w.stack = append(w.stack, layer{s, ui.New(w.Painter)}) })
}

// Pop closes the top screen. Popping the last one quits.
func (w *Window) Pop() { w.later(func() { w.truncate(len(w.stack) - 1) }) }

// Replace closes the top screen and puts s in its place.
func (w *Window) Replace(s Screen) {
	w.Pop()
	w.Push(s)
}

// Remove closes s and every screen above it.
func (w *Window) Remove(s Screen) { w.later(func() { w.truncate(w.indexOf(s)) }) }

// Uncover closes every screen above s.
func (w *Window) Uncover(s Screen) {
	w.later(func() {
		if i := w.indexOf(s); i >= 0 {
			w.truncate(i + 1)
		}
	})
}

func (w *Window) indexOf(s Screen) int {
	return slices.IndexFunc(w.stack, func(l layer) bool { return l.screen == s })
}

// truncate closes screens from the top until n are left. A negative n closes none.
func (w *Window) truncate(n int) {
	for n >= 0 && len(w.stack) > n {
		top := len(w.stack) - 1
		if closer, ok := w.stack[top].screen.(Closer); ok {
			closer.Close()
		}
		w.stack = slices.Delete(w.stack, top, top+1)
	}
}

func (w *Window) applyChanges() {
	for len(w.changes) > 0 { // a Close may add more
		change := w.changes[0]
		w.changes = w.changes[1:]
		change()
	}
}

// screensThatAre lists the screens that have T's methods, from the top down.
func screensThatAre[T any](w *Window) []T {
	var found []T
	for _, l := range slices.Backward(w.stack) {
		if t, ok := l.screen.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

// notice is a screen with one message and one button.
type notice struct{ dialog ui.Dialog }

// Notice is a screen that tells the player something. The detail is kept out of recordings.
func Notice(title, text, detail string) Screen {
	return &notice{ui.Dialog{Title: title, Text: text, Detail: detail, Buttons: []string{"OK"}}}
}

// Trouble is a Notice whose text may name an address, and is kept out of recordings.
func Trouble(title, text string) Screen {
	return &notice{ui.Dialog{Title: title, Text: text, Private: true, Buttons: []string{"OK"}}}
}

func (*notice) Name() string { return "notice" }

func (n *notice) Update(f *Frame) {
	if f.UI.Dialog(n.dialog) >= 0 {
		f.Pop()
	}
}
