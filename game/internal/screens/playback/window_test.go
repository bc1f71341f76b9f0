package playback_test

import (
	"bufio"
	"bytes"
	"fmt"
	"image/gif"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/window/windowtest"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/record/verdict"
)

func TestWindow(t *testing.T) {
	binary := windowtest.Build(t)
	t.Run("session", func(t *testing.T) { testSession(t, binary) })
	t.Run("review", func(t *testing.T) { testReview(t, binary) })
	t.Run("lab", func(t *testing.T) { testLabOpensItsRun(t, binary) })
}

func start(t *testing.T, binary, folder string, args ...string) *windowtest.Game {
	t.Helper()
	o := windowtest.Options{Binary: binary, Home: folder, Args: args}
	if os.Getenv("HYPERSOMNIA_SHOTS") != "" {
		o.Width, o.Height = 1280, 720
	}
	return windowtest.Start(t, o)
}

func command(t *testing.T, binary string, args ...string) *exec.Cmd {
	t.Helper()
	c := exec.CommandContext(t.Context(), binary, args...)
	c.Env = append(os.Environ(), userfiles.Variable+"="+t.TempDir(), "HYPERSOMNIA_LOOPBACK=1")
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve starts a server with a password, and returns its address.
func serve(t *testing.T, binary, password string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "password")
	must(t, os.WriteFile(file, []byte(password), 0o600))
	server := command(t, binary, "server", "--listen", "127.0.0.1:0", "--map", "arena", "--bots", "3", "--password-file", file, "--no-record")
	log, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := windowtest.Line(lines.Text()).Value("address"); address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address
		}
	}
	t.Fatal("the server never listened")
	return ""
}

func playAndLeave(g *windowtest.Game, chat string) {
	g.WaitScreen("team")
	g.Key("Return")
	g.WaitScreen("match")
	g.Hold("d", func() {
		g.Xdotool("mousedown", "1")
		g.Fresh("msg=drawn", "shooting=true")
		g.Xdotool("mouseup", "1")
	})
	g.Hold("Tab", func() { g.Fresh("msg=drawn") })
	g.Key("t")
	g.Enter(chat)
	g.Wait("msg=chat", chat)
	g.Key("Escape")
	g.Click("Leave the match")
	g.Click("Back")
	g.WaitScreen("main menu")
}

// playSession goes from the main menu through two matches to quit, and returns the screens that were shown.
func playSession(t *testing.T, g *windowtest.Game, address, password string) (screens []string) {
	t.Helper()
	g.Click("Settings")
	g.Click("Back")
	g.Click("Join")
	g.Click("Address")
	g.Enter(address)
	g.WaitScreen("password")
	g.Enter(password)
	playAndLeave(g, "good evening")
	g.Click("Play against bots")
	g.Click("Start")
	playAndLeave(g, "good night")
	g.Click("Quit")
	if code := g.Exit(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	for _, line := range g.Logged("msg=screen") {
		screens = append(screens, line.Value("name"))
	}
	return screens
}

func testSession(t *testing.T, binary string) {
	const password = "swordfish"
	folder, address := t.TempDir(), serve(t, binary, password)
	live := playSession(t, start(t, binary, folder), address, password)

	entries, err := library.Library(filepath.Join(folder, "recordings")).List()
	if err != nil || len(entries) != 1 {
		t.Fatalf("%v: %v", err, entries)
	}
	file, err := recording.OpenChecked(entries[0].Path, nil)
	must(t, err)
	defer file.Close()
	verified, err := replay.Verify(t.Context(), file)
	must(t, err)
	must(t, verified.Err())
	if len(file.Matches) != 2 || len(verified.Tracks) != 2 || verified.Tracks[0].Hashes == 0 || verified.Tracks[1].Hashes == 0 {
		t.Fatalf("%d matches: %v", len(file.Matches), verified)
	}

	var replayed []string
	var changes []recording.Tick
	scoreboard := false
	for player, at := replay.NewPlayer(file), file.First; at <= file.Last; at++ {
		frame, err := player.Seek(at)
		must(t, err)
		if bytes.Contains(frame.View.Menu, []byte(password)) || bytes.Contains(frame.View.Menu, []byte("127.0.0.1")) {
			t.Fatalf("the menu at tick %d gives away the password or the address", at)
		}
		scoreboard = scoreboard || frame.View.Scoreboard
		if frame.HasView && (len(replayed) == 0 || replayed[len(replayed)-1] != frame.View.Screen) {
			replayed, changes = append(replayed, frame.View.Screen), append(changes, at)
		}
	}
	if !slices.Equal(replayed, live) || !scoreboard {
		t.Fatalf("played   %q\nreplayed %q\nthe scoreboard was shown: %v", live, replayed, scoreboard)
	}

	before := contents(t, folder)
	g := start(t, binary, folder, "replay", entries[0].Path, "--at", fmt.Sprint(changes[0]))
	for i, screen := range live {
		if i > 0 {
			g.Console(fmt.Sprint("seek ", changes[i]))
		}
		if shown := g.Wait(`msg="replayed screen"`).Value("shown"); shown != screen {
			t.Fatalf("at tick %d the viewer shows %q, not %q", changes[i], shown, screen)
		}
		g.Shot(fmt.Sprintf("session-%02d", i))
	}
	g.Key("Escape")
	if code := g.Exit(); code != 0 || !maps.Equal(contents(t, folder), before) {
		t.Errorf("watching ended with exit code %d, or changed a file", code)
	}
	browse(t, start(t, binary, folder), folder)
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(folder, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

// browse names, watches and deletes the older of two recordings. The newer is of this very session.
func browse(t *testing.T, g *windowtest.Game, folder string) {
	t.Helper()
	named := func() bool {
		entries, err := library.Library(filepath.Join(folder, "recordings")).List()
		must(t, err)
		return slices.ContainsFunc(entries, func(e library.Entry) bool { return strings.HasSuffix(e.Name, "finals") && !e.Automatic })
	}
	g.Click("Replays")
	g.WaitScreen("replays")
	g.Click("Delete")
	g.WaitScreen("notice") // that this session is still being recorded
	g.Click("OK")
	g.Click("Recordings") // below both rows
	g.Key("Down")
	g.Click("Rename")
	g.Enter(" finals")
	if g.Shot("browser"); !named() {
		t.Fatal("the recording was not named and kept")
	}
	g.Click("Watch")
	g.WaitScreen("replay")
	g.Key("Escape")
	g.Click("Delete")
	g.Click("Delete")
	if named() {
		t.Error("the recording was not deleted")
	}
}

func testReview(t *testing.T, binary string) {
	path := filepath.Join(t.TempDir(), "cheat"+recording.Extension)
	lab := command(t, binary, "lab", "--headless", "--transport", "virtual", "--map", "arena", "--bots", "6", "--duration", "100s",
		"--rtt", "100ms", "--cheat", "1=aimbot", "--record", path)
	if output, err := lab.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	g := start(t, binary, "", "replay", path, "--at", "1500")
	g.WaitScreen("replay")
	g.Shot("lab-recording")
	for _, step := range [][2]string{{"period", "1501"}, {"comma", "1500"}, {"Right", "1800"}, {"Left", "1500"}} {
		g.Key(step[0])
		g.Wait(`msg="replay paused"`, "tick="+step[1])
	}
	g.Key("m")
	g.Shot("matches")
	g.Click("Watch")
	g.Wait(`msg="match chosen"`, "tick=0")
	g.Console("seek 1500")
	g.Key("b")
	g.Enter("watch this")
	if bookmarks, err := library.Bookmarks(path); err != nil || !slices.Equal(bookmarks, []library.Bookmark{{Tick: 1500, Label: "watch this"}}) {
		t.Errorf("%v: %v", err, bookmarks)
	}

	g.Key("v", "v", "v", "e", "f", "i")
	g.Console("seek 1512")
	g.Key("o", "x")
	g.Shot("export")
	g.Click("Save a GIF")
	data, err := os.ReadFile(g.Wait("msg=exported").Value("file"))
	must(t, err)
	if clip, err := gif.DecodeAll(bytes.NewReader(data)); err != nil || len(clip.Image) != 4 || bytes.Equal(clip.Image[0].Pix, clip.Image[3].Pix) {
		t.Errorf("a fifth of a second should be four different pictures: %v", err)
	}
	g.Click("OK")

	g.Click("Review")
	g.Wait("msg=finding", "player=1", "kind=aimbot")
	g.Wait("msg=reviewing", "status=ok")
	g.Click("Next")
	g.Wait("msg=finding", "player=1")
	g.Click("Pause")
	g.Click("Hide names")
	g.Click("Cheating")
	g.Click("Note")
	g.Enter("snaps on to everybody")
	g.Wait(`msg="verdict saved"`)
	g.Shot("review")
	if saved, err := verdict.Load(path); err != nil || len(saved) != 1 || saved[0].Ruling != verdict.Cheating || saved[0].Note != "snaps on to everybody" {
		t.Errorf("%v: %+v", err, saved)
	}
}

func testLabOpensItsRun(t *testing.T, binary string) {
	g := start(t, binary, "", "lab", "--transport", "virtual")
	g.Wait("msg=drawn")
	g.Key("F9")
	g.WaitScreen("replay")
	g.Key("Escape")
	g.WaitScreen("lab")
}
