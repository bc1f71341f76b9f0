package play

import (
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/menu"
)

// botsScreen sets up a match against bots.
type botsScreen struct{ *menu.MatchForm }

// Bots opens the form that starts a match against bots.
func Bots(a *app.App) (window.Screen, error) {
	return &botsScreen{menu.NewMatchForm(a, &a.Settings.Match)}, nil
}

func (*botsScreen) Name() string { return "bots" }

func (s *botsScreen) Update(f *window.Frame) {
	buttons := s.Page(f, "Play against bots", func() { playBots(s.App, s.Choice.Map, s.Mode(), s.Choice.Bots, s.Skill()) }, s.NameRow(f.UI))
	if f.UI.Button(buttons.CutRight(170), "Saved games") {
		f.Push(newSavesScreen(s.App))
	}
}
