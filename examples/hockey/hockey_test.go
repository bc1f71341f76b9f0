package main

import (
	"go/scanner"
	"go/token"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"hypersomnia/netproto/link"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var bad = link.Conditions{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1, Duplicate: 0.05}

func TestBothPlayersAgreeOverABadLink(t *testing.T) {
	for seed := range uint64(3) {
		g := must(overVirtualLink(bad, seed))
		if err := g.check(20*time.Second, io.Discard); err != nil || g.players[0].Rollbacks == 0 {
			t.Errorf("seed %d: %v, after %d rollbacks", seed, err, g.players[0].Rollbacks)
		}
	}
}

func TestTheCheckFailsIfAClientDisagreesOrNeverJoins(t *testing.T) {
	g := must(overVirtualLink(bad, 1))
	poll, planted := g.pollServer, false
	g.pollServer = func(now time.Time) {
		if table, tick := g.players[1].Confirmed(); tick > 100 && !planted {
			table.Score[0], planted = 5, true
		}
		poll(now)
	}
	if err := g.check(5*time.Second, io.Discard); err == nil || !strings.Contains(err.Error(), "1 repairs") {
		t.Errorf("with a planted desync: %v", err)
	}
	if must(overVirtualLink(link.Conditions{Loss: 1}, 1)).check(time.Second, io.Discard) == nil {
		t.Error("a dead link passed")
	}
}

func TestBotsScoreAndTheRulesSurviveRollbacks(t *testing.T) {
	table, luck, goals := NewTable(), rand.New(rand.NewPCG(1, 2)), 0
	var turns [][]Input
	for range 120 * second {
		turn, before := []Input{bot(table, 0, luck), bot(table, 1, luck)}, table.Score
		if table.Step(turn); table.Score != before {
			goals++
		}
		turns = append(turns, turn)
	}
	if err := rules.SyncTest(turns, 8); err != nil || goals < 3 {
		t.Errorf("%d goals: %v", goals, err)
	}
}

func TestAGuestJoinsAHostOverENet(t *testing.T) {
	host := must(overENet("127.0.0.1:0", true))
	defer host.close()
	guest := must(overENet(host.hosts[0].Addr().String(), false))
	defer guest.close()
	p := guest.players[0]
	p.held.X = 1
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(pollInterval) {
		for _, g := range []*game{host, guest} {
			if err := g.advance(0); err != nil {
				t.Fatal(err)
			}
		}
		if seen, _ := host.players[0].Confirmed(); p.Player >= 0 && seen.Mallets[p.Player].X > 0 {
			return
		}
	}
	t.Error("the host never saw the guest's mallet move")
}

// The tutorial gives this count: every line of net.go with code on it, after the imports.
func TestTheNetcodeIsUnderFortyLines(t *testing.T) {
	_, code, _ := strings.Cut(string(must(os.ReadFile("net.go"))), "\n)\n")
	file, lines := token.NewFileSet().AddFile("", -1, len(code)), map[int]bool{}
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0)
	for at, kind, _ := s.Scan(); kind != token.EOF; at, kind, _ = s.Scan() {
		lines[file.Line(at)] = true
	}
	if len(lines) == 0 || len(lines) >= 40 {
		t.Errorf("net.go has %d lines of code", len(lines))
	}
}
