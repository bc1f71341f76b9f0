package host

import (
	"slices"
	"sync/atomic"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/screens/app"
)

// announceRow chooses what the player's lists are told.
func announceRow(u *ui.UI, rows *ui.Rect, s *settings.Settings) {
	const label = "Your lists"
	if len(s.Lists) == 0 {
		u.Disabled(true, func() { u.Choice(rows.Row(), label, new(int), "None: see Join") })
		return
	}
	ways := []settings.Announcing{settings.Unannounced, settings.Unlisted, settings.Listed}
	if at := slices.Index(ways, s.Match.Announce); u.Choice(rows.Row(), label, &at, "Not used", "Invite only", "Listed for all") {
		s.Match.Announce = ways[at]
	}
	u.Tip("A list gives you an invite that works with no port forwarded.")
}

func announce(config *hostconfig.Config, s *settings.Settings) {
	if s.Match.Announce != settings.Unannounced {
		config.Lists, config.Unlisted = slices.Clone(s.Lists), s.Match.Announce == settings.Unlisted
	}
}

// invitation is what a host passes on to friends.
type invitation struct {
	server             *hosting.Server
	addresses          discovery.Invitation
	password, unlisted bool
}

// inviteScreen shows the invites to give to friends or, without a list, the address and the port to forward.
type inviteScreen struct {
	*app.App
	invitation atomic.Pointer[invitation]
	copied     string
	// height is that of the text in the last frame. The page follows it.
	height float32
}

func (*inviteScreen) Name() string { return "invite" }

func (s *inviteScreen) Update(f *window.Frame) {
	u, in := f.UI, s.invitation.Load()
	const frameHeight = 140 // of a page's title and buttons
	standings := in.server.Standings()
	body, buttons := u.Page("You are hosting", 820, frameHeight+s.height)
	u.Scroll(body, "invitation", func(rows *ui.Rect) {
		defer func(top float32) { s.height = rows.Y - top }(rows.Y)
		paragraph := func(text string, style ui.Style) {
			style.Private = true
			u.Paragraph(rows, text, style)
			rows.CutTop(ui.Gap)
		}
		lines := in.addresses.Lines()
		link, advice := in.server.Link()
		if slices.ContainsFunc(standings, func(s lists.Standing) bool { return s.Err == nil }) {
			lines = lines[:min(len(in.addresses.Local), 1)] // the rest is about forwarding a port
			if in.unlisted {
				paragraph("Send friends the invite, to paste into Join, or the link, to play in a browser. Your game is not listed.", ui.Style{})
			} else {
				paragraph("Your game is listed for all. Friends can also paste the invite into Join, or open the link in a browser.", ui.Style{})
			}
		}
		for _, standing := range standings {
			switch {
			case standing.Announced:
				s.drawCopyable(u, rows, "invite", standing.Invite.String())
				s.drawCopyable(u, rows, "link", standing.Invite.Link())
			case standing.Err != nil:
				paragraph(ui.Capitalised(standing.Err.Error())+". Still trying.", ui.Text(ui.Small+1, ui.Amber))
			default:
				paragraph("Asking "+standing.Invite.List.Short()+" for an invite…", ui.Text(ui.Small+1, ui.Dim))
			}
		}
		for _, line := range lines {
			paragraph(line, ui.Style{})
		}
		if link != "" && !slices.ContainsFunc(standings, func(s lists.Standing) bool { return s.Announced }) { // a list's link works from anywhere
			paragraph("In a browser, friends open this link. "+advice, ui.Style{})
			s.drawCopyable(u, rows, "link", link)
		}
		if in.password {
			paragraph("They will also need the password.", ui.Style{})
		}
		rows.CutTop(ui.Gap)
		u.Section(rows, "The server's fingerprint")
		paragraph(in.server.Fingerprint().String(), ui.Text(ui.Small+1, ui.Ink).Mono())
		paragraph("You are its admin: type admin help in the console. The match ends for everybody when you leave.", ui.Text(ui.Small, ui.Dim))
	})
	if u.Primary(buttons.CutRight(200), "Continue") || u.Back() {
		f.Pop()
	}
}

// drawCopyable wraps its text, since whoever has no clipboard must be able to read all of it.
func (s *inviteScreen) drawCopyable(u *ui.UI, rows *ui.Rect, what, text string) {
	const buttonWidth = 130
	style := ui.Style{Size: ui.Small, Colour: ui.Cyan, Private: true}.Mono()
	height := style.LineHeight() * float32(len(u.Wrap(text, rows.W-buttonWidth-3*ui.Gap, style)))
	row := rows.CutTop(max(height+ui.Gap, ui.RowHeight))
	rows.CutTop(ui.Gap)
	if u.Option(row.CutRight(buttonWidth), "Copy "+what, s.copied == text) {
		s.Copy(text)
		s.copied = text
	}
	row.CutRight(ui.Gap)
	u.Fill(row, ui.Well)
	inner := row.Centred(row.W-2*ui.Gap, height)
	u.Paragraph(&inner, text, style)
}
