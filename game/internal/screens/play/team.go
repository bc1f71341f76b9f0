package play

import (
	"strings"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// teamScreen chooses a side, or none.
type teamScreen struct{ match *matchScreen }

func (*teamScreen) Name() string { return "team" }

func (t *teamScreen) Update(f *window.Frame) {
	u, m := f.UI, t.match
	status := m.viewport.HUD.Status()
	if mode := status.Setup.Mode.Info(); mode.Solo {
		t.alone(f, &mode)
		return
	}
	body, buttons := u.Page("Choose a team", 760, 460)

	label := "Either team"
	if t.match.state.Team != arena.NoTeam {
		label = "Play as " + hud.TeamName(t.match.state.Team)
	}
	if u.Primary(buttons.CutRight(220), label) {
		t.choose(m.state.Team)
	}
	for i, team := range []arena.Team{arena.Metropolis, arena.Resistance} {
		t.card(u, body.Column(i, 2), team, &status)
	}
	if u.Button(buttons.CutLeft(150), "Spectate") {
		m.connection.post((*client.Client).Spectate)
		f.Uncover(m)
	}
	if u.Back() || f.In.Take(f.Settings.Keys.Team.Nth(0, false)) {
		f.Pop()
	}
}

// alone is for a mode that has no teams.
func (t *teamScreen) alone(f *window.Frame, mode *rules.ModeInfo) {
	switch f.UI.Dialog(ui.Dialog{Title: mode.Title, Text: mode.About, Buttons: []string{"Play", "Spectate", "Back"}}) {
	case 0:
		t.choose(t.match.state.Team)
	case 1:
		t.match.connection.post((*client.Client).Spectate)
		f.Uncover(t.match)
	case 2:
		f.Pop()
	}
}

func (t *teamScreen) choose(team arena.Team) {
	if team == arena.NoTeam || team != t.match.state.Team {
		t.match.connection.post(func(c *client.Client) { c.ChooseTeam(team) })
	}
	t.match.Uncover(t.match)
}

func (t *teamScreen) card(u *ui.UI, r ui.Rect, team arena.Team, status *hud.Status) {
	colour := hud.TeamColour(t.match.Palette(), team)
	u.Box(r, 10, colour.Fade(0.2), colour.Fade(0.02))
	u.Outline(r, 10, colour.Fade(0.5))
	r = r.Inset(16, 14)
	head := r.CutTop(60)
	u.Icon(head.CutLeft(60), hud.TeamIcon(team), colour)
	head.CutLeft(14)
	u.Label(head.CutTop(36), strings.ToUpper(hud.TeamName(team)), ui.Text(ui.Heading, ui.White).Bold())
	u.Label(head, status.Setup.Mode.Info().Duties[team], ui.Text(ui.Small, colour))

	open := t.match.state.MayChoose[team] || team == t.match.state.Team
	button, label := r.CutBottom(ui.RowHeight), "Join "+hud.TeamName(team)
	if !open {
		label = "Has enough players"
	}
	u.Disabled(!open, func() {
		if u.Tinted(button, label, colour) {
			t.choose(team)
		}
	})

	r = r.Inset(0, 12)
	bots := 0
	for _, member := range status.Roster {
		switch {
		case member.Team != team:
		case member.Bot():
			bots++
		case r.H >= 40:
			u.Label(r.CutTop(20), member.Name.String(), ui.Text(ui.Small+2, ui.Ink))
		}
	}
	if bots > 0 {
		u.Label(r.CutTop(20), ui.Counted(bots, "bot"), ui.Text(ui.Small+2, ui.Dim))
	}
}
