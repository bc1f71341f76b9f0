package playback

import (
	"slices"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// loadMarks puts the file's notes and the bookmarks beside it on the timeline.
func (t *timeline) loadMarks() {
	bookmarks, err := library.Bookmarks(t.replay.path)
	if err != nil {
		t.Log.Warn("the bookmarks can't be read", "cause", err)
	}
	t.marks = slices.Clone(t.replay.file.Notes)
	for _, b := range bookmarks {
		t.marks = append(t.marks, recording.Note{Kind: recording.Bookmark, At: b.Tick, Text: b.Label})
	}
	slices.SortStableFunc(t.marks, func(a, b recording.Note) int { return int(a.At) - int(b.At) })
}

// bookmarkDialog adds a bookmark at the playhead, or changes or removes the one that is there.
func (t *timeline) bookmarkDialog() dialog {
	t.replay.head.playing = false
	at := t.replay.head.tick()
	bookmarks, err := library.Bookmarks(t.replay.path)
	if err != nil {
		t.Complain("No bookmark", err)
		return nil
	}
	label, old := "", slices.IndexFunc(bookmarks, func(b library.Bookmark) bool { return b.Tick == at })
	if old >= 0 {
		label = bookmarks[old].Label
		bookmarks = slices.Delete(bookmarks, old, old+1)
	}
	save := func(bookmarks []library.Bookmark) {
		if err := library.SaveBookmarks(t.replay.path, bookmarks); err != nil {
			t.Complain("The bookmarks were not saved", err)
		}
		t.loadMarks()
	}
	return func(f *window.Frame) (open bool) {
		switch askText(f.UI, "Bookmark at "+replay.Clock(at), "Label", &label, sanitize.MaxChatBytes, old >= 0) {
		case undecided:
			return true
		case accepted:
			save(append(bookmarks, library.Bookmark{Tick: at, Label: label}))
		case removed:
			save(bookmarks)
		case cancelled:
		}
		return false
	}
}

// answer is how a question ended.
type answer uint8

const (
	undecided answer = iota
	accepted
	cancelled
	removed
)

// askText shows a dialog with one field.
func askText(u *ui.UI, title, label string, text *string, maxBytes int, removable bool) (a answer) {
	u.Modal(title, 520, 190, func(r ui.Rect) {
		buttons := r.CutBottom(ui.RowHeight)
		submitted := u.Field(r.Row(), label, text, ui.Field{Max: maxBytes, Bare: true, Placeholder: label}).Submitted
		if u.Primary(buttons.CutRight(130), "Save") || submitted {
			a = accepted
		}
		if u.WayOut(&buttons, "Cancel") {
			a = cancelled
		}
		if removable && u.Tinted(buttons.Centred(130, buttons.H), "Remove", ui.Red) {
			a = removed
		}
	})
	return a
}
