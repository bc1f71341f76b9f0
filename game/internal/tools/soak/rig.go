package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/netproto/link"
)

// rig starts processes, which end with its context at the latest.
type rig struct {
	ctx    context.Context
	binary string
}

// process is a command that prints a report of type R as JSON when interrupted.
type process[R any] struct {
	cmd    *exec.Cmd
	stdout bytes.Buffer
}

func newProcess[R any](r *rig, args ...string) *process[R] {
	p := &process[R]{cmd: exec.CommandContext(r.ctx, r.binary, append(args, "--json")...)}
	p.cmd.Stdout = &p.stdout
	return p
}

func (p *process[R]) stop() (report R, err error) {
	if err := errors.Join(p.cmd.Process.Signal(os.Interrupt), p.cmd.Wait()); err != nil {
		return report, fmt.Errorf("%s: %w\n%s", p.cmd.Args[1], err, &p.stdout)
	}
	return report, json.Unmarshal(p.stdout.Bytes(), &report)
}

// start passes on the warnings and errors that the process logs. It returns once it has logged a value for each pattern.
func (p *process[R]) start(patterns map[string]*string) error {
	log, err := p.cmd.StderrPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(log)
	next := func() bool {
		more := lines.Scan()
		if more && !strings.Contains(lines.Text(), "level=INFO") {
			fmt.Fprintln(os.Stderr, lines.Text())
		}
		return more
	}
	for len(patterns) > 0 {
		if !next() {
			return fmt.Errorf("%s did not start; its last words are above", p.cmd.Args[1])
		}
		for pattern, value := range patterns {
			if found := regexp.MustCompile(pattern + `=(\S+)`).FindStringSubmatch(lines.Text()); found != nil {
				*value = found[1]
				delete(patterns, pattern)
			}
		}
	}
	go func() {
		for next() {
		}
	}()
	return nil
}

// server is a dedicated server whose admin is this program.
type server struct {
	*process[hosting.Report]
	addr    netip.AddrPort
	metrics string
}

// startServer also waits for the values that are wanted of its log.
func (r *rig) startServer(settings string, wanted map[string]*string, args ...string) (*server, error) {
	id, err := dial.Identity()
	if err != nil {
		return nil, err
	}
	settings += fmt.Sprintf("\nadmins = ['%s']\nlisten = '127.0.0.1:0'\nmetrics = '127.0.0.1:0'", id)
	if err := userfiles.WriteFile(userfiles.Config("server.toml"), []byte(settings), 0o600); err != nil {
		return nil, err
	}
	s, address := &server{process: newProcess[hosting.Report](r, append([]string{"server"}, args...)...)}, ""
	patterns := map[string]*string{"metrics.* url": &s.metrics, "listening address": &address}
	maps.Copy(patterns, wanted)
	if err := s.start(patterns); err != nil {
		return nil, err
	}
	s.addr, err = netip.ParseAddrPort(address)
	return s, err
}

// scrape returns the server's metrics by name.
func (s *server) scrape() (map[string]float64, error) {
	reply, err := http.Get(s.metrics)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	metrics := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			metrics[name] = number
		}
	}
	return metrics, err
}

func (s *server) order(ctx context.Context, line string) error {
	remote, err := dial.Administer(ctx, dial.Options{Address: s.addr.String(), WarnOnly: true})
	if err != nil {
		return err
	}
	defer remote.Close()
	reply, err := remote.Ask(ctx, line)
	if err == nil && !reply.OK {
		err = errors.New(reply.Text)
	}
	return err
}

// lossyRelay gives a round trip of 100 ms, with 10 ms of jitter and 5% loss each way.
func (s *server) lossyRelay() (*link.Relay, error) {
	relay, err := link.NewRelay(s.addr, 1)
	if err == nil {
		relay.SetDefaultPath(link.Both(link.Conditions{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}))
	}
	return relay, err
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// waitedForCPU is how long the server's threads have been ready to run and not running, as Linux counts it.
func (s *server) waitedForCPU() (total time.Duration, err error) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	for _, thread := range threads {
		text, err := os.ReadFile(thread)
		if err != nil {
			return 0, err
		}
		var ran, waited time.Duration
		if _, err := fmt.Sscan(string(text), &ran, &waited); err != nil {
			return 0, fmt.Errorf("%s: %w", thread, err)
		}
		total += waited
	}
	return total, nil
}
