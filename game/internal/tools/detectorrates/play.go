package main

import (
	"context"
	"errors"
	"io"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// record plays a line-up in the lab, on the virtual transport, and writes the server's match track.
func (l lineup) record(ctx context.Context, out io.Writer, ticks rules.Tick) error {
	m, err := match.Load(l.mapName, rules.Deathmatch, l.seed)
	if err != nil {
		return err
	}
	config := lab.Config{Match: m, Transport: lab.Virtual, Seed: l.seed, Clients: len(l.entrants), Ticks: ticks, Paths: map[int]link.Path{}}
	for i, e := range l.entrants {
		config.Paths[i] = e.path
	}
	writer := recording.NewWriter(out, recording.Options{Source: recording.FromLab, Identity: config.ServerIdentity(), Patient: true})
	var running *lab.Lab
	config.Client = l.seat
	config.Server = func(c *server.Config) {
		c.Observers = append(c.Observers, capture.Server(writer), l.bursts(func(i int, p link.Path) { running.SetPath(i, p) }))
	}
	if running, err = lab.New(config); err == nil {
		running.Run(ctx)
		running.Close()
	}
	return errors.Join(err, writer.Close(), ctx.Err())
}

func (l lineup) seat(index int, c *client.Config) {
	if e := l.entrants[index]; e.cheats {
		lab.Cheat(c, e.skill, e.cheat)
	} else {
		c.Pilot = lab.BotPilot(e.skill)
	}
}

// bursts changes the weather on the bursty lines as the match goes on.
func (l lineup) bursts(setPath func(int, link.Path)) server.Observer {
	random := fixed.Rand(^l.seed)
	changeAt, calm := make([]rules.Tick, len(l.entrants)), make([]bool, len(l.entrants))
	return server.Observer{Applied: func(turn *match.Turn, _ *rules.World, _ []rules.Event) {
		for i, e := range l.entrants {
			if e.line == bursty && turn.Tick >= changeAt[i] {
				path, ticks := weather(e.path, calm[i], &random)
				changeAt[i], calm[i] = turn.Tick+rules.Tick(ticks), !calm[i]
				setPath(i, path)
			}
		}
	}}
}
