//go:build wine

package onwine

import (
	"archive/zip"
	"bytes"
	"debug/pe"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/window/windowtest"
	"hypersomnia/internal/winetest"
)

var exe = winetest.Path("bin/hypersomnia.exe")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// user runs the program in a folder of their own, which is also their home.
type user struct {
	t    *testing.T
	home string
}

func (u user) command(line string) *exec.Cmd {
	command := winetest.Command(u.t, exe, strings.Fields(line)...)
	command.Dir, command.Env = u.home, append(os.Environ(), userfiles.Variable+"="+u.home, "HYPERSOMNIA_LOOPBACK=1", "DISPLAY=")
	return command
}

// exits runs a command line, and returns what it printed on either stream.
func (u user) exits(code int, line, pattern string) []byte {
	u.t.Helper()
	// A file, because wine's services would hold a pipe open.
	command, output := u.command(line), must(os.Create(filepath.Join(u.t.TempDir(), "output")))
	defer output.Close()
	command.Stdout, command.Stderr = output, output
	err := command.Run()
	printed := must(os.ReadFile(output.Name()))
	if command.ProcessState.ExitCode() != code || !regexp.MustCompile(pattern).Match(printed) {
		u.t.Fatalf("%s: %v; want exit code %d and %q in:\n%s", line, err, code, pattern, printed)
	}
	return printed
}

func TestTheZipHoldsAConsoleProgramWithAnIconAndItsNotices(t *testing.T) {
	zips := must(filepath.Glob(winetest.Path("dist/hypersomnia-*-windows-amd64.zip")))
	archive := must(zip.OpenReader(zips[len(zips)-1]))
	defer archive.Close()
	read := func(name string) []byte { return must(fs.ReadFile(archive, must(fs.Glob(archive, "*/"+name))[0])) }
	for _, name := range []string{"Chipmunk2D", "The Go fonts", "github.com/hajimehoshi/ebiten"} {
		if !bytes.Contains(read("THIRD-PARTY-NOTICES.txt"), []byte(name)) {
			t.Errorf("there is no notice for %s", name)
		}
	}
	program := must(pe.NewFile(bytes.NewReader(read("hypersomnia.exe"))))
	if program.OptionalHeader.(*pe.OptionalHeader64).Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_CUI {
		t.Error("a shell would not wait for it")
	}
	var product []byte
	for _, unit := range utf16.Encode([]rune("Hypersomnia for Go")) {
		product = append(product, byte(unit), 0)
	}
	for what, mark := range map[string][]byte{"icon": []byte("\x89PNG"), "manifest": []byte(">detached<"), "name": product} {
		if !bytes.Contains(must(program.Section(".rsrc").Data()), mark) {
			t.Errorf("its resources have no %s", what)
		}
	}
}

func TestTheCommandsWork(t *testing.T) {
	u := user{t, t.TempDir()}
	u.exits(0, "--version", "windows/amd64")
	u.exits(2, "--no-such-flag", "unknown flag")
	if first := u.exits(0, "identity", "^[0-9a-f]{32}\n"); !bytes.Equal(first, u.exits(0, "identity", "")) {
		t.Error("the key was not kept")
	}
	for range 2 {
		u.exits(0, "map generate --size 64 --out остров.hsmap", "wrote")
	}
	u.exits(0, "map check остров.hsmap", "(?m)^playable")
	u.exits(2, "lab --headless --map остров.hsmap --record ОСТРОВ.HSMAP", "would overwrite")
	u.exits(0, "map export arena --sea-level 30000 --out arena.png", "wrote")
	u.exits(0, "map import arena.png --out arena.hsmap", "wrote")
	u.exits(0, "determinism --headless --duration 2s", "agreed in every byte")
	u.exits(0, "lab --headless --duration 3s --rtt 60ms --loss 3% --record lab.hsrec", "Every client agrees")
	u.exits(0, "replay verify lab.hsrec --json", `"diverged_at": null`)
	u.exits(0, "evidence clip lab.hsrec --from 0 --to 60 --out clip.hsrec", "wrote")
	u.exits(0, "evidence review clip.hsrec --report review.html --json", `"authentic": true`)
}

func TestFilesGoToTheLocalApplicationData(t *testing.T) {
	command := user{t, t.TempDir()}.command("lab --headless --transport virtual --duration 1s")
	command.Env = append(command.Env, userfiles.Variable+"=")
	if said, err := command.CombinedOutput(); err != nil || !bytes.Contains(said, []byte(`\AppData\Local\hypersomnia\recordings\`)) {
		t.Errorf("%v:\n%s", err, said)
	}
}

func TestAServerHoldsItsPortAndItsRecordingUntilCtrlC(t *testing.T) {
	u := user{t, t.TempDir()}
	key := bytes.TrimSpace(u.exits(0, "identity", ""))
	must(0, os.WriteFile(filepath.Join(u.home, "server.toml"), []byte("admins = ['"+string(key)+"']\r\n"), 0o600))
	server := u.command("server --listen 127.0.0.1:0 --map arena --bots 1 --record live.hsrec --json")
	report := must(os.Create(filepath.Join(u.home, "report")))
	defer report.Close()
	server.Stdout = report
	log := windowtest.ReadLog(t, "the server", must(server.StderrPipe()))
	must(0, server.Start())
	addr := log.Wait("msg=listening").Value("address")

	u.exits(0, "connect "+addr+" --headless --duration 2s --json", `"desyncs": 0`)
	u.exits(0, "status "+addr, "arena")
	for _, other := range []string{"1", "2"} {
		u.exits(0, "admin "+addr+" ban "+strings.Repeat(other, 32), "")
	}
	u.exits(1, "server --listen "+addr, "is taken")
	u.exits(1, "lab --headless --record live.hsrec", "another program is writing to it")
	u.exits(0, "replay verify live.hsrec --json", `"truncated": true`)

	must(0, server.Process.Signal(os.Interrupt))
	var served struct{ Joins int }
	if err := server.Wait(); err != nil || json.Unmarshal(must(os.ReadFile(report.Name())), &served) != nil || served.Joins != 1 {
		t.Errorf("the server ended with %v and %+v", err, served)
	}
	u.exits(0, "evidence verify live.hsrec --json", `"status": "ok"`)
}

func TestAMatchIsPlayedSavedAndResumedInTheWindow(t *testing.T) {
	// The desktop of an earlier program, which had no display, would be shared.
	must(0, exec.CommandContext(t.Context(), winetest.Path("scripts/wine.sh"), "--wait").Run())
	launcher := filepath.Join(t.TempDir(), "hypersomnia")
	must(0, os.WriteFile(launcher, []byte("#!/bin/sh\nexec '"+winetest.Path("scripts/wine.sh")+"' '"+exe+"' \"$@\"\n"), 0o755))
	g := windowtest.Start(t, windowtest.Options{Binary: launcher, Managed: true})
	g.Shot("wine-menu")
	g.Click("Play against bots")
	g.Click("Start")
	g.Click("Join Metropolis")
	g.WaitScreen("match")
	g.Xdotool("mousedown", "1")
	g.Wait("msg=drawn", "shooting=true")
	g.Shot("wine-match")
	g.Xdotool("mouseup", "1")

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
		t.Errorf("exit code %d", code)
	}
}
