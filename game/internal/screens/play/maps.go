package play

import (
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/rules"
)

// mapsScreen chooses among the server's maps and modes: for a vote or, for an admin, outright. An admin sets the bots here too.
type mapsScreen struct {
	match            *matchScreen
	chosen, mode     int
	bots, botsBefore int
}

func newMapsScreen(m *matchScreen) *mapsScreen {
	s := &mapsScreen{match: m, chosen: slices.IndexFunc(m.rights.Maps, m.isPlaying), bots: int(m.rights.Bots), botsBefore: int(m.rights.Bots)}
	if setup := m.viewport.HUD.Status().Setup; setup != nil {
		s.mode = int(setup.Mode)
	}
	s.chosen = max(s.chosen, 0)
	return s
}

func (m *matchScreen) isPlaying(mapName string) bool {
	return strings.EqualFold(mapName, m.state.MapName)
}

func (*mapsScreen) Name() string { return "maps" }

func (s *mapsScreen) Update(f *window.Frame) {
	u, m := f.UI, s.match
	maps, admin, title := m.rights.Maps, m.rights.Role == wire.RoleAdmin, "Vote for a map"
	if admin {
		title = "Map, mode and bots"
	}
	body, buttons := u.Page(title, 760, 400)
	u.List(body.CutLeft(270), "Maps", &s.chosen, ui.Rows{Count: len(maps), Empty: "The server offers no maps.", Draw: func(i int, r ui.Rect) {
		if m.isPlaying(maps[i]) {
			u.Label(r.CutRight(60), "playing", ui.Text(ui.Small, ui.Dim).Right())
		}
		u.Label(r, ui.Capitalised(maps[i]), ui.Text(ui.Normal, ui.Ink))
	}})
	body.CutLeft(2 * ui.Gap)
	var modes []string
	for mode := range rules.ModeCount {
		modes = append(modes, mode.Info().Title)
	}
	u.Choice(body.Row(), "Mode", &s.mode, modes...)
	about := body.CutTop(64).Inset(10, 4)
	u.Paragraph(&about, rules.Mode(s.mode).Info().About, ui.Text(ui.Small, ui.Dim))
	if admin {
		s.botRows(u, &body)
	}

	ask := func(command string) {
		m.request(command, maps[s.chosen]+":"+rules.Mode(s.mode).String())
		f.Uncover(m)
	}
	u.Disabled(s.chosen < 0 || s.chosen >= len(maps), func() {
		if admin && u.Primary(buttons.CutRight(180), "Play it now") {
			ask("map")
		}
		call := u.Primary
		if admin {
			buttons.CutRight(ui.Gap)
			call = u.Button
		}
		if m.rights.MapVotes && call(buttons.CutRight(180), "Call a vote") {
			ask("votemap")
		}
	})
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
}

func (s *mapsScreen) botRows(u *ui.UI, rows *ui.Rect) {
	u.Section(rows, "In this match")
	u.Count(rows.Row(), "Bots", &s.bots, 0, int(s.match.rights.MaxPlayers))
	row := rows.Row()
	u.Disabled(s.bots == s.botsBefore, func() {
		if u.Button(row.CutRight(180), "Set the bots") {
			s.match.request("bots", strconv.Itoa(s.bots))
			s.botsBefore = s.bots
		}
	})
}
