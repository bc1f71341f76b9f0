package play

import (
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/menu"
)

// pauseScreen is a match's menu. Only a match with nobody else in it stands still beneath it.
type pauseScreen struct {
	match *matchScreen
	// saved says that the match was saved from this menu.
	saved bool
	// leave, while set, is what a host is being asked about.
	leave func()
}

func (*pauseScreen) Name() string { return "pause" }

type menuItem struct {
	label string
	act   func()
}

func (p *pauseScreen) items() []menuItem {
	m := p.match
	items := []menuItem{{"Resume", m.Pop}}
	if m.drill == nil {
		items = append(items, menuItem{"Choose a team", func() { m.Push(&teamScreen{m}) }})
	}
	if status := m.viewport.HUD.Status(); m.hasLoadout(&status) && !m.state.Watching {
		items = append(items, menuItem{"Loadout", func() { m.Replace(&armouryScreen{match: m}) }})
	}
	if !m.local {
		items = append(items, menuItem{"Players", func() { m.Push(&playersScreen{match: m}) }})
	}
	if maps := func() { m.Push(newMapsScreen(m)) }; m.rights.Role == wire.RoleAdmin {
		items = append(items, menuItem{"Map, mode and bots", maps})
	} else if m.rights.MapVotes {
		items = append(items, menuItem{"Vote for a map", maps})
	}
	if m.invite != nil {
		items = append(items, menuItem{"Invite friends", func() { m.Push(m.invite) }})
	}
	if m.local && !m.playtest && m.drill == nil {
		items = append(items, menuItem{"Save the match", p.save})
	}
	if m.Options.Download != nil && m.Session != nil {
		items = append(items, menuItem{"Download the recording", m.DownloadSession})
	}
	remove := func() { m.Remove(m) }
	leave, quit := menuItem{"Leave the match", remove}, menuItem{"Quit", m.AskToQuit}
	switch {
	case m.playtest:
		leave.label = "Back to the editor"
	case m.invite != nil:
		leave, quit.act = menuItem{"Stop hosting", func() { p.leave = remove }}, func() { p.leave = m.AskToQuit }
	}
	return append(items, menuItem{"Settings", func() { m.Open("Settings", menu.Settings) }}, leave, quit)
}

func (p *pauseScreen) save() {
	if m := p.match; m.saving == nil {
		p.saved, m.saving = true, app.StartTask(m.Context, m.connection.save)
	}
}

func (p *pauseScreen) note() string {
	switch m := p.match; {
	case m.path != nil:
		return "The match goes on. " + m.path()
	case !m.local:
		return "The match goes on."
	case m.saving != nil:
		return "Saving…"
	case p.saved && !m.saveFailed:
		return "Saved. Resume it from Play against bots."
	}
	return ""
}

func (p *pauseScreen) Update(f *window.Frame) {
	const itemHeight = 42
	u, items, title := f.UI, p.items(), "Paused"
	if !p.match.local {
		title = "Menu"
	}
	u.Fill(u.Bounds(), ui.Night.Fade(0.55))
	body := u.Panel(u.Bounds().Centred(380, 102+itemHeight*float32(len(items))), title)
	for _, item := range items {
		if u.MenuItem(body.CutTop(itemHeight), item.label) {
			item.act()
		}
	}
	u.Label(body.Moved(16, 4), p.note(), ui.Text(ui.Small, ui.Amber))
	p.match.drawVote(f, true)
	if u.Back() || p.leave == nil && f.In.Take(input.PadStart) {
		f.Pop()
	}
	if p.leave != nil {
		answer := u.Dialog(ui.Dialog{Title: "Stop hosting?", Text: "The match ends for everybody, and they are told so.", Buttons: []string{"Stop", "Cancel"}})
		if answer == 0 {
			p.leave()
		}
		if answer >= 0 {
			p.leave = nil
		}
	}
}
