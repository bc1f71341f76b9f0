package labview

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

// labSetupScreen starts the lab from the main menu.
type labSetupScreen struct {
	*menu.MatchForm
	transport       int
	roundTrip, loss float64
}

// Entry is the main menu's entry for the lab.
func Entry() menu.Entry {
	return menu.Entry{Label: "Lab", About: "Two players side by side, on a network that you make as bad as you like.", Open: Setup}
}

// Setup opens the form that starts a lab.
func Setup(a *app.App) (window.Screen, error) {
	return &labSetupScreen{MatchForm: menu.NewMatchForm(a, &settings.LastMatch{Map: "arena", Mode: rules.Deathmatch.String(), Skill: bot.Normal.String()}), roundTrip: 150, loss: 0.02}, nil
}

func (*labSetupScreen) Name() string { return "lab setup" }

func (s *labSetupScreen) Update(f *window.Frame) {
	u := f.UI
	s.Page(f, "Lab", func() { s.Open("The lab did not start", s.start) }, func(rows *ui.Rect) {
		if runtime.GOOS != "js" { // a page has no sockets
			u.Choice(rows.Row(), "Transport", &s.transport, "Virtual", "ENet")
			u.Tip("ENet runs on real loopback UDP. Only the virtual transport can pause and step.")
		}
		u.Slider(rows.Row(), "Round trip", &s.roundTrip, ui.Range{Max: 500, Step: 10, Format: "%.0f ms"})
		u.Slider(rows.Row(), "Loss", &s.loss, ui.Range{Max: 0.3, Step: 0.01, Format: "%.0f%%", Shown: 100})
	})
}

func (s *labSetupScreen) start(a *app.App) (window.Screen, error) {
	quality, err := linkspec.Parse(fmt.Sprintf("rtt=%.0fms,loss=%s", s.roundTrip, linkspec.FormatShare(s.loss)))
	if err != nil {
		return nil, err
	}
	run := Run{Record: capture.Target{Automatic: true}, Scenario: &scenario.Scenario{
		Map: s.Choice.Map, Mode: s.Mode().String(), Skill: s.Skill().String(), Transport: string([]lab.Transport{lab.Virtual, lab.ENet}[s.transport]),
		Seed: uint64(rand.Uint32()), Clients: labPanes, Bots: min(s.Choice.Bots, rules.MaxPlayers-labPanes), Link: quality,
	}}
	if run.Config, err = run.Scenario.Config(); err != nil {
		return nil, err
	}
	if run.Config.Match, err = run.Scenario.Match(); err != nil {
		return nil, err
	}
	return Open(a, run)
}
