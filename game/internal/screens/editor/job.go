package editor

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// job is work on another goroutine. It may read the map: nothing edits that meanwhile.
type job struct {
	done    chan action
	cancel  context.CancelFunc
	percent atomic.Int64 // above 0 once it reports progress, and so can be stopped
}

// work runs a job, so that the window lives on, and then does what the job returns.
func (e *Editor) work(f *window.Frame, doing string, run func() (action, error)) {
	e.workLong(f, doing, func(context.Context) (action, error) { return run() })
}

// workLong is work for a job that reports its progress and heeds its context.
func (e *Editor) workLong(f *window.Frame, doing string, run func(context.Context) (action, error)) {
	const unnoticed = 120 * time.Millisecond
	e.draft.Commit()
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{done: make(chan action, 1), cancel: cancel}
	go func() {
		defer cancel()
		then, err := run(progress.With(ctx, func(_ string, done, total int64) { j.percent.Store(1 + 99*done/max(total, 1)) }))
		if errors.Is(err, context.Canceled) {
			then = nothing
		} else if err != nil {
			then = func(*window.Frame) {
				e.notice("That didn't work", doing+" failed. The map in the editor is as it was.", err.Error())
			}
		}
		j.done <- then
	}()
	select {
	case then := <-j.done:
		then(f)
		return
	case <-time.After(unnoticed):
	}
	e.job = j
	e.dialog = func(f *window.Frame) {
		if j.draw(f.UI, doing); len(j.done) > 0 {
			e.job, e.dialog = nil, nil
			(<-j.done)(f)
		}
	}
}

func (j *job) draw(u *ui.UI, doing string) {
	percent := j.percent.Load()
	if percent == 0 {
		u.Modal("", 320, 70, func(body ui.Rect) { u.Label(body, doing+"…", ui.Style{}.Centred()) })
		return
	}
	u.Modal("", 360, 130, func(body ui.Rect) {
		u.Label(body.CutTop(36), doing+"…", ui.Style{}.Centred())
		u.Progress(body.CutTop(6).Inset(ui.Gap, 0), float32(percent)/100, ui.Cyan)
		if buttons := body.CutBottom(ui.RowHeight); u.WayOut(&buttons, "Cancel") {
			j.cancel()
		}
	})
}
