//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"hypersomnia/netproto/link"
)

// process is the program running in the background.
type process struct {
	*exec.Cmd
	t      *testing.T
	stdout bytes.Buffer
	stderr *bufio.Scanner
}

func launch(t *testing.T, home string, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), "hypersomnia", args...), t: t}
	p.Env, p.Stdout = append(os.Environ(), "HYPERSOMNIA_HOME="+home), &p.stdout
	stderr, err := p.StderrPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p.stderr = bufio.NewScanner(stderr)
	return p
}

// logs waits for a line of the log, and returns the pattern's last group.
func (p *process) logs(pattern string) string {
	p.t.Helper()
	var seen strings.Builder
	for re := regexp.MustCompile(pattern); p.stderr.Scan(); {
		if groups := re.FindStringSubmatch(p.stderr.Text()); groups != nil {
			return groups[len(groups)-1]
		}
		seen.WriteString(p.stderr.Text() + "\n")
	}
	p.t.Fatalf("%v never logged %q, only:\n%s", p.Args, pattern, &seen)
	return ""
}

func (p *process) succeeds() []byte {
	p.t.Helper()
	for p.stderr.Scan() {
		p.t.Log(p.stderr.Text())
	}
	if err := p.Wait(); err != nil {
		p.t.Fatalf("%v: %v", p.Args, err)
	}
	return p.stdout.Bytes()
}

func TestProcessesPlayThroughALossyRelayUntilSIGTERM(t *testing.T) {
	t.Parallel()
	serverHome, playerHome := t.TempDir(), t.TempDir()
	key := strings.TrimSpace(string(launch(t, playerHome, "identity").succeeds()))
	if err := os.WriteFile(filepath.Join(serverHome, "server.toml"), []byte("admins = ['"+key+"']"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := launch(t, serverHome, "server", "--listen", "127.0.0.1:0", "--bots", "1", "--json")
	addr := server.logs(`listening address=(\S+)`)
	relay, err := link.NewRelay(netip.MustParseAddrPort(addr), 1)
	if err != nil {
		t.Fatal(err)
	}
	defer relay.Close()
	relay.SetDefaultPath(link.Both(link.Conditions{Delay: 20 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.05}))

	staying := launch(t, playerHome, "connect", relay.Addr().String(), "--headless", "--name", "Ann", "--json")
	staying.logs("playing")
	launch(t, t.TempDir(), "connect", relay.Addr().String(), "--headless", "--duration", "1s").succeeds()
	if status := launch(t, playerHome, "admin", addr, "status").succeeds(); !bytes.Contains(status, []byte(key)) {
		t.Errorf("the status lacks the player:\n%s", status)
	}

	var told struct {
		Map, Fingerprint string
		People, Bots     int
	}
	if out := launch(t, t.TempDir(), "status", addr, "--json").succeeds(); json.Unmarshal(out, &told) != nil || told.Map != "arena" || told.People == 0 || told.Bots != 1 ||
		told.Fingerprint != strings.TrimSpace(string(launch(t, serverHome, "identity", "--server").succeeds())) {
		t.Errorf("a stranger is told %s", out)
	}

	relay.SetDefaultPath(link.Path{})
	if err := server.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	var served struct{ Joins int }
	stopped := server.succeeds()
	// The player waits for the server, and is let go when that one's time is up.
	again := launch(t, serverHome, "server", "--listen", addr, "--bots", "1", "--duration", "10s")
	again.logs("playing on from the backup")
	again.logs(`player joins.* name=Ann `)
	again.succeeds()
	staying.logs("The server is shutting down")
	var played struct{ Inputs, Desyncs int }
	if json.Unmarshal(staying.succeeds(), &played) != nil || json.Unmarshal(stopped, &served) != nil ||
		played.Inputs == 0 || played.Desyncs > 0 || served.Joins != 2 {
		t.Errorf("the client printed %s and the server %s", &staying.stdout, &server.stdout)
	}
}
