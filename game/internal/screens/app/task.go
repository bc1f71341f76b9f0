package app

import (
	"context"
	"math"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// task is slow work that runs beside the frames.
type task[T any] struct {
	cancel context.CancelFunc
	done   chan struct{}
	value  T
	err    error
}

func startTask[T any](ctx context.Context, work func(context.Context) (T, error)) *task[T] {
	t := &task[T]{done: make(chan struct{})}
	ctx, t.cancel = context.WithCancel(ctx)
	go func() {
		defer close(t.done)
		t.value, t.err = work(ctx)
	}()
	return t
}

// finished reports whether value and err may be read. A nil task never finishes.
func (t *task[T]) finished() bool {
	if t == nil {
		return false
	}
	select {
	case <-t.done:
		t.cancel()
		return true
	default:
		return false
	}
}

// abandon stops caring for the result.
func (t *task[T]) abandon() {
	if t != nil {
		t.cancel()
	}
}

// drawWaiting shows that something is under way, and reports whether the player gave up. A negative share is unknown.
func drawWaiting(f *window.Frame, title, private string, share float32) (cancelled bool) {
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
	return u.Button(buttons.CutRight(150), "Cancel") || u.Back()
}
