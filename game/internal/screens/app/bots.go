package app

import "hypersomnia/game/internal/present/window"

// botsScreen sets up a match against bots.
type botsScreen struct{ *MatchForm }

// Bots opens the form that starts a match against bots.
func Bots(a *App) (window.Screen, error) {
	return &botsScreen{NewMatchForm(a, &a.Settings.Match)}, nil
}

func (*botsScreen) Name() string { return "bots" }

func (s *botsScreen) Update(f *window.Frame) {
	buttons := s.Page(f, "Play against bots", func() { playBots(s.App, s.Choice.Map, s.Mode(), s.Choice.Bots, s.Skill()) }, s.NameRow(f.UI))
	if f.UI.Button(buttons.CutRight(170), "Saved games") {
		f.Push(newSavesScreen(s.App))
	}
}
