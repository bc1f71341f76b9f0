package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

func autosaveFolder() string { return userfiles.Data("autosave") }

// save writes the map to its file, asking for one if it has none, and then goes on.
func (e *Editor) save(f *window.Frame, then action) {
	if e.draft.Path == "" {
		e.askWhereToSave(then)
	} else {
		e.saveAs(f, e.draft.Path, then)
	}
}

func (e *Editor) saveAs(f *window.Frame, path string, then action) {
	d := e.draft
	e.work(f, "Saving", func() (action, error) {
		return func(f *window.Frame) {
			d.Saved(path)
			e.status.say("Saved %s", path)
			e.log.Info("saved the map", "file", path)
			then(f)
		}, d.Write(path)
	})
}

func (e *Editor) askWhereToSave(then action) {
	b := e.mapBrowser(nil)
	b.typed = sanitize.FileName(e.draft.Map.Name, len(e.draft.Map.Name))
	if e.draft.Path != "" {
		b.typed = filepath.Base(e.draft.Path)
	}
	e.browse(b, "Save as", "Save", func(f *window.Frame, path string) {
		if filepath.Ext(path) != arena.Extension {
			path += arena.Extension
		}
		if !userfiles.Exists(path) || path == e.draft.Path {
			e.saveAs(f, path, then)
			return
		}
		e.ask(ui.Dialog{Title: "Replace this file?", Text: "A file of that name exists.", Detail: path, Buttons: []string{"Replace", "Cancel"}},
			func(f *window.Frame) { e.saveAs(f, path, then) }, func(*window.Frame) { e.askWhereToSave(then) })
	})
}

func (e *Editor) askToOpen() {
	e.browse(e.mapBrowser(arena.BuiltinNames()), "Open", "Open", func(f *window.Frame, path string) {
		if !slices.Contains(arena.BuiltinNames(), path) {
			if userfiles.Exists(path + arena.Extension) {
				path += arena.Extension
			}
			if _, err := userfiles.Stat(path); err != nil {
				e.notice("Not opened", "There is no such map.", err.Error())
				return
			}
		}
		e.replaceWith(f, "Opening", func() (*draft.Draft, error) { return draft.Open(path) }, func(*window.Frame) { e.offerRecovery(false) })
	})
}

// offerRecovery asks about the newest autosave that was left behind: of this file, or of any.
func (e *Editor) offerRecovery(anyFile bool) {
	leftovers := draft.Leftovers(autosaveFolder())
	i := slices.IndexFunc(leftovers, func(l draft.Leftover) bool { return anyFile || l.Origin == e.draft.Path })
	if i < 0 {
		return
	}
	left := leftovers[i]
	restore := func(f *window.Frame) {
		e.work(f, "Recovering", func() (action, error) {
			d, err := left.Recover()
			return func(*window.Frame) { e.adopt(d, left.Autosave) }, err
		})
	}
	discard := func(*window.Frame) { e.report(left.Remove()) }
	e.ask(ui.Dialog{
		Title: "Recover this map?", Text: fmt.Sprintf("An editor left unsaved work, from %s.", left.At.Format("2 Jan 2006, 15:04")),
		Detail: cmp.Or(left.Origin, "The map had no file yet."), Buttons: []string{"Recover", "Discard", "Later"},
	}, restore, discard, nothing)
}
