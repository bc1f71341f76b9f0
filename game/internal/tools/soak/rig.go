package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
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

// server is a dedicated server whose admin is this program.
type server struct {
	*process[hosting.Report]
	addr    netip.AddrPort
	metrics string
}

func (r *rig) startServer(settings string, args ...string) (*server, error) {
	id, err := dial.Identity()
	if err != nil {
		return nil, err
	}
	settings += fmt.Sprintf("\nadmins = ['%s']\nlisten = '127.0.0.1:0'\nmetrics = '127.0.0.1:0'", id)
	if err := userfiles.WriteFile(userfiles.Config("server.toml"), []byte(settings), 0o600); err != nil {
		return nil, err
	}
	s := &server{process: newProcess[hosting.Report](r, append([]string{"server"}, args...)...)}
	log, err := s.cmd.StderrPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	bound, lines := regexp.MustCompile(`url=(\S+)|listening address=(\S+)`), bufio.NewScanner(log)
	for !s.addr.IsValid() {
		if !lines.Scan() {
			return nil, errors.New("the server did not start; its last words are above")
		}
		if found := bound.FindStringSubmatch(lines.Text()); found == nil {
			fmt.Fprintln(os.Stderr, lines.Text())
		} else if found[1] != "" {
			s.metrics = found[1]
		} else if s.addr, err = netip.ParseAddrPort(found[2]); err != nil {
			return nil, err
		}
	}
	go func() {
		for lines.Scan() {
			if !strings.Contains(lines.Text(), "level=INFO") {
				fmt.Fprintln(os.Stderr, lines.Text())
			}
		}
	}()
	return s, nil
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
