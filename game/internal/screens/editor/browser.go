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

// browser chooses a file, from a folder's listing or by a typed name or path.
type browser struct {
	folder   string
	builtin  []string
	endings  []string
	entries  []entry
	selected int
	typed    string
}

type entry struct {
	name, note string
	folder     bool
}

// newBrowser lists a folder's files with some endings.
func newBrowser(folder string, endings ...string) *browser {
	b := &browser{endings: endings}
	b.enter(folder)
	return b
}

// mapBrowser starts beside the map's file, or in the player's own maps.
func (e *Editor) mapBrowser(builtin []string) *browser {
	b, folder := &browser{builtin: builtin, endings: []string{arena.Extension}}, userfiles.Data("maps")
	if e.draft.Path != "" {
		folder = filepath.Dir(e.draft.Path)
	}
	b.enter(folder)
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
	var files []entry
	for _, file := range found {
		switch {
		case strings.HasPrefix(file.Name(), "."):
		case file.IsDir():
			b.entries = append(b.entries, entry{file.Name(), "folder", true})
		case slices.Contains(b.endings, strings.ToLower(filepath.Ext(file.Name()))):
			files = append(files, entry{name: file.Name(), note: file.ModTime().Format("2 Jan 2006, 15:04")})
		}
	}
	b.entries = append(b.entries, files...)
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

// list shows the folder, and reports whether a file in it was chosen.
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
		if !slices.Contains(b.endings, arena.Extension) && filepath.IsAbs(b.path()) {
			e.lastFolder = filepath.Dir(b.path())
		}
		chosen(f, b.path())
	})
}
