package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/window/windowtest"
)

func homeWith(t *testing.T, maxFPS int) string {
	t.Helper()
	home, toml := t.TempDir(), fmt.Sprintf("[display]\nwidth = %d\nheight = %d\nmax_fps = %d\n", width, height, maxFPS)
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(toml), 0o644); err != nil {
		t.Fatal(err)
	}
	return home
}

func testPointerAndMinimising(t *testing.T, binary, yard string) {
	const desk = 1200 // pixels, with the window in the middle
	g := windowtest.Start(t, windowtest.Options{
		Binary: binary, Home: homeWith(t, 10), Width: desk, Height: desk, Managed: true,
		Args: []string{"lab", "--map", yard, "--transport", "virtual", "--clients", "1"},
	})
	g.Wait("msg=drawn")
	own := g.Run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Hypersomnia$")
	escapes := func() bool {
		var x int
		_, err := fmt.Sscanf(g.Run("xdotool", "mousemove_relative", fmt.Sprint(desk), "0", "getmouselocation"), "x:%d", &x)
		return err == nil && x == desk-1
	}
	held := func() bool { return !escapes() }
	g.Key("w")
	g.Until("the pointer is held in play", held)
	g.Key("Escape")
	g.Until("the pointer is free in a menu", escapes)
	g.Key("Escape")
	g.Until("the pointer is held again", held)

	g.Run("xdotool", "windowminimize", "--sync", own)
	g.Until("the pointer is free without the focus", escapes)
	g.Until("a second passes with nothing drawn", func() bool {
		before := len(g.Logged("msg=drawn"))
		time.Sleep(time.Second)
		return len(g.Logged("msg=drawn")) == before
	})
	g.Run("xdotool", "windowactivate", "--sync", own)
	for range 5 { // while the window manager's animation ends
		g.Fresh("msg=drawn")
	}
	if held() {
		t.Error("the pointer was taken before anything was pressed")
	}
	g.Key("w")
	g.Until("the pointer is held on coming back", held)
}

func testTypingAndFrameCap(t *testing.T, binary string) {
	const frame, consoleKey = 100 * time.Millisecond, "49" // X11's number for its place
	g := windowtest.Start(t, windowtest.Options{Binary: binary, Home: homeWith(t, int(time.Second/frame)), Args: []string{"edit"}})
	// Game.Key would follow with a key of its own, which ends a dead key's wait.
	toggleConsole := func() windowtest.Line {
		g.Run("xdotool", "key", consoleKey)
		return g.Wait("msg=console")
	}

	// Input that is read before the cap's wait is over has to sit out the rest of it. A busy machine only reads it later.
	for range 10 {
		if read, err := time.ParseDuration(toggleConsole().Value("read_after")); err != nil || read < frame {
			t.Fatalf("a press was read %v after the frame before, and the cap is %v (%v)", read, frame, err)
		}
	}

	// On a German keyboard the console's key is a dead one, which would turn "set" into "ŝet" and "quit" into "uit".
	g.Run("setxkbmap", "de")
	toggleConsole()
	g.Type("set name Ann")
	g.Key("ctrl+shift+Left", "ctrl+c")
	g.Until("the last word is on the clipboard", func() bool { return g.Run("sh", "-c", "xclip -out -selection clipboard || true") == "Ann" })
	g.Key("Return", "Escape")
	g.Wait("msg=console", "open=false")
	if saved := settings.Open(filepath.Join(g.Home, "settings.toml")); saved.Name != "Ann" {
		t.Errorf("the name is %q", saved.Name)
	}
	toggleConsole()
	g.Enter("quit")
	if code := g.Exit(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}
