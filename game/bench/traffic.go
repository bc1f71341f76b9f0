package main

import (
	"context"
	"log/slog"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// traffic is the messages to and from player 0 in a match of 16 clients at a round trip of 100 ms.
type traffic struct {
	snapshots []*wire.Snapshot
	inputs    []*wire.Inputs
}

func captureTraffic() (*traffic, error) {
	const (
		settled, ticks = 10 * rules.Second, 20 * rules.Second
		repeatedTurns  = 3 // in a snapshot
		unacknowledged = 7 // inputs, at that round trip
		spare          = 2 // ticks by which inputs are early
	)
	played, err := match.Load("arena", rules.Deathmatch, 1)
	if err != nil {
		return nil, err
	}
	var (
		captured traffic
		coder    protocol.Coder
		turns    []*protocol.PackedTurn
		sent     []match.Control
	)
	applied := func(turn *match.Turn, w *rules.World, _ []rules.Event) {
		turns = append(turns, &protocol.PackedTurn{})
		if coder.Pack(turns[len(turns)-1], turn, fixtures.Players); turn.Tick > settled {
			m := &wire.Snapshot{Tick: uint16(turn.Tick % (1 << protocol.SnapshotTickBits)), Hash: uint32(w.Hash()), Heard: true, Spare: spare}
			m.Span, m.Received = 1, uint8(turn.Tick%protocol.ReceivedCounts)
			protocol.PackRun(&m.Run, turns[len(turns)-repeatedTurns:], 0)
			m.Run.HasCommands, m.Run.Commands = false, nil
			captured.snapshots = append(captured.snapshots, m)
		}
	}
	gave := func(tick rules.Tick, control match.Control) {
		if sent = append(sent, control); tick > settled {
			m, before := &wire.Inputs{Tick: uint16(tick), Rate: uint8(protocol.FullRate), Repeats: repeatedTurns - 1}, match.Control{}
			for _, control := range sent[len(sent)-unacknowledged:] {
				m.Changes, before = append(m.Changes, protocol.Diff(before, control)), control
			}
			captured.inputs = append(captured.inputs, m)
		}
	}
	l, err := lab.New(lab.Config{
		Match: played, Transport: lab.Virtual, Seed: 1, Clients: fixtures.Players, Skill: bot.Normal, Ticks: ticks,
		Path: lab.Symmetric(100*time.Millisecond, 5*time.Millisecond, 0), Log: slog.New(slog.DiscardHandler),
		Server: func(c *server.Config) { c.Observers = append(c.Observers, server.Observer{Applied: applied}) },
		Client: func(index int, c *client.Config) {
			if index == 0 {
				c.Observers = append(c.Observers, client.Observer{Sent: gave})
			}
		},
	})
	if err != nil {
		return nil, err
	}
	defer l.Close()
	l.Run(context.Background())
	return &captured, l.Report().Err()
}
