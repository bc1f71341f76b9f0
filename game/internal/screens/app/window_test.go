package app_test

import (
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/window/windowtest"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
	"hypersomnia/game/internal/sim/arena"
)

// The windows are the smallest there are, since they are drawn in software.
const width, height = 640, 360

// start runs the program in a window.
type start func(t *testing.T, toml string, args ...string) *windowtest.Game

func TestWindow(t *testing.T) {
	binary := windowtest.Build(t)
	yard := writeYard(t)
	begin := func(t *testing.T, toml string, args ...string) *windowtest.Game {
		t.Helper()
		home := t.TempDir()
		toml += "\n[display]\nwidth = 640\nheight = 360\nmax_fps = 20\n[match]\nbots = 1\nport = 0\nmap = '" + yard + "'\n"
		if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(toml), 0o644); err != nil {
			t.Fatal(err)
		}
		return windowtest.Start(t, windowtest.Options{Binary: binary, Home: home, Args: args})
	}
	t.Run("lab", func(t *testing.T) { testLab(t, begin, yard) })
	t.Run("bot match", func(t *testing.T) { testBotMatch(t, begin) })
	t.Run("settings", func(t *testing.T) { testSettings(t, begin) })
	t.Run("host and join", func(t *testing.T) { testHostAndJoin(t, begin) })
	t.Run("list", func(t *testing.T) { testList(t, begin, binary) })
	t.Run("pointer and minimising", func(t *testing.T) { testPointerAndMinimising(t, binary, yard) })
	t.Run("typing and the frame cap", func(t *testing.T) { testTypingAndFrameCap(t, binary) })
}

// writeYard saves a map where Metropolis starts beside a truck, with a wall between the teams.
func writeYard(t *testing.T) string {
	t.Helper()
	field, err := terrain.New(128, 64)
	if err != nil {
		t.Fatal(err)
	}
	field.Fill(100, terrain.Asphalt)
	place := func(kind arena.Kind, team arena.Team, x, y fixed.Metres) arena.Object {
		o := arena.NewObject(kind, fixed.Vec{X: x * fixed.Metre, Y: y * fixed.Metre})
		o.Team = team
		return o
	}
	wall := place(arena.Wall, arena.NoTeam, 64, 48)
	wall.Size = fixed.Vec{X: 128 * fixed.Metre, Y: 2 * fixed.Metre}
	path := filepath.Join(t.TempDir(), "yard"+arena.Extension)
	if err := arena.Save(path, &arena.Map{Name: "yard", Terrain: field, Objects: []arena.Object{
		wall, place(arena.Spawn, arena.Metropolis, 16, 20), place(arena.Truck, arena.Metropolis, 16, 18), place(arena.Spawn, arena.Resistance, 16, 58),
	}}); err != nil {
		t.Fatal(err)
	}
	return path
}

// drawnAt is where the next frame of a pane shows the person at the keys.
func drawnAt(g *windowtest.Game, pane string) float64 {
	return g.Fresh("msg=drawn", pane).Number("x")
}

// awaitMove waits until a pane shows the player some metres to the right of x.
func awaitMove(t *testing.T, g *windowtest.Game, pane string, x, metres float64) {
	t.Helper()
	const frames = 400
	for range frames {
		if drawnAt(g, pane) > x+metres {
			return
		}
	}
	t.Fatalf("%s never showed the player %v m on from %v", pane, metres, x)
}

func testLab(t *testing.T, begin start, yard string) {
	picture := filepath.Join(t.TempDir(), "lab.png")
	g := begin(t, "", "lab", "--map", yard, "--transport", "virtual", "--rtt", "100ms", "--screenshot", picture)
	const left, right = `pane="Client 0"`, `pane="Client 1"`
	from := drawnAt(g, right)
	g.Hold("d", func() {
		awaitMove(t, g, left, from, 1)
		awaitMove(t, g, right, from, 1)

		// With the key still down, losing the focus stops the player.
		g.Unfocused(func() {
			for last := 0.0; math.Abs(last-from) > 0.001; {
				last, from = from, drawnAt(g, left)
			}
			if from > 120 {
				t.Errorf("the player walked on to the end of the map")
			}
		})
	})

	g.Key("F4")
	g.Wait("msg=drawn", "pane=Server", "player=0")
	g.Key("F5")
	paused := g.Wait("msg=lab", "paused=true").Number("tick")
	g.Key("F6", "F12")
	// What was done by hand plays again without the window.
	saved := g.Wait(`msg="saved the scenario"`)
	options, err := game.LoadScenario(saved.Value("file"))
	if err != nil {
		t.Fatal(err)
	}
	if again, err := game.Lab(t.Context(), options); err != nil || !strings.Contains(again.String(), "final hash "+saved.Value("hash")) {
		t.Errorf("%v\nplayed again as %v, %v", saved, again, err)
	}
	g.Key("F5")
	if tick := g.Wait("msg=lab", "paused=false").Number("tick"); tick != paused+1 {
		t.Errorf("one step went from tick %v to %v", paused, tick)
	}
	g.Key("F2")
	g.Wait("msg=drawn", right, "player=1")

	g.Key("Escape", "Return", "Escape") // Enter resumes, as in a match
	g.Click("Leave the lab")
	if code := g.Exit(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	file, err := os.Open(picture)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if size, err := png.DecodeConfig(file); err != nil || size.Width != width || size.Height != height {
		t.Fatalf("the screenshot is %+v, %v", size, err)
	}
}

func testBotMatch(t *testing.T, begin start) {
	g := begin(t, "[keys]\nuse = ['F']")
	g.Click("Play against bots")
	g.Click("Start")
	g.Click("Join Metropolis")
	g.WaitScreen("match")

	g.Xdotool("mousedown", "1")
	g.Wait("msg=drawn", "shooting=true")
	g.Xdotool("mouseup", "1")
	// The end of the warm-up puts everybody back at the start, so the drive waits for it.
	g.Wait("msg=drawn", "round=1")
	g.Key("f")
	from := g.Wait("msg=drawn", "driving=true").Number("x")
	g.Hold("w", func() { awaitMove(t, g, "driving=true", from, 3) })

	g.Key("Escape")
	g.Click("Save the match")
	saved := g.Wait(`msg="match saved"`)
	g.Click("Leave the match")
	g.Click("Saved games")
	g.Click("Resume")
	if resumed := g.Wait(`msg="match resumed"`); resumed.Value("hash") != saved.Value("hash") {
		t.Errorf("saved with %s\nresumed with %s", saved, resumed)
	}
	g.WaitScreen("pause")
	g.Click("Quit")
	if code := g.Exit(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
}

func testSettings(t *testing.T, begin start) {
	g := begin(t, "")
	g.Click("Settings")
	g.Click("Display")
	g.Click("Render scale")
	g.Click("Controls")
	g.Click("R")
	g.Key("k")
	g.Resize(700, 400)
	g.Key("Escape")
	if saved := settings.Open(filepath.Join(g.Home, "settings.toml")); saved.Broken != nil || saved.Keys.Reload.Nth(0, false) != "K" || saved.Display.Width != 700 || saved.Display.RenderScale == 0 {
		t.Fatalf("reload is saved as %v and the display as %+v, %v", saved.Keys.Reload, saved.Display, saved.Broken)
	}
}

func testHostAndJoin(t *testing.T, begin start) {
	const password = "swordfish"
	_, list := listtest.Start(t, listserver.Options{})
	host := begin(t, "name = 'Ann'\nlists = ['"+list.String()+"']")
	host.Click("Host")
	host.Click("Password")
	host.Type(password)
	host.Shot("host")
	host.Click("Server options")
	host.Click("Message")
	host.Type("Be kind")
	host.Shot("server-options")
	host.Click("Friendly fire")
	host.Click("Back")
	host.Click("Start")
	host.WaitScreen("invite")
	listtest.Until(t, "the game is announced", func() bool { return len(host.Logged("msg=announced", "listed=false")) > 0 })
	invite := host.Logged("msg=announced")[0].Value("invite")
	host.Shot("invite")

	guest := begin(t, "name = 'Bob'", "connect", invite)
	guest.WaitScreen("password")
	guest.Enter("sardine")
	guest.WaitScreen("password")
	guest.Enter(password)
	guest.WaitScreen("team")
	listtest.Until(t, "the guest is greeted", func() bool { return len(guest.Logged("msg=chat", "Be kind")) > 0 })
	guest.Key("Return", "t")
	guest.Enter("good evening")
	host.Wait("msg=chat name=Bob", "good evening", "muted=false")

	host.Console("mute bob")
	guest.Console("say anyone")
	host.Wait("msg=chat name=Bob", "anyone", "muted=true")

	guest.Console("set name Robert")
	host.Wait("msg=chat", "Bob is now called Robert")

	guest.Console("report ann wallhack")
	host.Wait(`msg="player is reported"`, "name=Ann")
	host.Console("admin reports")
	if reply := host.Wait(`msg="admin reply"`).Value("text"); !strings.Contains(reply, "wallhack") {
		t.Errorf("the host's list of reports is %q", reply)
	}

	host.Click("Continue")
	host.WaitScreen("team")
	host.Key("Return", "Escape")
	host.Click("Players")
	host.Shot("players")
	host.Click("Move")
	host.Click("Spectators")
	host.Wait(`msg="admin reply"`, "to spectators")
	host.Key("Escape")
	host.Shot("host-menu")
	host.Click("Map, mode and bots")
	host.Shot("maps")
	host.Click("Play it now")
	host.Wait(`msg="match begins"`)
	host.Wait(`msg="admin reply"`, "now playing")
	host.Fresh("msg=drawn")
	host.Key("Escape")
	host.Click("Quit")
	host.Click("Stop")
	if told := guest.Wait("msg=disconnected").Value("cause"); !strings.Contains(told, "The host has left") {
		t.Errorf("the guest was told %q", told)
	}
	if code := host.Exit(); code != 0 || len(host.Logged(password))+len(guest.Logged(password)) > 0 {
		t.Errorf("the host exited with %d, or the password was logged", code)
	}
}
