package game

import (
	"context"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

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
