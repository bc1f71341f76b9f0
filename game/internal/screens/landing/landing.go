package landing

import (
	"cmp"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/join"
	"hypersomnia/game/internal/screens/labview"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/game/internal/screens/play"
	"hypersomnia/game/internal/screens/playback"
)

// Server is the one that serves the page.
type Server struct {
	Name string
	// Locked says that it asks for a password.
	Locked bool
	Dial   dial.Options
}

// Page is what the page knows when the game starts.
type Page struct {
	Link Link
	// Server is nil on a static site.
	Server *Server
	// Recording is the path of the one that the link names, or empty.
	Recording string
}

// First opens the main menu, and returns what the link asks for above it.
func (p Page) First(a *app.App) (window.Screen, error) {
	entries := []menu.Entry{
		{Label: "Play against bots", Open: play.Bots},
		play.Training(),
		labview.Entry(),
		{Label: "Replays", About: playback.About, Open: playback.Browse},
	}
	if p.Server != nil {
		entries = append([]menu.Entry{{Label: "Join the server", Open: p.askName}}, entries...)
	}
	main, above := menu.Main(a, entries...), p.askName
	switch {
	case p.Recording != "":
		above = p.watch
	case p.Link.Open == "bots":
		above = play.Bots
	case p.Link.Open == "lab":
		above = labview.Setup
	case p.Server == nil:
		return main, nil
	case p.Link.Join:
		above = p.join
	}
	a.Push(main)
	return above(a)
}

func (p Page) watch(a *app.App) (window.Screen, error) {
	p.Link.Replay.Trust = p.Link.Trust
	return playback.Open(a, p.Recording, p.Link.Replay), nil
}

func (p Page) join(a *app.App) (window.Screen, error) {
	return p.Server.join(a, p.Link.Name), nil
}

// join joins under a name, or the saved one. A page has no --json, so the client's figures go to the log.
func (s *Server) join(a *app.App, name string) window.Screen {
	return join.Open(a, join.Visit{Options: s.Dial, Name: name, Ended: func(r client.Report, _ error) {
		if r.Joins > 0 {
			a.Log.Info("left the server", "confirmed_tick", r.ConfirmedTick, "desyncs", r.Desyncs, "inputs", r.Inputs, "late_inputs", r.LateInputs)
		}
	}})
}

// nameScreen asks for a name, and joins the page's server.
type nameScreen struct {
	*app.App
	server *Server
	name   string
}

func (p Page) askName(a *app.App) (window.Screen, error) {
	s := &nameScreen{App: a, server: p.Server, name: p.Link.Name}
	if s.name == "" && a.Settings.Name != settings.Defaults().Name {
		s.name = a.Settings.Name
	}
	return s, nil
}

func (*nameScreen) Name() string { return "name" }

func (s *nameScreen) Update(f *window.Frame) {
	u := f.UI
	body, buttons := u.Page("Join the server", 560, 250)
	u.Label(body.CutTop(32), s.server.Name, ui.Text(ui.Heading, ui.Ink).Bold())
	about := s.server.Dial.Address
	if s.server.Locked {
		about += " asks for a password"
	}
	u.Label(body.CutTop(22), about, ui.Style{Size: ui.Small, Colour: ui.Dim, Private: true})
	body.CutTop(2 * ui.Gap)
	typed := u.Field(body.Row(), "Your name", &s.name, ui.Field{Max: settings.MaxNameBytes, Placeholder: s.Settings.Name}).Submitted
	if u.Primary(buttons.CutRight(200), "Join") || typed {
		s.Settings.Name = cmp.Or(s.name, s.Settings.Name)
		s.SaveSettings()
		f.Replace(s.server.join(s.App, ""))
	}
	if u.WayOut(&buttons, "Main menu") {
		f.Pop()
	}
}
