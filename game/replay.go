package game

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"

	"hypersomnia/game/internal/protocol"
	"hypersomnia/game/internal/recorder"
	"hypersomnia/game/internal/recording"
	"hypersomnia/game/internal/replay"
	"hypersomnia/game/internal/rules"
	"hypersomnia/game/internal/saved"
)

// Record says where to record. The zero value records nothing.
type Record struct {
	// File, unless empty, is where. Otherwise Automatic records into the user's
	// library, from which the oldest are removed in time.
	File      string
	Automatic bool
	// Version is the game's, to be noted in the file.
	Version string
}

func (r Record) target(log *slog.Logger) recorder.Target {
	return recorder.Target{Path: r.File, Automatic: r.Automatic, Game: r.Version, Log: log}
}

// Moment is a tick of a recording, to play on from. The zero value is none.
type Moment struct {
	File string
	// At, if nil, is the end of the last match.
	At *uint32
}

// load returns the match as a new one, with the server's world at that moment.
func (m Moment) load(ctx context.Context) (*protocol.Match, *rules.World, error) {
	if filepath.Ext(m.File) == saved.Extension {
		if m.At != nil {
			return nil, nil, fmt.Errorf("%s holds a single tick, so there is none to choose", m.File)
		}
		game, err := saved.Load(m.File)
		if err != nil {
			return nil, nil, err
		}
		return game.Match, game.World, nil
	}
	file, err := Recording{File: m.File}.open(ctx, recording.Open)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	at := file.Last
	if n := len(file.Matches); m.At != nil {
		at = recording.Tick(*m.At)
	} else if n > 0 {
		at = file.Matches[n-1].At(file.Matches[n-1].Last)
	}
	match, world, err := replay.StateAt(file, at)
	if err == nil {
		match.ID = [16]byte{}
	}
	return match, world, err
}

func botsIn(world *rules.World) (bots int) {
	for id, p := range world.Players() {
		if p.Status != rules.Absent && world.Profile(rules.PlayerID(id)).Bot() {
			bots++
		}
	}
	return bots
}

// Recording names a recording to read.
type Recording struct {
	File string
	// Progress, if set, is where a slow scan of the file is shown.
	Progress io.Writer
}

func (r Recording) open(ctx context.Context, open func(string, recording.Progress) (*recording.File, error)) (*recording.File, error) {
	const patience = 300 * time.Millisecond
	var bar *progressbar.ProgressBar
	began := time.Now()
	file, err := open(r.File, func(done, total int64) error {
		if bar == nil && r.Progress != nil && time.Since(began) > patience {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(r.Progress), progressbar.OptionSetDescription("reading the recording"))
		}
		if bar != nil {
			_ = bar.Set64(done)
		}
		return ctx.Err()
	})
	if bar != nil {
		_ = bar.Clear()
	}
	return file, err
}

// ReplayVerification is the outcome of VerifyReplay. Its Err is nil if every check held.
type ReplayVerification = replay.Verification

// VerifyReplay checks every byte of a recording, simulates every track again, and compares every hash and keyframe.
func VerifyReplay(ctx context.Context, r Recording) (*ReplayVerification, error) {
	file, err := r.open(ctx, recording.OpenChecked)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return replay.Verify(ctx, file)
}

// ReplaySummary describes a recording.
type ReplaySummary = replay.Summary

// SummariseReplay describes a recording from its index. If it had to scan the
// file and met damage, it returns that error with a summary of what precedes it.
func SummariseReplay(ctx context.Context, r Recording) (*ReplaySummary, error) {
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return replay.Summarise(file), file.Damage
}

// ReplayComparison sets a client's prediction beside the truth.
type ReplayComparison = replay.Comparison

// CompareReplay explains what a client predicted wrongly for a tick.
func CompareReplay(ctx context.Context, r Recording, client int, at uint32) (*ReplayComparison, error) {
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return replay.Compare(file, client, recording.Tick(at))
}
