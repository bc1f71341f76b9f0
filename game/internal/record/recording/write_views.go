package recording

import (
	"bytes"
	"time"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/rules"
)

const (
	maxMenuBytes = 1<<16 - 1
	// A view that doesn't change is repeated this often, so that a killed game's recording has its length.
	viewRepeat = Tick(rules.Second)
)

// viewBatch gathers one chunk of views.
type viewBatch struct {
	stored.Views
	first  Tick
	period int

	shown   bool
	last    stored.View // with its screen and menu
	lastAt  Tick
	written Tick // the last tick that a queued chunk covers, plus one
}

// Show records what the window showed at a time. It keeps no reference to view.Menu.
func (w *Writer) Show(at time.Time, view View) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clock.see(at)
	b := &w.views
	next := stored.View{X: cursorSteps(view.X), Y: cursorSteps(view.Y), Screen: clipped(view.Screen, 255), Menu: b.last.Menu}
	next.Flags = flagIf(view.CursorHidden, cursorHidden) | flagIf(view.Scoreboard, scoreboardUp) | flagIf(view.LargeMap, largeMapUp)
	if len(view.Menu) > maxMenuBytes {
		view.Menu = nil
	}
	newScreen, newMenu := !b.shown || next.Screen != b.last.Screen, !bytes.Equal(view.Menu, b.last.Menu)
	if newMenu {
		next.Menu = bytes.Clone(view.Menu)
	}
	moved := next.X != b.last.X || next.Y != b.last.Y || next.Flags != b.last.Flags
	switch now := max(w.clock.now, b.written, b.lastAt); {
	case newScreen:
		// The clock stands still while a match starts or stalls, so a screen takes a tick of its own, ahead of it if need be.
		if b.shown {
			now = max(now, b.lastAt+1)
		}
		mark := encodeNote(&Note{Kind: ScreenShown, Text: next.Screen}, uint32(now))
		w.queueNotes(header{kind: marksChunk, match: noMatch}, []stored.Note{mark})
		w.addView(now, next, true)
	case newMenu || moved || now >= b.lastAt+viewRepeat:
		w.addView(now, next, newMenu)
	}
}

func (w *Writer) addView(now Tick, view stored.View, newMenu bool) {
	b := &w.views
	if now >= b.first+Tick(chunkTicks) {
		w.flushViews()
	}
	b.shown, b.last, b.lastAt = true, view, now
	if len(b.Views.Views) == 0 {
		b.first, b.period, newMenu = now, w.sweeps, true
	}
	view.After = byte(now - b.first)
	// Of several frames of one screen in one tick, the last is kept.
	if n := len(b.Views.Views); n > 0 && b.Views.Views[n-1].After == view.After {
		newMenu = newMenu || b.Views.Views[n-1].Flags&hasMenu != 0
		b.Views.Views = b.Views.Views[:n-1]
	}
	if newMenu {
		view.Flags |= hasMenu
	}
	b.Views.Views = append(b.Views.Views, view)
}

func (w *Writer) flushViews() {
	b := &w.views
	if len(b.Views.Views) == 0 {
		return
	}
	views := b.Views
	h := header{kind: viewsChunk, match: noMatch, tick: uint32(b.first), count: uint16(b.lastAt-b.first) + 1}
	b.Views, b.written = stored.Views{}, b.lastAt+1
	w.queue(func(s *scribe) { s.add(h, s.compress(s.encode(&views))) })
}

// finishViews repeats the last view, to mark the session's end.
func (w *Writer) finishViews() {
	if w.views.shown && w.clock.now > w.views.lastAt {
		w.addView(w.clock.now, w.views.last, false)
	}
	w.flushViews()
}
