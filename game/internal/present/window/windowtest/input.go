package windowtest

import (
	"fmt"
	"slices"
)

// Xdotool runs xdotool commands, and waits until the program has acted on them or has ended.
func (g *Game) Xdotool(args ...string) {
	g.t.Helper()
	g.Run("xdotool", args...)
	g.Sync()
}

// Sync waits until the program has acted on all input so far, or has ended.
func (g *Game) Sync() {
	g.t.Helper()
	g.Settle(func() { g.Run("xdotool", "key", "Pause") })
}

// Key taps keys, one a frame. They have xdotool's names: "w", "Escape", "Return", "ctrl+s".
func (g *Game) Key(keys ...string) {
	g.t.Helper()
	for _, key := range keys {
		g.Xdotool("key", key)
	}
}

// Hold keeps a key down while during runs.
func (g *Game) Hold(key string, during func()) {
	g.t.Helper()
	g.Xdotool("keydown", key)
	during()
	g.Xdotool("keyup", key)
}

// Type types text.
func (g *Game) Type(text string) {
	g.t.Helper()
	g.Xdotool("type", "--", text)
}

// Enter types text and presses Return.
func (g *Game) Enter(text string) {
	g.t.Helper()
	g.Run("xdotool", "type", "--", text)
	g.Key("Return")
}

// Console runs a command in the drop-down console.
func (g *Game) Console(command string) {
	g.t.Helper()
	g.Key("grave")
	g.Enter(command)
	g.Key("grave")
}

// Move puts the mouse on a pixel.
func (g *Game) Move(x, y int) {
	g.t.Helper()
	g.Xdotool(g.moveTo(x, y)...)
}

func (g *Game) moveTo(x, y int) []string {
	return slices.Concat([]string{"mousemove"}, g.within, []string{fmt.Sprint(x), fmt.Sprint(y)})
}

// ClickAt clicks on a pixel.
func (g *Game) ClickAt(x, y int) {
	g.t.Helper()
	g.Xdotool(append(g.moveTo(x, y), "click", "1")...)
}

// Click waits for a widget with that label, and clicks the middle of the first.
func (g *Game) Click(label string) {
	g.t.Helper()
	g.ClickAt(g.Locate(label))
}

// Resize gives the window another size, as dragging its edge would.
func (g *Game) Resize(width, height int) {
	g.t.Helper()
	g.Xdotool("getwindowfocus", "-f", "windowsize", "--sync", fmt.Sprint(width), fmt.Sprint(height))
}

// Unfocused takes the keyboard's focus from the window while during runs.
func (g *Game) Unfocused(during func()) {
	g.t.Helper()
	own := g.Run("xdotool", "getwindowfocus", "-f")
	root := g.Run("xdotool", "search", "--maxdepth", "0", "--name", "")
	g.Run("xdotool", "windowfocus", root)
	during()
	g.Xdotool("windowfocus", own)
}
