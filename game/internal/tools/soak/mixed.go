package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"os/exec"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const mixedVisitors = 8

// voter asks for another mode on arriving, which the server allows now and then, and agrees to everything.
func voter(command func(string)) client.Observer {
	return client.Observer{
		Began: func(*match.Match, rules.PlayerID, *rules.World) {
			command("votemap town " + rules.Mode(rand.N(int(rules.ModeCount))).String())
		},
		Polled: func(p *wire.Poll) {
			if p.Open && p.MayVote {
				command("vote 1")
			}
		},
	}
}

// startMixed starts a list and its server, with one player through the list's relay and one in a browser, who stay throughout.
func (r *rig) startMixed() (s *server, leave func() error, err error) {
	var listURL, invite, page string
	list := &process[struct{}]{cmd: exec.CommandContext(r.ctx, r.binary, "list", "serve", "--listen", "127.0.0.1:0")}
	if err := list.start(map[string]*string{"listening .* url": &listURL}); err != nil {
		return nil, nil, err
	}
	settings := fmt.Sprintf("lists = ['%s']\nweb = '127.0.0.1:0'\nscan = true\nrotation = ['arena', 'island:raid', 'docks:bomb', 'town:ffa', 'arena:gungame']", listURL)
	if s, err = r.startServer(settings, map[string]*string{" invite": &invite, "browser game.* url": &page}); err != nil {
		return nil, nil, err
	}
	relayed := newProcess[client.Report](r, "connect", invite, "--relay", "--headless")
	relayed.cmd.Env = append(os.Environ(), userfiles.Variable+"="+userfiles.Data("relayed"))
	folder, err := buildTab(r.ctx)
	if err = errors.Join(err, relayed.start(nil)); err != nil {
		return nil, nil, err
	}
	ctx, closeTab := context.WithCancelCause(r.ctx)
	site := httptest.NewServer(tabSite(folder, page, s.addr, s.addr, closeTab))
	tab := (&browser{Program: "chromium"}).command(ctx, site.URL)
	return s, func() error {
		defer site.Close()
		failure := context.Cause(ctx)
		closeTab(nil)
		_ = tab.Wait() // it was told to stop
		report, err := relayed.stop()
		audit, _ := os.ReadFile(userfiles.Data("audit.log")) // without it, no vote is counted
		votes := bytes.Count(audit, []byte(`"vote"`))
		fmt.Printf("%d votes passed; through the list's relay: %d matches, %d inputs, %d desyncs\n", votes, report.Joins, report.Inputs, report.Desyncs)
		if votes == 0 || report.Inputs == 0 || report.Desyncs > 0 {
			failure = errors.Join(failure, errors.New("want a vote passed, and the relayed player in step"))
		}
		return errors.Join(failure, err, list.cmd.Process.Signal(os.Interrupt), list.cmd.Wait())
	}, tab.Start()
}
