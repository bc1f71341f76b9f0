package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/detect/track"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// playInLab plays a line-up with real clients on the virtual transport, and reviews the server's recording.
func (l lineup) playInLab(ctx context.Context, ticks rules.Tick) ([]outcome, error) {
	var (
		recorded bytes.Buffer
		score    scores
	)
	if err := l.record(ctx, &recorded, ticks, &score); err != nil {
		return nil, err
	}
	file, err := recording.Scan(bytes.NewReader(recorded.Bytes()), int64(recorded.Len()), nil)
	if err != nil {
		return nil, err
	}
	players, err := track.Review(ctx, file)
	if err != nil || len(players) != len(l.entrants) {
		return nil, errors.Join(err, fmt.Errorf("the review has %d of %d players", len(players), len(l.entrants)))
	}
	return score.outcomes(players), nil
}

func (l lineup) record(ctx context.Context, out io.Writer, ticks rules.Tick, score *scores) error {
	m, err := match.Load(l.mapName, l.mode, l.seed)
	if err != nil {
		return err
	}
	config := lab.Config{Match: m, Transport: lab.Virtual, Seed: l.seed, Clients: len(l.entrants), Ticks: ticks, Paths: map[int]link.Path{}}
	for i, e := range l.entrants {
		config.Paths[i] = e.path
	}
	writer := recording.NewWriter(out, recording.Options{Source: recording.FromLab, Identity: config.ServerIdentity(), Patient: true})
	var running *lab.Lab
	config.Client = func(index int, c *client.Config) { l.entrants[index].Seat(c) }
	config.Server = func(c *server.Config) {
		c.Observers = append(c.Observers, capture.Server(writer), l.bursts(func(i int, p link.Path) { running.SetPath(i, p) }),
			server.Observer{Applied: func(_ *match.Turn, w *rules.World, events []rules.Event) { score.count(w, events) }})
	}
	if running, err = lab.New(config); err == nil {
		running.Run(ctx)
		running.Close()
	}
	return errors.Join(err, writer.Close(), ctx.Err())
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
