//go:build browser

// These tests play what "make web" built, in a real Chromium. "make test-browser" runs them.
package main

import (
	"encoding/json"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/window/browsertest"
	"hypersomnia/game/internal/present/window/windowtest"
)

const (
	binary  = "../../bin/hypersomnia"
	site    = "../../dist/web"
	goldens = "../internal/run/released/testdata/ruleset-1"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// insecure gives a loopback URL a name, since browsers grant 127.0.0.1 what they deny to plain HTTP elsewhere.
func insecure(url string) string { return strings.Replace(url, "127.0.0.1", "game.test", 1) }

// serveSite serves the static site and the golden recordings from a plain file server, and returns the site's URL.
func serveSite(t *testing.T, observe func(*http.Request)) string {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/some/folder/", http.StripPrefix("/some/folder", http.FileServer(http.Dir(site))))
	mux.Handle("/goldens/", http.StripPrefix("/goldens", http.FileServer(http.Dir(goldens))))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		observe(r)
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return insecure(server.URL) + "/some/folder/"
}

// program is a command that runs beside the test.
type program struct {
	*windowtest.Log
	t       *testing.T
	command *exec.Cmd
	output  string // a file, since wine's services would keep a pipe open
}

func native(t *testing.T, args ...string) *exec.Cmd {
	return withOwnHome(t, exec.CommandContext(t.Context(), binary, args...))
}

func withOwnHome(t *testing.T, command *exec.Cmd) *exec.Cmd {
	command.Env = append(os.Environ(), userfiles.Variable+"="+t.TempDir(), "HYPERSOMNIA_LOOPBACK=1")
	return command
}

func start(t *testing.T, name string, command *exec.Cmd) *program {
	t.Helper()
	p := &program{t: t, command: command, output: filepath.Join(t.TempDir(), "output")}
	output, err := os.Create(p.output)
	must(t, err)
	defer output.Close()
	log, toLog, err := os.Pipe()
	must(t, err)
	command.Stdout, command.Stderr = output, toLog
	must(t, command.Start())
	must(t, toLog.Close())
	p.Log = windowtest.ReadLog(t, name, log)
	t.Cleanup(func() { _ = command.Wait() }) // the test's context has killed it
	return p
}

// finish waits for the program to succeed, and decodes what it printed.
func finish[T any](p *program) (report T) {
	p.t.Helper()
	failure := p.command.Wait()
	output, err := os.ReadFile(p.output)
	must(p.t, err)
	if failure != nil {
		p.t.Fatalf("%v: %v\n%s", p.command.Args, failure, output)
	}
	must(p.t, json.Unmarshal(output, &report))
	return report
}

func (p *program) interrupt() {
	p.t.Helper()
	must(p.t, p.command.Process.Signal(syscall.SIGINT))
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// place is where the next frame shows the player.
func place(p *browsertest.Page) (x, y float64) {
	drawn := p.Fresh("msg=drawn")
	return drawn.Number("x"), drawn.Number("y")
}

// walk holds each of the four keys in turn, until the player has gone some metres, since a wall may be in the way.
func walk(t *testing.T, p *browsertest.Page, hold func(direction int, during func())) {
	t.Helper()
	const metres, framesEach = 1.5, 8
	for try := range 24 {
		fromX, fromY := place(p)
		gone := false
		hold(try%4, func() {
			for i := 0; i < framesEach && !gone; i++ {
				x, y := place(p)
				along := [...]float64{x - fromX, y - fromY, fromX - x, fromY - y}[try%4]
				// A respawn also moves the player, but further.
				gone = along > metres && math.Hypot(x-fromX, y-fromY) < 15
			}
		})
		if gone {
			return
		}
	}
	t.Fatal("the player did not move")
}

func walkByKeys(t *testing.T, p *browsertest.Page) {
	t.Helper()
	walk(t, p, func(direction int, during func()) {
		p.Hold([]string{"KeyD", "KeyS", "KeyA", "KeyW"}[direction], during)
	})
}

// shoot clicks until a frame shows the player shooting. They may be dead or reloading at first.
func shoot(t *testing.T, p *browsertest.Page) {
	t.Helper()
	for range 100 {
		shooting := false
		p.HoldButton(func() {
			for i := 0; i < 3 && !shooting; i++ {
				shooting = p.Fresh("msg=drawn").Value("shooting") == "true"
			}
		})
		if shooting {
			return
		}
	}
	t.Fatal("the player did not shoot")
}

func enterMatch(p *browsertest.Page) {
	p.WaitScreen("team")
	p.Key("Enter")
	p.WaitScreen("match")
}

func noExceptions(t *testing.T, p *browsertest.Page) {
	t.Helper()
	if thrown := p.Logged("exception "); len(thrown) > 0 {
		t.Errorf("the page threw %v", thrown)
	}
}
