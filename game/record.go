package game

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/game/internal/sim/saved"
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

// target adds to failure the reason why a file that was asked for is incomplete, when the recording finishes.
func (r Record) target(log *slog.Logger, failure *error) capture.Target {
	return capture.Target{
		Path: r.File, Automatic: r.Automatic, Game: r.Version, Log: log,
		Failed: func(err error) { *failure = errors.Join(*failure, err) },
	}
}

// Moment is a tick of a recording, to play on from. The zero value is none.
type Moment struct {
	File string
	// At, if nil, is the end of the last match.
	At *uint32
}

// load returns the match as a new one, with the server's world at that moment.
func (m Moment) load(ctx context.Context) (*match.Match, *rules.World, error) {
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
