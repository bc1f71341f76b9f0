package play

import (
	"cmp"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/netproto/secure"
)

// playersScreen mutes and reports other people.
type playersScreen struct {
	match *matchScreen
	// chosen is a key, since slots and rows change hands.
	chosen    [32]byte
	reporting *hud.Member
	kind      int
	remark    string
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
	selected := max(slices.IndexFunc(people, func(p hud.Member) bool { return p.Key == s.chosen }), 0)
	u.List(body, "People", &selected, ui.Rows{Count: len(people), Empty: "Nobody else is here.", Draw: func(i int, r ui.Rect) {
		p := &people[i]
		if state := r.CutRight(70); muted[p.Key] {
			u.Label(state, "muted", ui.Text(ui.Small, ui.Amber).Right())
		}
		u.Label(r.CutLeft(r.W*0.45), p.Name.String(), ui.Text(ui.Normal, hud.TeamColour(m.Palette(), p.Team)).Bold())
		u.Label(r, secure.PublicKey(p.Key).Fingerprint().String(), ui.Text(ui.Tiny, ui.Dim).Mono())
	}})
	if selected >= 0 {
		s.chosen = people[selected].Key
	}
	u.Disabled(selected < 0, func() {
		if u.Button(buttons.CutRight(150), "Report") {
			s.reporting, s.remark = &people[selected], ""
		}
		buttons.CutRight(ui.Gap)
		if u.Option(buttons.CutRight(150), "Mute", muted[s.chosen]) {
			muted[s.chosen] = !muted[s.chosen]
		}
	})
	if u.Button(buttons.CutLeft(150), "Back") || u.Back() {
		f.Pop()
	}
	if s.reporting != nil {
		u.Modal("Report "+s.reporting.Name.String(), 560, 280, func(body ui.Rect) { s.reportForm(f, body) })
	}
}

func (s *playersScreen) reportForm(f *window.Frame, body ui.Rect) {
	u, buttons := f.UI, body.CutBottom(ui.RowHeight+4)
	kinds := []string{"Aimbot", "Triggerbot", "Wallhack", "Speedhack", "Abuse", "Other"}
	u.Choice(body.Row(), "Reason", &s.kind, kinds...)
	sent := u.Field(body.Row(), "What happened", &s.remark, ui.Field{Max: sanitize.MaxChatBytes / 2}).Submitted
	u.Paragraph(&body, "The server's admins get the report, and the recording of this moment is kept for them.", ui.Text(ui.Small, ui.Dim))
	if u.Primary(buttons.CutRight(170), "Send") || sent {
		s.match.report(*s.reporting, strings.TrimSuffix(strings.ToLower(kinds[s.kind])+": "+s.remark, ": "))
		f.Uncover(s.match)
	}
	if u.Button(buttons.CutLeft(150), "Cancel") || u.Back() {
		s.reporting = nil
	}
}
