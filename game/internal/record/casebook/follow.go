package casebook

import (
	"context"
	"time"

	"hypersomnia/game/internal/base/progress"
)

// Following says how a casebook keeps up with its folder.
type Following struct {
	// Period is the time from the end of one scan to the next.
	Period time.Duration
	// Webhook, unless empty, is told of new cases.
	Webhook string
}

// Follow scans in the background until ctx ends. What goes wrong is logged, each thing once.
func (b *Book) Follow(ctx context.Context, f Following) {
	var told map[Problem]bool
	for {
		problems := map[Problem]bool{}
		scanned, err := b.Scan(ctx, Background)
		if err == nil {
			if scanned.Reviewed > 0 || len(scanned.NewCases) > 0 {
				b.log.Info("scanned", "reviewed", scanned.Reviewed, "new_cases", len(scanned.NewCases))
			}
			for _, p := range scanned.Problems {
				problems[p] = true
			}
			if f.Webhook != "" {
				err = b.Announce(ctx, f.Webhook)
			}
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			problems[Problem{FileName, err.Error()}] = true
		}
		for p := range problems {
			if !told[p] {
				b.log.Warn("the casebook has a problem", "file", p.File, "cause", p.Cause)
			}
		}
		told = problems
		select {
		case <-ctx.Done():
			return
		case <-time.After(f.Period):
		}
	}
}

// restBetweenSteps returns a function for a job to report to, which makes it rest three times as long as it has worked.
func restBetweenSteps(ctx context.Context) progress.Func {
	const shortest, longest = 2 * time.Millisecond, 100 * time.Millisecond
	rested := time.Now()
	return func(string, int64, int64) {
		if worked := time.Since(rested); worked >= shortest {
			select {
			case <-ctx.Done():
			case <-time.After(3 * min(worked, longest)):
			}
			rested = time.Now()
		}
	}
}
