package app

import (
	"context"
	"errors"
	"sync/atomic"

	"hypersomnia/game/internal/present/window"
)

// Job is slow work that leads to a screen. It runs beside the frames, and may
// report how far it has got. The function that it returns is called on the
// window's goroutine, and may return nil to go back.
type Job func(ctx context.Context, progress func(done, total int64)) (next func() window.Screen, err error)

// waitingScreen is a screen with a progress bar.
type waitingScreen struct {
	*App
	title, detail, failure string
	job                    *Task[func() window.Screen]
	thousandths            atomic.Int64
}

// Await starts a job, and returns the screen that waits for it. If the job
// fails, the player is told under the heading failure.
func (a *App) Await(title, detail, failure string, job Job) window.Screen {
	s := &waitingScreen{App: a, title: title, detail: detail, failure: failure}
	s.thousandths.Store(-1)
	s.job = StartTask(a.Context, func(ctx context.Context) (func() window.Screen, error) {
		return job(ctx, func(done, total int64) { s.thousandths.Store(1000 * done / max(total, 1)) })
	})
	return s
}

func (*waitingScreen) Name() string { return "waiting" }

func (s *waitingScreen) Update(f *window.Frame) {
	if !s.job.Finished() {
		if DrawWaiting(f, s.title, s.detail, float32(s.thousandths.Load())/1000) {
			f.Pop()
		}
		return
	}
	f.Pop()
	if err := s.job.Err; err != nil {
		if !errors.Is(err, context.Canceled) {
			s.Complain(s.failure, err)
		}
	} else if next := s.job.Value(); next != nil {
		f.Push(next)
	}
}

func (s *waitingScreen) Close() { s.job.Abandon() }
