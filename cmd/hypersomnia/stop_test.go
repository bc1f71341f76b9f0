//go:build unix

package main

import (
	"bytes"
	"errors"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// fails waits for the end, and returns all that was printed. The exit code must be 1.
func (p *process) fails() string {
	p.t.Helper()
	var log strings.Builder
	for p.stderr.Scan() {
		log.WriteString(p.stderr.Text() + "\n")
	}
	if err := p.Wait(); p.ProcessState.ExitCode() != exitFailed {
		p.t.Errorf("%v ended with %v, not with exit code 1:\n%s", p.Args, err, &log)
	}
	return p.stdout.String() + log.String()
}

func (p *process) interrupt() {
	p.t.Helper()
	must(0, p.Process.Signal(os.Interrupt))
	if said := p.fails(); !strings.Contains(said, "hypersomnia: interrupted") || strings.Contains(said, "context") || strings.Contains(said, "client agrees") {
		p.t.Errorf("%v said:\n%s", p.Args, said)
	}
}

func startServer(t *testing.T, home string, args ...string) (server *process, addr string) {
	server = launch(t, home, append([]string{"server", "--listen", "127.0.0.1:0"}, args...)...)
	return server, server.logs(`listening address=(\S+)`)
}

func TestALiveRecordingIsNotOverwrittenAndAHangUpSealsIt(t *testing.T) {
	t.Parallel()
	// Under nohup, a child would inherit that hang-ups are ignored. A handler here gives it the default.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	home := t.TempDir()
	file := filepath.Join(home, "live")
	server, addr := startServer(t, home, "--bots", "1", "--record", file)
	launch(t, home, "connect", addr, "--headless", "--duration", "200ms", "--no-record").succeeds()
	for _, second := range [][]string{
		{"lab", "--headless", "--transport", "virtual", "--duration", "1s", "--record", file},
		{"map", "export", "arena", "--sea-level", "30000", "--out", file},
	} {
		if said := launch(t, home, second...).fails(); !strings.Contains(said, "another program is writing to it") {
			t.Errorf("%v said: %s", second, said)
		}
	}
	// A closing terminal sends two, and takes the log's reader with it.
	must(0, server.Process.Signal(syscall.SIGHUP))
	server.logs("stopping")
	_ = server.Process.Signal(syscall.SIGHUP)
	server.succeeds()
	if verdict := launch(t, home, "evidence", "verify", file, "--json").succeeds(); !bytes.Contains(verdict, []byte(`"status": "ok"`)) {
		t.Errorf("the recording is %s", verdict)
	}
}

func TestAVisitThatNeverJoinsLeavesTheOldRecording(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	silent := must(net.ListenPacket("udp4", "127.0.0.1:0"))
	defer silent.Close()
	old, fresh := filepath.Join(home, "old.hsrec"), filepath.Join(home, "new.hsrec")
	must(0, os.WriteFile(old, []byte("precious"), 0o600))
	for _, file := range []string{old, fresh} {
		visitor := launch(t, home, "connect", silent.LocalAddr().String(), "--headless", "--record", file)
		visitor.logs("recording file")
		visitor.interrupt()
	}
	if kept := must(os.ReadFile(old)); string(kept) != "precious" {
		t.Errorf("the old file holds %q", kept)
	}
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a recording of nothing was left")
	}
}

func TestALongJobShowsProgressAndAnInterruptedOneFails(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	for _, args := range [][]string{
		{"lab", "--headless", "--duration", "1h", "--no-record"},
		{"determinism", "--headless", "--duration", "100h"},
	} {
		job := launch(t, home, args...)
		job.logs(`: \d+%`)
		job.interrupt()
	}
}

// A pipe whose writer stays silent holds a command for as long as the test needs.
func TestACommandThatIsReadingStopsAtTheFirstInterrupt(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	out := filepath.Join(home, "out")
	for i, args := range [][]string{
		{"map", "import", "--out", out}, {"map", "export", "--out", out}, {"map", "info"}, {"map", "check"}, {"edit"},
		{"lab", "--headless", "--map"}, {"determinism", "--headless", "--map"},
		{"server", "--listen", "127.0.0.1:0", "--password-file"}, {"connect", "127.0.0.1:9", "--headless", "--password-file"},
	} {
		pipe := filepath.Join(home, strconv.Itoa(i))
		must(0, syscall.Mkfifo(pipe, 0o600))
		job := launch(t, home, append(args, pipe)...)
		writer := must(os.OpenFile(pipe, os.O_WRONLY, 0))
		job.interrupt()
		_ = writer.Close()
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("an interrupted command wrote its output")
	}
}

func TestAPipeWithNobodyAtItsOtherEndIsNamed(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	in, out := filepath.Join(home, "in"), filepath.Join(home, "out")
	if err := errors.Join(syscall.Mkfifo(in, 0o600), syscall.Mkfifo(out, 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, job := range []*process{launch(t, home, "map", "info", in), launch(t, home, "lab", "--headless", "--record", out)} {
		if said := job.fails(); !strings.Contains(said, "is a pipe") {
			t.Errorf("%v said: %s", job.Args, said)
		}
	}
}

func TestSystemdRestartsAServerThatCrashes(t *testing.T) {
	t.Parallel()
	server, _ := startServer(t, t.TempDir(), "--no-record")
	must(0, server.Process.Signal(syscall.SIGQUIT)) // the runtime ends it as it does after a panic
	server.logs("^goroutine")
	for server.stderr.Scan() {
	}
	_ = server.Wait()
	status := strconv.Itoa(server.ProcessState.ExitCode())
	for _, path := range must(filepath.Glob("../../packaging/*.service")) {
		unit := string(must(os.ReadFile(path)))
		spared := regexp.MustCompile(`(?m)^(RestartPrevent|Success)ExitStatus=.*\b` + status + `\b`).FindString(unit)
		if !regexp.MustCompile(`(?m)^Restart=(on-failure|always)$`).MatchString(unit) || status == "0" || spared != "" {
			t.Errorf("a crash exits with %s, and %s says %q", status, path, spared)
		}
	}
}
