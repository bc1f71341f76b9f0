package app

import (
	"hypersomnia/game/internal/input"
	"hypersomnia/game/internal/ui"
	"hypersomnia/game/internal/window"
)

// pauseScreen is a match's menu. Only a match with nobody else in it stands still beneath it.
type pauseScreen struct {
	match   *match
	saving  *task[string]
	note    string
	leaving bool
}

func (*pauseScreen) Name() string { return "pause" }

type menuItem struct {
	label string
	act   func()
}

func (p *pauseScreen) items() []menuItem {
	m := p.match
	items := []menuItem{
		{"Resume", m.Pop},
		{"Choose a team", func() { m.Push(&teamScreen{m}) }},
	}
	if !m.local {
		items = append(items, menuItem{"Players", func() { m.Push(&playersScreen{match: m}) }})
	}
	if m.invitation != nil {
		items = append(items, menuItem{"Invite friends", func() { m.Push(&inviteScreen{m}) }})
	}
	if m.local && !m.playtest {
		items = append(items, menuItem{"Save the match", p.save})
	}
	leave := menuItem{"Leave the match", func() { m.Remove(m) }}
	switch {
	case m.playtest:
		leave.label = "Back to the editor"
	case m.invitation != nil:
		leave = menuItem{"Stop hosting", func() { p.leaving = true }}
	}
	return append(items, menuItem{"Settings", func() { m.Push(newSettingsScreen(m.App)) }}, leave, menuItem{"Quit", m.AskToQuit})
}

func (p *pauseScreen) save() {
	p.note, p.saving = "Saving…", startTask(p.match.ctx, p.match.connection.save)
}

func (p *pauseScreen) Update(f *window.Frame) {
	const itemHeight = 42
	u, items, title := f.UI, p.items(), "Paused"
	if !p.match.local {
		title, p.note = "Menu", "The match goes on."
	}
	if p.saving.finished() {
		p.note = "Saved. Resume it from Play against bots."
		if err := p.saving.err; err != nil {
			p.note = ""
			p.match.fail("Not saved", err)
		}
		p.saving = nil
	}
	u.Fill(u.Bounds(), ui.Night.Fade(0.55))
	body := u.Panel(u.Bounds().Centred(380, 102+itemHeight*float32(len(items))), title)
	for _, item := range items {
		if u.MenuItem(body.CutTop(itemHeight), item.label) {
			item.act()
		}
	}
	u.Label(body.Moved(16, 4), p.note, ui.Text(ui.Small, ui.Amber))
	if u.Back() || f.In.Take(input.PadStart) {
		f.Pop()
	}
	if p.leaving {
		answer := u.Dialog(ui.Dialog{Title: "Stop hosting?", Text: "The match ends for everybody, and they are told so.", Buttons: []string{"Stop", "Play on"}})
		if p.leaving = answer < 0; answer == 0 {
			f.Remove(p.match)
		}
	}
}
