package play

import (
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/netproto/secure"
)

// askAbout sends a command that names a player by fingerprint, which nobody else can take, and goes back to the match.
func (s *playersScreen) askAbout(p hud.Member, command string, args ...string) {
	s.match.request(command, append([]string{secure.PublicKey(p.Key).Fingerprint().String()}, args...)...)
	s.match.Uncover(s.match)
}

// staffButtons are those of the host, admins and moderators.
func (s *playersScreen) staffButtons(u *ui.UI, row ui.Rect, p hud.Member) {
	button := func(label string, form func(*window.Frame, hud.Member)) {
		if u.Button(row.CutRight(150), label) {
			s.open(p, form)
		}
		row.CutRight(ui.Gap)
	}
	button("Ban", s.banForm)
	button("Kick", s.kickForm)
	if s.match.rights.Role == wire.RoleAdmin {
		button("Move", s.moveForm)
	}
}

// reason draws the field for one, and reports whether the player pressed Enter in it.
func (s *playersScreen) reason(u *ui.UI, body *ui.Rect) bool {
	return u.Field(body.Row(), "Reason", &s.remark, ui.Field{Max: sanitize.MaxChatBytes / 2, Placeholder: "They are told it"}).Submitted
}

func (s *playersScreen) kickForm(f *window.Frame, p hud.Member) {
	s.modal(f.UI, "Kick "+p.Name.String(), 220, func(body, buttons ui.Rect) {
		sent := s.reason(f.UI, &body)
		f.UI.Paragraph(&body, "They can join again at once.", ui.Text(ui.Small, ui.Dim))
		if f.UI.Primary(buttons.CutRight(170), "Kick them") || sent {
			s.askAbout(p, "kick", s.remark)
		}
	})
}

func (s *playersScreen) banForm(f *window.Frame, p hud.Member) {
	u := f.UI
	titles, lengths := []string{"1 hour", "1 day", "7 days", "30 days", "Ever"}, []string{"1h", "1d", "7d", "30d", "forever"}
	s.modal(u, "Ban "+p.Name.String(), 320, func(body, buttons ui.Rect) {
		u.Choice(body.Row(), "For", &s.choice, titles...)
		command, endless := "ban", s.choice == len(lengths)-1
		address := s.banAddress && !endless
		u.Disabled(endless, func() {
			if u.Toggle(body.Row(), "Their address too", &address) {
				s.banAddress = address
			}
		})
		if address {
			command = "banip"
		}
		sent := s.reason(u, &body)
		u.Paragraph(&body, "A new key costs nothing, so ban the address of someone who may come back. That keeps out all who share it, and always ends.", ui.Text(ui.Small, ui.Dim))
		if u.Primary(buttons.CutRight(170), "Ban them") || sent {
			s.askAbout(p, command, lengths[s.choice], s.remark)
		}
	})
}

func (s *playersScreen) moveForm(f *window.Frame, p hud.Member) {
	u := f.UI
	s.modal(u, "Move "+p.Name.String(), 190, func(body, _ ui.Rect) {
		row := body.CutTop(ui.RowHeight + 4)
		for i, team := range []arena.Team{arena.Metropolis, arena.Resistance, arena.NoTeam} {
			name, colour := hud.TeamName(team), hud.TeamColour(s.match.Palette(), team)
			if team == arena.NoTeam {
				colour = ui.Dim
			}
			u.Disabled(team == p.Team, func() {
				if u.Tinted(row.Column(i, 3), name, colour) {
					s.askAbout(p, "move", strings.ToLower(name))
				}
			})
		}
	})
}
