package editor

import (
	"path/filepath"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/arena"
)

// browser chooses a map file, from a folder's listing or by a typed name or path.
type browser struct {
	folder   string
	builtin  []string
	entries  []entry
	selected int
	typed    string
}

type entry struct {
	name, note string
	folder     bool
}

// newBrowser starts beside the map's file, or in the player's own maps.
func (e *Editor) newBrowser(builtin []string) *browser {
	b := &browser{builtin: builtin}
	if e.draft.Path != "" {
		b.enter(filepath.Dir(e.draft.Path))
	} else {
		b.enter(userfiles.Data("maps"))
	}
	return b
}

func (b *browser) enter(folder string) {
	b.folder, b.selected, b.entries = folder, -1, nil
	if absolute, err := userfiles.Abs(folder); err == nil {
		b.folder = absolute
	}
	for _, name := range b.builtin {
		b.entries = append(b.entries, entry{name: name, note: "built in"})
	}
	b.entries = append(b.entries, entry{"..", "folder above", true})
	found, _ := userfiles.List(b.folder) // one that doesn't exist yet is made on saving
	var maps []entry
	for _, file := range found {
		switch {
		case strings.HasPrefix(file.Name(), "."):
		case file.IsDir():
			b.entries = append(b.entries, entry{file.Name(), "folder", true})
		case filepath.Ext(file.Name()) == arena.Extension:
			maps = append(maps, entry{name: file.Name(), note: file.ModTime().Format("2 Jan 2006, 15:04")})
		}
	}
	b.entries = append(b.entries, maps...)
}

// path returns what the typed text names: a built-in map, or a file.
func (b *browser) path() string {
	typed := strings.TrimSpace(b.typed)
	if absolute, err := userfiles.Abs(typed); err == nil && strings.HasPrefix(typed, "~/") {
		typed = absolute
	}
	if filepath.IsAbs(typed) || slices.Contains(b.builtin, typed) {
		return typed
	}
	return filepath.Join(b.folder, typed)
}

// list shows the folder, and reports whether a map in it was chosen.
func (b *browser) list(u *ui.UI, r ui.Rect) bool {
	pick := u.List(r, "Files", &b.selected, ui.Rows{Count: len(b.entries), Height: 28, Draw: func(i int, row ui.Rect) {
		style := ui.Style{Private: true}
		if b.entries[i].folder {
			style.Colour = ui.Violet
		}
		u.Label(row.CutRight(140), b.entries[i].note, ui.Text(ui.Small, ui.Dim).Right())
		u.Label(row, b.entries[i].name, style)
	}})
	if b.selected < 0 || !pick.Changed && !pick.Activated {
		return false
	}
	chosen := b.entries[b.selected]
	if !chosen.folder {
		b.typed = chosen.name
	} else if pick.Activated {
		b.enter(filepath.Join(b.folder, chosen.name))
	}
	return pick.Activated && !chosen.folder
}

// browse shows a browser until a file is chosen.
func (e *Editor) browse(b *browser, title, verb string, chosen func(f *window.Frame, path string)) {
	focused := false
	e.modal(title, 640, 520, func(f *window.Frame, body, buttons ui.Rect) {
		u := f.UI
		if !focused {
			u.Focus("File")
			focused = true
		}
		u.Label(body.CutTop(24), b.folder, ui.Style{Size: ui.Small, Colour: ui.Dim, Private: true})
		field := body.CutBottom(ui.RowHeight)
		body.CutBottom(ui.Gap)
		submitted := b.list(u, body)
		submitted = u.Field(field, "File", &b.typed, ui.Field{Max: 1024, Placeholder: "A name or a path", Bare: true, Private: true}).Submitted || submitted
		form := e.dialog
		if !e.confirmed(u, buttons, verb, strings.TrimSpace(b.typed) != "", submitted) {
			return
		}
		if info, err := userfiles.Stat(b.path()); err == nil && info.IsDir() && filepath.IsAbs(b.path()) {
			b.enter(b.path())
			b.typed, e.dialog = "", form
			return
		}
		chosen(f, b.path())
	})
}
