package windowtest

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hypersomnia/game/internal/base/userfiles"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 90 * time.Second

// Options say how to start the program.
type Options struct {
	Args []string
	// Width and Height are the window's; 0 means the smallest, which draws fastest.
	Width, Height int
	// Home is the user's folder; empty means a fresh one. Settings are written there unless it has some.
	Home string
	// Binary is from an earlier Build; empty builds one.
	Binary string
	// Managed runs a window manager, which minimising needs.
	Managed bool
}

// Game is a running program.
type Game struct {
	*Log
	Home, Binary string

	t       testing.TB
	display string
	within  []string // has xdotool count pixels from the corner of a window that a manager has placed
	process *exec.Cmd
}

// Build compiles the program and returns its path.
func Build(t testing.TB) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "hypersomnia")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", binary, "hypersomnia/cmd/hypersomnia")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the program: %v\n%s", err, output)
	}
	return binary
}

// Start runs the program and waits for its first screen. The test's end stops it.
func Start(t testing.TB, o Options) *Game {
	t.Helper()
	width, height := cmp.Or(o.Width, 640), cmp.Or(o.Height, 360)
	g := &Game{t: t, Home: cmp.Or(o.Home, t.TempDir()), Binary: o.Binary, display: startXvfb(t, width, height)}
	if g.Binary == "" {
		g.Binary = Build(t)
	}
	if o.Managed {
		g.startWindowManager()
	}
	settings := filepath.Join(g.Home, "settings.toml")
	if _, err := os.Stat(settings); err != nil {
		text := fmt.Sprintf("[display]\nwidth = %d\nheight = %d\nmax_fps = 20\n", width, height)
		g.must(userfiles.WriteFile(settings, []byte(text), 0o644))
	}

	g.process = exec.Command(g.Binary, append([]string{"--verbose"}, o.Args...)...)
	g.process.Env = append(os.Environ(), "DISPLAY="+g.display, userfiles.Variable+"="+g.Home, "HYPERSOMNIA_LOOPBACK=1")
	stderr, err := g.process.StderrPipe()
	g.must(err)
	g.must(g.process.Start())
	g.Log = ReadLog(t, "the program", stderr)
	t.Cleanup(func() { stop(g.process, syscall.SIGKILL) })
	g.await(0, "msg=screen")
	if o.Managed {
		// The window is shown only after its first frame, and input before then is lost.
		g.Until("the window got the focus", func() bool {
			window, err := g.command("xdotool", "getactivewindow").Output()
			g.within = []string{"--window", strings.TrimSpace(string(window))}
			return err == nil
		})
	}
	return g
}

func startXvfb(t testing.TB, width, height int) (display string) {
	t.Helper()
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	chosen, err := xvfb.StdoutPipe()
	if err == nil {
		err = xvfb.Start()
	}
	if err != nil {
		t.Fatalf("window tests need Xvfb and xdotool, which make test installs: %v", err)
	}
	t.Cleanup(func() { stop(xvfb, syscall.SIGTERM) })
	number, err := bufio.NewReader(chosen).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

func (g *Game) startWindowManager() {
	g.t.Helper()
	manager := exec.Command("openbox", "--sm-disable", "--startup", "echo ready")
	manager.Env = append(os.Environ(), "DISPLAY="+g.display, "HOME="+g.t.TempDir())
	ready, err := manager.StdoutPipe()
	g.must(err)
	g.must(manager.Start())
	g.t.Cleanup(func() { stop(manager, syscall.SIGKILL) })
	for lines := bufio.NewScanner(ready); lines.Scan(); {
		if lines.Text() == "ready" {
			return
		}
	}
	g.t.Fatal("openbox did not start")
}

// Until tries something again and again until it succeeds. It is for what a busy machine can spoil, and for what is not logged.
func (g *Game) Until(what string, try func() bool) {
	g.t.Helper()
	for began := time.Now(); !try(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			g.t.Fatalf("it never happened that %s", what)
		}
	}
}

// stop ends a process that may have ended already, so its errors say nothing.
func stop(process *exec.Cmd, signal os.Signal) {
	_ = process.Process.Signal(signal)
	_ = process.Wait()
}

func (g *Game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// Signal sends the program a signal.
func (g *Game) Signal(signal os.Signal) {
	g.t.Helper()
	g.must(g.process.Process.Signal(signal))
}

// Exit waits for the program to end, and returns its exit code.
func (g *Game) Exit() int {
	g.t.Helper()
	select {
	case <-g.closed:
	case <-time.After(patience):
		g.t.Fatal("the program did not exit")
	}
	_ = g.process.Wait() // its error is the exit code
	return g.process.ProcessState.ExitCode()
}

// Shot saves a picture of the screen as NAME.png, if HYPERSOMNIA_SHOTS names a folder. It needs ImageMagick.
func (g *Game) Shot(name string) {
	g.t.Helper()
	if folder := os.Getenv("HYPERSOMNIA_SHOTS"); folder != "" {
		g.Sync()
		g.Run("import", "-window", "root", filepath.Join(folder, name+".png"))
	}
}

// Run runs another program on the same display, and returns what it printed.
func (g *Game) Run(program string, args ...string) string {
	g.t.Helper()
	output, err := g.command(program, args...).CombinedOutput()
	if err != nil {
		g.t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (g *Game) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(g.t.Context(), program, args...)
	command.Env = append(os.Environ(), "DISPLAY="+g.display)
	return command
}
