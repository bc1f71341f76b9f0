package editor

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena/design"
	"hypersomnia/game/internal/sim/rules"
)

// action is what happens after a question or a job.
type action = func(f *window.Frame)

func nothing(*window.Frame) {}

// ask shows a dialog, and then does the action of the button that was chosen.
func (e *Editor) ask(d ui.Dialog, actions ...action) {
	e.dialog = func(f *window.Frame) {
		if answer := f.UI.Dialog(d); answer >= 0 {
			e.dialog = nil
			actions[answer](f)
		}
	}
}

func (e *Editor) notice(title, text, detail string) {
	e.ask(ui.Dialog{Title: title, Text: text, Detail: detail, Buttons: []string{"OK"}}, nothing)
}

// modal shows a form, which closes itself.
func (e *Editor) modal(title string, w, h float32, form func(f *window.Frame, body, buttons ui.Rect)) {
	e.dialog = func(f *window.Frame) {
		f.UI.Modal(title, w, h, func(body ui.Rect) {
			buttons := body.CutBottom(ui.RowHeight + 4)
			body.CutBottom(ui.Gap)
			form(f, body, buttons)
		})
	}
}

// confirmed draws a form's two buttons, and reports whether the first was chosen. The second closes the form.
func (e *Editor) confirmed(u *ui.UI, buttons ui.Rect, verb string, ready, submitted bool) bool {
	u.Disabled(!ready, func() { submitted = u.Primary(buttons.CutRight(170), verb) || submitted })
	if cancelled := u.WayOut(&buttons, "Cancel"); cancelled || ready && submitted {
		e.dialog = nil
	}
	return ready && submitted
}

// unlessUnsaved goes on with something that would lose the map, after asking if there is work to lose.
func (e *Editor) unlessUnsaved(f *window.Frame, proceed action) {
	if e.draft.Unsaved() {
		e.askAboutUnsaved(proceed)
	} else {
		proceed(f)
	}
}

func (e *Editor) askAboutUnsaved(proceed action) {
	e.ask(ui.Dialog{Title: "Unsaved work", Text: "This map has changes that are not saved.", Buttons: []string{"Save", "Discard", "Cancel"}},
		func(f *window.Frame) { e.save(f, proceed) }, proceed, nothing)
}

// askToLeave answers Escape, which is easily pressed once too often.
func (e *Editor) askToLeave(f *window.Frame) {
	if e.draft.Unsaved() {
		e.leave(f)
		return
	}
	e.ask(ui.Dialog{Title: "Leave the editor?", Text: "The map has no unsaved changes.", Buttons: []string{"Leave", "Cancel"}}, e.leave, nothing)
}

// replaceWith makes another map the one being edited, once the present one's unsaved work has been asked about.
func (e *Editor) replaceWith(f *window.Frame, doing string, obtain func() (*draft.Draft, error), then action) {
	e.unlessUnsaved(f, func(f *window.Frame) {
		e.work(f, doing, func() (action, error) {
			d, err := obtain()
			return func(f *window.Frame) {
				e.adopt(d, draft.NewAutosave(autosaveFolder()))
				then(f)
			}, err
		})
	})
}

// numbers is a form's fields for whole numbers.
type numbers struct {
	ui        *ui.UI
	rows      *ui.Rect
	mistake   string
	submitted bool
}

func (n *numbers) field(label string, text *string, least, most int) int {
	n.submitted = n.ui.Field(n.rows.Row(), label, text, ui.Field{Max: 9}).Submitted || n.submitted
	value, err := strconv.Atoi(strings.TrimSpace(*text))
	if (err != nil || value < least || value > most) && n.mistake == "" {
		n.mistake = fmt.Sprintf("%s must be a whole number from %d to %d.", label, least, most)
	}
	return value
}

// explain shows a mistake, or else a note.
func explain(u *ui.UI, rows *ui.Rect, mistake, note string) {
	if mistake != "" {
		u.Paragraph(rows, mistake, ui.Text(ui.Small, ui.Amber))
	} else {
		u.Paragraph(rows, note, ui.Text(ui.Small, ui.Dim))
	}
}

// smallestSide leaves room for two spawns and something between them.
const smallestSide = 8

func (e *Editor) askForNew() {
	const blank, mostSeed = 0, 999_999_999
	var kind int
	width, height := strconv.Itoa(draft.BlankSide), strconv.Itoa(draft.BlankSide)
	side, seed := "320", strconv.Itoa(rand.IntN(10_000))
	e.modal("New map", 520, 330, func(f *window.Frame, body, buttons ui.Rect) {
		f.UI.Tabs(body.Row(), &kind, "Blank", "Island")
		form := numbers{ui: f.UI, rows: &body}
		var obtain func() (*draft.Draft, error)
		if kind == blank {
			w, h := form.field("Width", &width, smallestSide, terrain.MaxSide), form.field("Height", &height, smallestSide, terrain.MaxSide)
			explain(f.UI, &body, form.mistake, fmt.Sprintf("Level grass, in metres. A player's screen shows about %g × %g m.", rules.ScreenWidth.Float(), rules.ScreenHeight.Float()))
			obtain = func() (*draft.Draft, error) { return draft.Blank(w, h) }
		} else {
			size, number := form.field("Side", &side, design.MinIslandSide, terrain.MaxSide), form.field("Seed", &seed, 0, mostSeed)
			explain(f.UI, &body, form.mistake, "An island that is ready to play, with bases, roads and cover. Its side is in metres.")
			obtain = func() (*draft.Draft, error) {
				m, err := design.Island(uint64(number), size)
				return draft.New(m), err
			}
		}
		if e.confirmed(f.UI, buttons, "Create", form.mistake == "", form.submitted) {
			e.replaceWith(f, "Making the map", obtain, nothing)
		}
	})
}

func (e *Editor) askForSize() {
	width, height := strconv.Itoa(e.draft.Map.Terrain.Width()), strconv.Itoa(e.draft.Map.Terrain.Height())
	e.modal("Resize the map", 520, 290, func(f *window.Frame, body, buttons ui.Rect) {
		form := numbers{ui: f.UI, rows: &body}
		w, h := form.field("Width", &width, smallestSide, terrain.MaxSide), form.field("Height", &height, smallestSide, terrain.MaxSide)
		explain(f.UI, &body, form.mistake, "The right and bottom edges move, and objects beyond them are deleted. Undo brings them back.")
		if e.confirmed(f.UI, buttons, "Resize", form.mistake == "", form.submitted) {
			e.report(e.draft.Resize(w, h))
			e.camera.showWhole = true
		}
	})
}
