package overlay

import (
	"log/slog"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/ui"
)

const maxHistory = 100

// Console is the drop-down command line. Answers go to its Log.
type Console struct {
	Log  *Log
	Open bool

	text     string
	history  []string
	recalled int     // how far back in the history the text is from; 0 is the draft
	draft    string  // what was typed before recalling
	scrolled int     // lines
	dropped  float32 // from 0, hidden, to 1
}

// Update draws the console and, while it is open, takes every key.
func (c *Console) Update(u *ui.UI, in *input.State, elapsed time.Duration, available []Command) {
	const dropTime = 120 * time.Millisecond
	step := float32(elapsed) / float32(dropTime)
	if !c.Open {
		c.dropped = 0
		return
	}
	c.dropped = min(c.dropped+step, 1)
	all := c.commands(available)
	c.handleKeys(in, all)

	r := u.Bounds()
	r.H *= 0.46
	r.Y -= r.H * (1 - c.dropped)
	u.Box(r, 0, ui.Night, ui.Glass)
	u.Tube(1.5, 8, ui.Cyan, ui.Point{Y: r.Bottom()}, ui.Point{X: r.W, Y: r.Bottom()})
	r = r.Inset(14, ui.Gap)

	u.Focus("Command")
	field := ui.Field{Bare: true, Mono: true, Placeholder: "help lists the commands, Tab completes, Up recalls"}
	if u.Field(r.CutBottom(24), "Command", &c.text, field).Submitted {
		c.run(all)
	}
	r.CutBottom(6)
	c.drawLog(u, r)
}

func (c *Console) commands(available []Command) commands {
	var all commands
	all = append(commands{
		{Name: "help", Help: "List the commands", Run: func([]string) (string, error) { return all.help(), nil }},
		{Name: "clear", Help: "Empty the console", Run: func([]string) (string, error) { c.Log.Clear(); return "", nil }},
	}, available...)
	return all
}

func (c *Console) handleKeys(in *input.State, all commands) {
	const page = 10
	switch {
	case in.Take("Escape", input.PadB):
		c.Open = false
	case in.Typed("ArrowUp"):
		c.recall(c.recalled + 1)
	case in.Typed("ArrowDown"):
		c.recall(c.recalled - 1)
	case in.Typed("PageUp"):
		c.scrolled += page
	case in.Typed("PageDown"):
		c.scrolled -= page
	case in.Take("Tab"):
		var matches []string
		c.text, in.Text = c.text+string(in.Text), nil
		if c.text, matches = all.complete(c.text); len(matches) > 1 {
			c.Log.Print(strings.Join(matches, "  "))
		}
	}
	c.scrolled = max(min(c.scrolled+int(in.Wheel*3), c.Log.length()-1), 0)
}

func (c *Console) recall(back int) {
	if c.recalled == 0 {
		c.draft = c.text
	}
	c.recalled, c.text = min(max(back, 0), len(c.history)), c.draft
	if c.recalled > 0 {
		c.text = c.history[len(c.history)-c.recalled]
	}
}

func (c *Console) run(all commands) {
	text := strings.TrimSpace(c.text)
	c.text, c.recalled, c.scrolled = "", 0, 0
	if text == "" {
		return
	}
	c.history = slices.Compact(append(c.history[max(len(c.history)-maxHistory+1, 0):], text))
	c.Log.Print("> " + text)

	words := strings.Fields(text)
	command, err := all.find(words[0])
	if err == nil {
		text, err = command.Run(words[1:])
	}
	if err != nil {
		c.Log.add(time.Time{}, slog.LevelError, err.Error())
		return
	}
	c.Log.Print(text)
}

func (c *Console) drawLog(u *ui.UI, r ui.Rect) {
	style := ui.Text(ui.Small, ui.Ink).Mono()
	for _, entry := range c.Log.last(int(r.H/style.LineHeight()), c.scrolled, func(line) bool { return true }) {
		if style.Colour = entry.colour(); strings.HasPrefix(entry.text, "> ") {
			style.Colour = ui.Cyan
		}
		for _, row := range slices.Backward(u.Wrap(entry.text, r.W, style)) {
			if r.H >= style.LineHeight() {
				u.Label(r.CutBottom(style.LineHeight()), row, style)
			}
		}
	}
}
