package replay

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"hypersomnia/game/internal/record/recording"
)

// mostWorkers bounds the memory of Share, since each holds three worlds.
const mostWorkers = 8

type oneCore struct{}

// OnOneCore returns a context in which Share leaves the other cores alone.
func OnOneCore(ctx context.Context) context.Context { return context.WithValue(ctx, oneCore{}, true) }

// Piece follows the walk of some segments, and then adds what it has seen to the whole.
type Piece struct {
	// Visitor runs beside those of other pieces.
	Visitor
	// Collect runs on the caller's goroutine, in the recording's order, also for the piece that ends the walk with an error.
	Collect func() error
}

// Share is Walk on all cores. A segment starts at a keyframe and so needs nothing of those before it. Each match
// is cut into pieces of so many segments, whatever the machine, so the outcome is the same on any.
func Share(ctx context.Context, file *recording.File, segments int, newPiece func() Piece) error {
	for _, m := range file.Matches {
		loaded, err := m.Load()
		if err != nil {
			return err
		}
		pieces := slices.Collect(slices.Chunk(m.Segments, segments))
		if err := spread(ctx, len(pieces), func() *walker { return newWalker(file, loaded) }, func(i int) task[*walker] {
			p := newPiece()
			return task[*walker]{func(ctx context.Context, w *walker) error { return w.walkPiece(ctx, pieces[i], p.Visitor) }, p.Collect}
		}); err != nil {
			return err
		}
	}
	return nil
}

// task is work for any core, with that core's worker. Its collect is a Piece's.
type task[W any] struct {
	work    func(context.Context, W) error
	collect func() error
}

// spread runs some tasks on all cores, and collects them in order until one fails.
func spread[W any](ctx context.Context, count int, newWorker func() W, newTask func(int) task[W]) error {
	workers := min(runtime.GOMAXPROCS(0), mostWorkers, count)
	if ctx.Value(oneCore{}) != nil {
		workers = min(workers, 1)
	}
	type job struct {
		task[W]
		done chan error
	}
	ctx, cancel := context.WithCancel(ctx)
	jobs := make(chan job, 2*workers)
	var working sync.WaitGroup
	for range workers {
		working.Go(func() {
			w := newWorker()
			for j := range jobs {
				j.done <- j.work(ctx, w)
			}
		})
	}
	defer func() {
		cancel()
		close(jobs)
		working.Wait()
	}()
	var begun []job
	for next := 0; next < count || len(begun) > 0; {
		for ; len(begun) < cap(jobs) && next < count; next++ {
			begun = append(begun, job{newTask(next), make(chan error, 1)})
			jobs <- begun[len(begun)-1]
		}
		failure := <-begun[0].done
		if err := begun[0].collect(); err != nil {
			return err
		}
		if begun = begun[1:]; failure != nil {
			return failure
		}
	}
	return nil
}
