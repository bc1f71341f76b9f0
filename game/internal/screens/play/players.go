package play

import (
	"cmp"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/netproto/secure"
)

// playersScreen mutes and reports other people, calls votes on them, and lets the staff deal with them.
type playersScreen struct {
	match *matchScreen
	// chosen is a key, since slots and rows change hands.
	chosen [32]byte
	// form, unless nil, is the dialog that is open. The rest is what has been chosen in it.
	form       func(*window.Frame)
	choice     int
	remark     string
	banAddress bool
}

func (*playersScreen) Name() string { return "players" }

// others lists the other people in the match, by slot.
func (m *matchScreen) others() []hud.Member {
	status := m.viewport.HUD.Status()
	people := slices.DeleteFunc(status.Roster, func(p hud.Member) bool { return p.Bot() || p.ID == m.state.Me })
	slices.SortFunc(people, func(a, b hud.Member) int { return cmp.Compare(a.ID, b.ID) })
	return people
}

func (s *playersScreen) Update(f *window.Frame) {
	u, m := f.UI, s.match
	people, muted := m.others(), m.chat.muted
	body, buttons := u.Page("Players", 760, 480)
	var staffRow ui.Rect
	if m.rights.Role != wire.RolePlayer {
		staffRow = body.CutBottom(buttons.H)
		staffRow.Y += ui.Gap / 2
		body.CutBottom(ui.Gap)
	}
	selected := max(slices.IndexFunc(people, func(p hud.Member) bool { return p.Key == s.chosen }), 0)
	u.List(body, "People", &selected, ui.Rows{Count: len(people), Empty: "Nobody else is here.", Draw: func(i int, r ui.Rect) {
		p := &people[i]
		if state := r.CutRight(70); muted[p.Key] {
			u.Label(state, "muted", ui.Text(ui.Small, ui.Amber).Right())
		}
		u.Label(r.CutLeft(r.W*0.45), p.Name.String(), ui.Text(ui.Normal, hud.TeamColour(m.Palette(), p.Team)).Bold())
		u.Label(r, secure.PublicKey(p.Key).Fingerprint().String(), ui.Text(ui.Tiny, ui.Dim).Mono())
	}})
	var p hud.Member
	if selected >= 0 {
		p = people[selected]
		s.chosen = p.Key
	}
	u.Disabled(selected < 0, func() {
		if u.Button(buttons.CutRight(150), "Report") {
			s.open(p, s.reportForm)
		}
		buttons.CutRight(ui.Gap)
		if u.Option(buttons.CutRight(150), "Mute", muted[s.chosen]) {
			muted[s.chosen] = !muted[s.chosen]
		}
		buttons.CutRight(ui.Gap)
		if m.rights.KickVotes && u.Button(buttons.CutRight(150), "Vote to kick") {
			s.askAbout(p, "votekick")
		}
		if m.rights.Role != wire.RolePlayer {
			s.staffButtons(u, staffRow, p)
		}
	})
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
	if s.form != nil {
		s.form(f)
	}
}

// open shows a form about a player, who stays its subject whoever leaves or joins meanwhile.
func (s *playersScreen) open(p hud.Member, form func(*window.Frame, hud.Member)) {
	s.form, s.choice, s.remark, s.banAddress = func(f *window.Frame) { form(f, p) }, 0, "", false
}

// modal frames a form, and gives it a button that cancels.
func (s *playersScreen) modal(u *ui.UI, title string, height float32, form func(body, buttons ui.Rect)) {
	u.Modal(title, 560, height, func(body ui.Rect) {
		buttons := body.CutBottom(ui.RowHeight + 4)
		if form(body, buttons); u.WayOut(&buttons, "Cancel") {
			s.form = nil
		}
	})
}

func (s *playersScreen) reportForm(f *window.Frame, p hud.Member) {
	u, kinds := f.UI, []string{"Aimbot", "Triggerbot", "Wallhack", "Speedhack", "Abuse", "Other"}
	s.modal(u, "Report "+p.Name.String(), 280, func(body, buttons ui.Rect) {
		u.Choice(body.Row(), "Reason", &s.choice, kinds...)
		sent := u.Field(body.Row(), "What happened", &s.remark, ui.Field{Max: sanitize.MaxChatBytes / 2}).Submitted
		u.Paragraph(&body, "The server's admins get the report, and the recording of this moment is kept for them.", ui.Text(ui.Small, ui.Dim))
		if u.Primary(buttons.CutRight(170), "Send") || sent {
			s.match.report(p, strings.TrimSuffix(strings.ToLower(kinds[s.choice])+": "+s.remark, ": "))
			f.Uncover(s.match)
		}
	})
}
