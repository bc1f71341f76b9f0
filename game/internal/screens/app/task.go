package app

import (
	"context"
	"math"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// Task is slow work that runs beside the frames.
type Task[T any] struct {
	cancel context.CancelFunc
	Done   chan struct{}
	Value  T
	Err    error
}

// StartTask runs work on a goroutine of its own.
func StartTask[T any](ctx context.Context, work func(context.Context) (T, error)) *Task[T] {
	t := &Task[T]{Done: make(chan struct{})}
	ctx, t.cancel = context.WithCancel(ctx)
	go func() {
		defer close(t.Done)
		t.Value, t.Err = work(sharingTheThread(ctx))
	}()
	return t
}

// Finished reports whether Value and Err may be read. A nil task never finishes.
func (t *Task[T]) Finished() bool {
	if t == nil {
		return false
	}
	select {
	case <-t.Done:
		t.cancel()
		return true
	default:
		return false
	}
}

// Abandon stops caring for the result.
func (t *Task[T]) Abandon() {
	if t != nil {
		t.cancel()
	}
}

// DrawWaiting shows that something is under way, and reports whether the player gave up. A negative share is unknown.
func DrawWaiting(f *window.Frame, title, private string, share float32) (cancelled bool) {
	u := f.UI
	body, buttons := u.Page(title, 480, 200)
	u.Label(body.CutTop(26), private, ui.Style{Size: ui.Small + 1, Colour: ui.Dim, Private: true})
	bar := body.Centred(body.W, 6)
	// The bar moves in steps, since each change of a menu is recorded.
	const steps = 20
	if share >= 0 {
		u.Progress(bar, float32(math.Floor(float64(share)*steps))/steps, ui.Cyan)
	} else {
		const cells, beat = 8, 250
		for i := range cells {
			colour := ui.Edge
			if int64(i) == f.Now.UnixMilli()/beat%cells {
				colour = ui.Cyan
			}
			u.Fill(bar.Column(i, cells), colour)
		}
	}
	return u.WayOut(&buttons, "Cancel")
}
