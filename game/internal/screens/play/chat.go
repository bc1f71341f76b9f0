package play

import (
	"slices"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/viewport"
)

const chatLife = 12 * time.Second

// chatLine is something said, by a player or, with no speaker, by the server.
type chatLine struct {
	at       time.Time
	speaker  string
	key      [32]byte
	colour   ui.Colour
	teamOnly bool
	text     string
	private  bool // kept out of recordings: an answer to an admin may quote an address
}

// chat is a match's conversation, and the line being typed.
type chat struct {
	lines []chatLine
	// muted follows keys, so that a new name does not get round it.
	muted map[[32]byte]bool

	open, teamOnly bool
	draft          string
}

func (c *chat) add(line chatLine) {
	c.lines = append(c.lines[max(len(c.lines)-viewport.MaxChatLines+1, 0):], line)
}

// update draws the chat at the foot of area, and returns what the player has just finished typing, if anything.
func (c *chat) update(f *window.Frame, area ui.Rect) (said string) {
	u, keys := f.UI, &f.Settings.Keys
	entry := area.CutBottom(30)
	area.CutBottom(4)
	if !c.open {
		c.draw(&u.Canvas, area.CutBottom(min(area.H, 140)), f.Now.Add(-chatLife))
		if c.teamOnly = f.In.Take(keys.TeamChat...); c.teamOnly || f.In.Take(keys.Chat...) {
			c.open, c.draft = true, ""
		}
		return ""
	}
	c.draw(&u.Canvas, area, time.Time{})
	field := ui.Field{Bare: true, Max: sanitize.MaxChatBytes, Placeholder: "Say to everybody"}
	audience, colour := "ALL", ui.Cyan
	if c.teamOnly {
		field.Placeholder, audience, colour = "Say to your team", "TEAM", ui.Green
	}
	tag := entry.CutLeft(56)
	entry.CutLeft(4)
	u.Plate(tag)
	u.Label(tag, audience, ui.Text(ui.Small, colour).Bold().Centred())
	if u.Back() {
		c.open = false
		return ""
	}
	if !u.WantsKeys() {
		u.Focus("Say")
	}
	if u.Field(entry, "Say", &c.draft, field).Submitted {
		c.open, said = false, sanitize.Chat(c.draft)
	}
	return said
}

// draw stacks the lines said since some time upwards from the foot of area.
func (c *chat) draw(canvas *ui.Canvas, area ui.Rect, since time.Time) {
	plain := ui.Text(ui.Small+1, ui.Ink)
	for _, line := range slices.Backward(c.lines) {
		if line.at.Before(since) {
			return
		}
		if c.muted[line.key] {
			continue
		}
		name, nameStyle, style := line.speaker+": ", ui.Text(plain.Size, line.colour).Bold(), plain
		switch style.Private = line.private; {
		case line.speaker == "":
			name, style.Colour = "", ui.Amber
		case line.teamOnly:
			name = "[team] " + name
		}
		indent := min(canvas.Width(name, nameStyle), area.W/2)
		rows := canvas.Wrap(line.text, area.W-indent-2*ui.Gap, style)
		height := float32(len(rows))*style.LineHeight() + 2
		if height > area.H {
			return
		}
		block := area.CutBottom(height)
		if len(rows) == 1 {
			block.W = min(block.W, indent+canvas.Width(rows[0], style)+3*ui.Gap)
		}
		canvas.Sweep(block, ui.Night.Fade(0.85), ui.Night.Fade(0.5))
		block = block.Inset(ui.Gap, 1)
		label := block.CutLeft(indent)
		canvas.Label(label.CutTop(style.LineHeight()), name, nameStyle)
		canvas.Paragraph(&block, line.text, style)
	}
}
