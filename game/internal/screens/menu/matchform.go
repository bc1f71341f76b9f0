package menu

import (
	"context"
	"fmt"
	"slices"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

const previewPixels = 512

// MatchForm chooses a map, a mode and bots.
type MatchForm struct {
	// ExtraHeight makes room for a screen that adds more than four rows.
	ExtraHeight float32

	*app.App
	Choice *settings.LastMatch
	// maps are built-in names and paths.
	maps    []string
	loading *app.Task[*arena.Map]
	chosen  *arena.Map
	problem error
}

// NewMatchForm returns a form that edits choice.
func NewMatchForm(a *app.App, choice *settings.LastMatch) *MatchForm {
	form := &MatchForm{App: a, Choice: choice, maps: append(arena.BuiltinNames(), app.FilesIn(userfiles.Data("maps"), arena.Extension)...)}
	if !slices.Contains(form.maps, choice.Map) {
		form.maps = append(form.maps, choice.Map)
	}
	form.load()
	return form
}

func (m *MatchForm) load() {
	name := m.Choice.Map
	m.loading.Abandon()
	m.chosen, m.problem = nil, nil
	m.loading = app.StartTask(m.Context, func(context.Context) (*arena.Map, error) {
		loaded, _, err := arena.Load(name)
		return loaded, err
	})
}

func (m *MatchForm) Close() { m.SaveSettings() }

func (m *MatchForm) Mode() rules.Mode {
	mode, _ := rules.ParseMode(m.Choice.Mode) // settings are checked when they are read
	return mode
}

func (m *MatchForm) Skill() bot.Skill {
	skill, _ := bot.ParseSkill(m.Choice.Skill) // likewise
	return skill
}

// Maps returns the maps on offer: their built-in names or paths, and their titles.
func (m *MatchForm) Maps() (names, titles []string) {
	for _, name := range m.maps {
		title := ui.Capitalised(arena.NameOf(name))
		if slices.Contains(titles, title) {
			title += " (yours)" // an edited copy of a built-in map
		}
		titles = append(titles, title)
	}
	return m.maps, titles
}

func (m *MatchForm) rows(u *ui.UI, rows *ui.Rect) {
	choice := m.Choice
	_, titles := m.Maps()
	if at := slices.Index(m.maps, choice.Map); u.Choice(rows.Row(), "Map", &at, titles...) {
		choice.Map = m.maps[at]
		m.load()
	}
	var modes []string
	for mode := range rules.ModeCount {
		modes = append(modes, mode.Info().Title)
	}
	if at := int(m.Mode()); u.Choice(rows.Row(), "Mode", &at, modes...) {
		choice.Mode = rules.Mode(at).String()
	}
	u.Count(rows.Row(), "Bots", &choice.Bots, 0, settings.MaxBots)
	if at := int(m.Skill()); u.Choice(rows.Row(), "Skill", &at, "Easy", "Normal", "Hard") {
		choice.Skill = bot.Skill(at).String()
	}
}

// preview shows the chosen map and says what the mode is about.
func (m *MatchForm) preview(u *ui.UI, r ui.Rect) {
	if m.loading.Finished() {
		m.chosen, m.problem, m.loading = m.loading.Value, m.loading.Err, nil
		if m.problem == nil {
			m.Painter.SetImage("preview "+m.chosen.Name, render.Minimap(m.chosen, previewPixels))
		}
	}
	about := r.CutBottom(62)
	u.Fill(r, ui.Well)
	u.Outline(r, 0, ui.Edge)
	switch inner := r.Inset(6, 6); {
	case m.problem != nil:
		u.Paragraph(&inner, m.problem.Error(), ui.Style{Size: ui.Small, Colour: ui.Red, Private: true})
	case m.chosen != nil:
		size := m.chosen.Size()
		u.Label(inner.CutBottom(18), fmt.Sprintf("%.0f × %.0f m", size.X.Float(), size.Y.Float()), ui.Text(ui.Tiny, ui.Dim).Right())
		u.Image(inner, "preview "+m.chosen.Name)
	}
	about.CutTop(ui.Gap)
	u.Paragraph(&about, m.Mode().Info().About, ui.Text(ui.Small, ui.Dim))
}

// Page shows the form with some rows more, and returns the room between its buttons.
func (m *MatchForm) Page(f *window.Frame, title string, start func(), more func(rows *ui.Rect)) ui.Rect {
	u := f.UI
	body, buttons := u.Page(title, 840, 480+m.ExtraHeight)
	m.preview(u, body.CutRight(330))
	body.CutRight(2 * ui.Gap)
	u.Disabled(m.problem != nil, func() {
		if u.Primary(buttons.CutRight(200), "Start") {
			start()
		}
	})
	buttons.CutRight(ui.Gap)
	u.Scroll(body, "form", func(rows *ui.Rect) {
		m.rows(u, rows)
		more(rows)
	})
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
	return buttons
}

// NameRow returns the row for the player's name.
func (m *MatchForm) NameRow(u *ui.UI) func(*ui.Rect) {
	return func(rows *ui.Rect) {
		u.Field(rows.Row(), "Your name", &m.Settings.Name, ui.Field{Max: settings.MaxNameBytes})
	}
}
