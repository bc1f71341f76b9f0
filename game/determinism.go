package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/determinism"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/determinismview"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// The number of cosmoi that the determinism test can compare.
const (
	MinCosmoi = determinism.MinCosmoi
	MaxCosmoi = determinism.MaxCosmoi
)

// DeterminismOptions describe a determinism test.
type DeterminismOptions struct {
	Cosmoi int
	// Replay names a recording to take the inputs from. Without one, a new match is played.
	Replay string
	// Map, Mode, Seed and Bots describe the new match: by default, a deathmatch in the town.
	Map, Mode string
	Seed      uint64
	Bots      int
	// Headless plays a new match as fast as it can. Otherwise a window opens, with the user as player 0.
	Headless bool
	Window   WindowOptions
	// Duration is game time. Zero runs until the window, the recording or the context ends.
	Duration time.Duration
	// FaultAt, unless zero, flips a lasting bit in the last cosmos at that tick.
	FaultAt uint32
	// Out is where a divergence's reproduction is saved. Empty, it is a new file in the user's data folder.
	Out string
}

// Determinism steps one match in several cosmoi, and stops at the first byte
// that differs. The report's Err is nil if the cosmoi agreed. If it is interrupted, a fault was never
// reached, or the reproduction can't be saved, it returns both the report and an error.
func Determinism(ctx context.Context, o DeterminismOptions) (*Report, error) {
	run := &determinism.Run{Cosmoi: o.Cosmoi, Ticks: match.Ticks(o.Duration), FaultAt: rules.Tick(o.FaultAt)}
	source := o.play
	if o.Replay != "" {
		source = o.replay
	}
	if err := source(ctx, run); err != nil {
		return nil, err
	}
	report := run.Report()
	if report.DivergedAt != nil {
		if err := o.save(run, &report); err != nil {
			return judged(report), fmt.Errorf("saving the reproduction: %w", err)
		}
	} else if ctx.Err() != nil && (o.Replay != "" || report.Ticks < run.Ticks) {
		return judged(report), ctx.Err()
	} else if o.FaultAt != 0 {
		return judged(report), fmt.Errorf("the test ended at step %d, before the fault at step %d", report.Ticks, o.FaultAt)
	}
	return judged(report), nil
}

func (o *DeterminismOptions) save(run *determinism.Run, report *determinism.Report) error {
	name := fmt.Sprintf("%s-step-%d%s", time.Now().Format("2006-01-02-150405.000"), *report.DivergedAt, recording.Extension)
	return run.Save(report, cmp.Or(o.Out, userfiles.Data("divergences", name)), o.Window.Version)
}

func (o *DeterminismOptions) replay(ctx context.Context, run *determinism.Run) error {
	file, err := Recording{File: o.Replay}.open(ctx, recording.Open)
	if err != nil {
		return err
	}
	defer file.Close()
	return run.Replay(ctx, file)
}

func (o *DeterminismOptions) play(ctx context.Context, run *determinism.Run) error {
	mode, err := parseMode(o.Mode)
	if err != nil {
		return err
	}
	m, err := await(ctx, "loading the map", func() (*match.Match, error) { return match.Load(cmp.Or(o.Map, "town"), mode, o.Seed) })
	if err != nil {
		return err
	}
	if o.Headless {
		return run.Play(ctx, m, o.Bots, nil)
	}
	var played error
	err = openWindow(ctx, o.Window, func(a *app.App) (window.Screen, error) {
		return determinismview.New(ctx, a, func(ctx context.Context, person func() rules.Input, agreed func(*determinism.Test)) {
			run.Agreed = agreed
			played = run.Play(ctx, m, o.Bots, person)
		}), nil
	})
	return errors.Join(err, played)
}
