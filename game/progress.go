package game

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"hypersomnia/game/internal/base/progress"
)

const (
	// A job that ends within quietStart shows nothing. After that a bar is redrawn, or a log gets a line, at these intervals.
	quietStart = time.Second
	barPeriod  = 100 * time.Millisecond
	linePeriod = 5 * time.Second
)

// ShowProgress returns a context whose long jobs show how far they are: as a bar on a terminal, and elsewhere as a
// line every few seconds. Call stop before printing a result. It may be called again.
func ShowProgress(ctx context.Context, w io.Writer) (_ context.Context, stop func()) {
	file, ok := w.(interface{ Fd() uintptr })
	m := &meter{out: w, terminal: ok && term.IsTerminal(int(file.Fd()))}
	return progress.With(ctx, m.report), m.stop
}

type meter struct {
	out      io.Writer
	terminal bool

	mu      sync.Mutex
	stopped bool
	due     time.Time
	job     string // that the bar is for
	bar     *progressbar.ProgressBar
}

func (m *meter) report(job string, done, total int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if m.due.IsZero() {
		m.due = now.Add(quietStart)
	}
	switch {
	case m.stopped || now.Before(m.due):
	case m.terminal:
		m.due = now.Add(barPeriod)
		m.draw(job, done, total)
	case total > 0:
		m.due = now.Add(linePeriod)
		fmt.Fprintf(m.out, "%s: %d%%\n", job, 100*done/total)
	default:
		m.due = now.Add(linePeriod)
		fmt.Fprintf(m.out, "%s...\n", job)
	}
}

func (m *meter) draw(job string, done, total int64) {
	if total <= 0 {
		done, total = 0, -1 // a spinner
	}
	if m.bar == nil || job != m.job {
		m.erase()
		m.job, m.bar = job, progressbar.NewOptions64(total, progressbar.OptionSetWriter(m.out),
			progressbar.OptionSetDescription(job), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = m.bar.Set64(done) // a closed terminal is no reason to stop the job
}

func (m *meter) erase() {
	if m.bar != nil {
		_ = m.bar.Clear()
		m.bar = nil
	}
}

func (m *meter) stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopped = true
	m.erase()
}

// await does a job that has no way to stop, such as decoding a map or reading a pipe. If ctx ends first, it returns
// at once and leaves the job behind. So the job must write no file that matters.
func await[T any](ctx context.Context, name string, job func() (T, error)) (result T, err error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = job()
		done <- err
	}()
	for ticks := time.Tick(barPeriod); ctx.Err() == nil; {
		select {
		case err := <-done:
			return value, err
		case <-ticks:
			progress.Report(ctx, name, 0, 0)
		case <-ctx.Done():
		}
	}
	return result, ctx.Err()
}
