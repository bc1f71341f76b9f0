package labview

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/netproto/link"
)

const (
	linkRow = 20
	// largeCorrection is what the toolbar pauses on, in metres.
	largeCorrection = 1
)

func (s *labScreen) Covered(f *window.Frame) { s.player.Rest(f) }

func (s *labScreen) Update(f *window.Frame) {
	u := f.UI
	u.PointerOnly()
	if s.running.Finished() {
		f.Remove(s)
	}
	columns, toolbar := s.layout(u.Bounds())
	// The log lies below the kill feed, and the profiler over the pane that is not being played.
	f.ProfileArea = columns[slices.Index(s.panes, s.theirs())].world.Inset(4, 0)
	f.ShowLog, f.LogArea.Y, f.LogArea.H = true, f.ProfileArea.Y+94, 60
	if s.Profiler {
		f.LogArea.Y = f.ProfileArea.CutTop(max(f.ProfileArea.H-396, 68)).Bottom() - f.LogArea.H - 2
	}

	below := u.Bounds()
	below.CutTop(columns[0].correction.Bottom())
	u.Fill(below, ui.Night)
	u.Cover(below)
	for i, pane := range s.panes {
		pane.state, _ = pane.Read()
		if len(s.clients) > len(s.panes) {
			s.chooser(u, columns[i].chooser, i)
		}
		if was := pane.link(); s.showLinks {
			path := was
			linkControls(u, columns[i].links.Column(0, 2), "Up", &path.Up)
			linkControls(u, columns[i].links.Column(1, 2), "Down", &path.Down)
			if path != was {
				s.changeLink(pane, was, path)
			}
		}
	}
	s.toolbar(f, toolbar)

	if s.leaving {
		s.askToLeave(f)
	} else {
		s.leaving = u.Back() || f.In.Take(input.PadStart)
	}
	if s.leaving {
		s.player.Rest(f)
		return
	}
	// The keys go on playing while the mouse works the sliders.
	pointing := u.WantsPointer() && !f.In.Pad
	if pointing {
		f.In.Take(input.MouseLeft)
		f.In.Down = slices.DeleteFunc(f.In.Down, func(k input.Key) bool { return k == input.MouseLeft })
	}
	s.player.Play(f)
	f.HideCursor, f.CapturePointer = !pointing, !s.paused.Load()
}

// chooser steps a pane through the clients.
func (s *labScreen) chooser(u *ui.UI, r ui.Rect, at int) {
	u.Cover(r)
	for i, label := range []string{"Previous", "Next"} {
		pressed, lit := u.Surface(r.Column(i, 2), fmt.Sprint(label, " client in pane ", at))
		colour := ui.Dim
		if lit {
			colour = ui.Cyan
		}
		if u.Arrow(r.Column(i, 2).Centre(), 6, math.Pi*float64(1-i), colour); pressed {
			s.choose(at, (s.panes[at].index+len(s.clients)+2*i-1)%len(s.clients))
		}
	}
}

func (s *labScreen) askToLeave(f *window.Frame) {
	answer := f.UI.Dialog(ui.Dialog{Title: "Lab", Text: "The lab keeps running behind this menu.", Buttons: []string{"Leave the lab", "Settings", "Resume"}, Wary: true})
	switch s.leaving = answer < 0; answer {
	case 0:
		f.Remove(s)
	case 1:
		s.Open("Settings", menu.Settings)
	}
}

// linkControls edits one direction of one client's link.
func linkControls(u *ui.UI, r ui.Rect, direction string, c *link.Conditions) {
	milliseconds := func(label string, d *time.Duration, most float64) {
		if ms := d.Seconds() * 1000; u.Slider(r.CutTop(linkRow), label, &ms, ui.Range{Max: most, Step: 5, Format: "%.0f ms"}) {
			*d = time.Duration(ms) * time.Millisecond
		}
	}
	milliseconds(direction+" delay", &c.Delay, 500)
	milliseconds(direction+" jitter", &c.Jitter, 100)
	u.Slider(r.CutTop(linkRow), direction+" loss", &c.Loss, ui.Range{Max: 0.5, Step: 0.01, Format: "%.0f%%", Shown: 100})
	u.Toggle(r.CutTop(linkRow), direction+" outage", &c.Outage)
}

// labTool is a button of the toolbar, with its key.
type labTool struct {
	key        input.Key
	label, tip string
	on         bool
	// off, unless nil, says why the tool can't be used.
	off error
	act func()
}

func (s *labScreen) tools() []labTool {
	var alone error
	if len(s.panes) < 2 {
		alone = errors.New("the lab has only one client")
	}
	mine := s.mine()
	was := mine.link()
	cut := was.Up.Outage || was.Down.Outage
	tools := []labTool{
		{key: "F1", label: "Links", tip: "Show each client's link, up to the server and down from it.", on: s.showLinks, act: func() { s.showLinks = !s.showLinks }},
		{key: "F2", label: "Swap", tip: "Hand keyboard and mouse to the other client. A bot plays the one that you leave.", off: alone, act: s.handOver},
		{key: s.Settings.Keys.Profiler.Nth(0, false), label: "Profiler", tip: "Show where each tick's time goes.", on: s.Profiler, act: func() { s.Profiler = !s.Profiler }},
		{key: "F4", label: "Server", tip: "Show the server's true world beside yours.", on: s.showServer, act: func() { s.showServer = !s.showServer }},
		{key: "F5", label: "Pause", tip: "Stop time for everybody, and show each client's packets.", on: s.paused.Load(), off: s.unpausable(), act: func() { s.setPaused(!s.paused.Load()) }},
		{key: "F6", label: "Step", tip: "Run one tick.", off: s.unpausable(), act: s.step},
		{key: "F7", label: "Break", tip: fmt.Sprintf("Pause at a desync, or a correction of %d m or more.", largeCorrection), on: s.pauseOn > 0, off: s.unpausable(), act: func() {
			if s.pauseOn > 0 {
				s.setPauseOn(0)
			} else {
				s.setPauseOn(largeCorrection)
			}
		}},
		{key: "F8", label: "Outage", tip: "Cut your client's link both ways, or mend it.", on: cut, act: func() {
			path := was
			path.Up.Outage, path.Down.Outage = !cut, !cut
			s.changeLink(mine, was, path)
		}},
	}
	if s.recording != nil && s.Options.Replay != nil {
		tools = append(tools, labTool{key: "F9", label: "Replay", tip: "Open the run so far in the replay viewer.", act: func() { s.Open("Replay", s.review) }})
	}
	tools = append(tools, labTool{
		key: "F10", label: "Watch me", tip: "Point the other client's camera at you, or at its own player.",
		on: s.watchMe, off: alone, act: func() { s.watchMe = !s.watchMe },
	})
	if runtime.GOOS == "js" { // a page has nowhere to run one from
		return tools
	}
	return append(tools, labTool{key: "F12", label: "Save", tip: "Save all that you have done so far as a scenario.", off: s.unsavable(), act: func() { s.save("") }})
}

func (s *labScreen) toolbar(f *window.Frame, r ui.Rect) {
	u, tools := f.UI, s.tools()
	for i, tool := range tools {
		pressed := f.In.Take(tool.key) || tool.key == "F6" && f.In.Typed(tool.key)
		u.Disabled(tool.off != nil, func() {
			pressed = u.Option(r.Column(i, len(tools)), tool.key.Label()+"  "+tool.label, tool.on) || pressed
			u.Tip(tool.tip)
		})
		if pressed && tool.off != nil {
			s.Log.Warn(tool.off.Error())
		} else if pressed {
			tool.act()
		}
	}
}
