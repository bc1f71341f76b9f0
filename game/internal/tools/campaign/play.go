package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/run/lab/scenario"
	"hypersomnia/game/internal/sim/rules"
)

// play returns what went wrong in a scenario's run, or in the replay of its recording.
func play(s *scenario.Scenario) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	config, err := s.Config()
	if err != nil {
		return err
	}
	if config.Match, err = s.Match(); err != nil {
		return err
	}
	var tape capturetest.Tape
	writer := tape.Record(recording.FromLab, config.ServerIdentity())
	labrecord.Attach(writer, &config)
	l, err := lab.New(config)
	if err != nil {
		return err
	}
	l.Run(context.Background())
	report := l.Report()
	l.Close()
	if err := writer.Close(); err != nil {
		return err
	}
	if err := report.Err(); err != nil {
		return err
	}
	file, err := recording.Scan(bytes.NewReader(tape.Bytes()), int64(tape.Len()), nil)
	if err != nil {
		return err
	}
	verified, err := replay.Verify(context.Background(), file)
	if err != nil {
		return err
	}
	return verified.Err()
}

// shrink returns a plan that still fails, from which no one thing more can be taken.
func shrink(p plan) plan {
	for {
		tries := simpler(p)
		i := slices.IndexFunc(tries, func(try plan) bool { return play(try.scenario()) != nil })
		if i < 0 {
			return p
		}
		p = tries[i]
	}
}

func simpler(p plan) (tries []plan) {
	try := func(worthwhile bool, change func(*plan)) {
		if worthwhile {
			next := p
			next.Events = slices.Clone(p.Events)
			change(&next)
			tries = append(tries, next)
		}
	}
	end, lastClient := rules.Tick(0), 0
	for i, e := range p.Events {
		end, lastClient = max(end, e.At+e.For), max(lastClient, e.Client)
		try(true, func(p *plan) { p.Events = slices.Delete(p.Events, i, i+1) })
	}
	try(end < p.healAt, func(p *plan) { p.healAt = end })
	try(p.Bots > 0, func(p *plan) { p.Bots = 0 })
	try(lastClient+1 < p.Clients, func(p *plan) { p.Clients = lastClient + 1 })
	try(p.SyncState, func(p *plan) { p.SyncState = false })
	try(p.Link.String() != "lan", func(p *plan) { p.Link = linkOf("lan") })
	return tries
}
