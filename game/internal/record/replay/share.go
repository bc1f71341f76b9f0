package replay

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"hypersomnia/game/internal/record/recording"
)

// mostWalkers bounds the memory of Share, since each holds three worlds.
const mostWalkers = 8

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
		if err := shareMatch(ctx, file, m, slices.Collect(slices.Chunk(m.Segments, segments)), newPiece); err != nil {
			return err
		}
	}
	return nil
}

func shareMatch(ctx context.Context, file *recording.File, m *recording.MatchTrack, pieces [][]*recording.Segment, newPiece func() Piece) error {
	loaded, err := m.Load()
	if err != nil {
		return err
	}
	walkers := min(runtime.GOMAXPROCS(0), mostWalkers, len(pieces))
	if ctx.Value(oneCore{}) != nil {
		walkers = min(walkers, 1)
	}
	type job struct {
		Piece
		segments []*recording.Segment
		done     chan error
	}
	ctx, cancel := context.WithCancel(ctx)
	jobs := make(chan job, 2*walkers)
	var walking sync.WaitGroup
	for range walkers {
		walking.Go(func() {
			w := newWalker(file, loaded)
			for j := range jobs {
				j.done <- w.walkPiece(ctx, j.segments, j.Visitor)
			}
		})
	}
	defer func() {
		cancel()
		close(jobs)
		walking.Wait()
	}()
	var begun []job
	for len(begun)+len(pieces) > 0 {
		for ; len(begun) < cap(jobs) && len(pieces) > 0; pieces = pieces[1:] {
			begun = append(begun, job{newPiece(), pieces[0], make(chan error, 1)})
			jobs <- begun[len(begun)-1]
		}
		failure := <-begun[0].done
		if err := begun[0].Collect(); err != nil {
			return err
		}
		if begun = begun[1:]; failure != nil {
			return failure
		}
	}
	return nil
}
