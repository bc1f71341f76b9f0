package main

import (
	"bytes"
	"context"
	"errors"
	"time"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
	"hypersomnia/physics"
)

// memoryFile keeps the disk out of the measure.
type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

func replayRows(t *table) error {
	const length = time.Minute
	data, err := recordFight(match.Ticks(length))
	if err != nil {
		return err
	}
	verify := func(ctx context.Context) error {
		file, err := recording.Scan(bytes.NewReader(data), int64(len(data)), nil)
		if err != nil {
			return err
		}
		outcome, err := replay.Verify(ctx, file)
		if err != nil {
			return err
		}
		return outcome.Err()
	}
	within := func(ctx context.Context) job { return whole(func() { err = errors.Join(err, verify(ctx)) }) }
	all, one := within(context.Background()), within(replay.OnOneCore(context.Background()))
	t.speedUp("replay verify, a minute of the 16-player fight", "real time", t.against(all, length), atLeast(100))
	t.speedUp("The same", "on one core", t.compare(all, one), target{})
	return err
}

func recordFight(ticks rules.Tick) ([]byte, error) {
	setup := fixtures.Fight()
	mapFile, err := arena.Encode(setup.Map)
	if err != nil {
		return nil, err
	}
	var file memoryFile
	out := recording.NewWriter(&file, recording.Options{Source: recording.FromServer, Identity: secure.NewIdentity(), Patient: true})
	w := rules.NewWorld(setup)
	track := out.BeginMatch(&match.Match{Setup: setup, MapFile: mapFile, Physics: physics.Build()}, w)
	for w.Tick() < ticks {
		turn := match.Turn{Tick: w.Tick() + 1, Closes: (w.Tick()+1)%seal.SegmentTicks == 0}
		fixtures.Script(w, &turn.Frame)
		track.Turn(&turn, w, rules.Step(w, &turn.Frame))
	}
	err = out.Close()
	return file.Bytes(), err
}
