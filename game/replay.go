package game

import (
	"context"
	"io"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// Recording names a recording to read.
type Recording struct {
	File string
	// Progress, if set, is where a slow scan of the file is shown.
	Progress io.Writer
}

func (r Recording) open(ctx context.Context, open func(string, recording.Progress) (*recording.File, error)) (*recording.File, error) {
	if r.Progress != nil {
		var stop func()
		ctx, stop = ShowProgress(ctx, r.Progress)
		defer stop()
	}
	return open(r.File, func(done, total int64) error {
		progress.Report(ctx, "reading the recording", done, total)
		return ctx.Err()
	})
}

// VerifyReplay checks every byte of a recording, simulates every track again, and compares every hash and keyframe.
func VerifyReplay(ctx context.Context, r Recording) (*Report, error) {
	file, err := r.open(ctx, recording.OpenChecked)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	verification, err := replay.Verify(ctx, file)
	if err != nil {
		return nil, err
	}
	return judged(verification), nil
}

// SummariseReplay describes a recording from its index. If it had to scan the
// file and met damage, it returns that error with a summary of what precedes it.
func SummariseReplay(ctx context.Context, r Recording) (*Report, error) {
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return &Report{body: replay.Summarise(file)}, file.Damage
}

// ListCorrections lists the corrections of at least some metres that a client saw, with their causes. A negative client is all of them.
func ListCorrections(ctx context.Context, r Recording, client int, metres float64) (*Report, error) {
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	list, err := replay.ListCorrections(ctx, file, client, metres)
	if err != nil {
		return nil, err
	}
	return &Report{body: list}, file.Damage
}

// CompareReplay explains what a client predicted wrongly for a tick.
func CompareReplay(ctx context.Context, r Recording, client int, at uint32) (*Report, error) {
	file, err := r.open(ctx, recording.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	comparison, err := replay.Compare(file, client, recording.Tick(at))
	if err != nil {
		return nil, err
	}
	return &Report{body: comparison}, nil
}
