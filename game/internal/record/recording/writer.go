package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/netproto/secure"
)

const (
	// A chunk is written once it holds a second of play. If play stops short of
	// that, it is written between one and two of these periods later.
	sweepPeriod = 750 * time.Millisecond
	// maxJobs is how many chunks may wait for the disk: some minutes' worth.
	maxJobs = 2048
)

var errSlowDisk = errors.New("the disk can't keep up")

// Options describe a new recording.
type Options struct {
	Source   Source
	Started  time.Time
	Game     string          // the version of the game, for people to read
	Identity secure.Identity // signs the receipts
	Log      *slog.Logger    // is warned if the recording has to stop; may be nil
	// Patient makes the game wait for a slow disk, where otherwise the recording
	// would stop. It suits a simulation that runs faster than real time.
	Patient bool
	// NeedsMatch says that menus alone are no reason for Create to replace a file.
	NeedsMatch bool
}

// Writer makes a recording. Its methods and those of its tracks may be called
// from any goroutine. They only take copies: a goroutine of the Writer's own
// encodes, compresses, signs and writes. If that fails, the recording stops
// with a warning, the calls do nothing from then on, and Close returns the cause.
type Writer struct {
	options Options
	jobs    chan job
	done    chan struct{}

	mu      sync.Mutex
	closed  bool
	err     error
	sweeps  int // counts the periods
	clock   clock
	match   *MatchWriter
	matches int
	views   viewBatch
}

// job is work for the Writer's goroutine.
type job func(*scribe)

// scribe is what the Writer's goroutine owns.
type scribe struct {
	*container
	gate       *gate
	needsMatch bool
	identity   secure.Identity
	maps       map[[32]byte]int // the chunks that hold them
	tally      tally            // of the open segment
	receipt    [32]byte         // the digest that the last one signed
}

// add appends a chunk, and counts it towards the open segment's receipt.
func (s *scribe) add(h header, payload []byte) int {
	s.gate.open = s.gate.open || h.kind == mapChunk || h.kind == viewsChunk && !s.needsMatch
	if h.kind.receipted() {
		s.tally.add(h, payload)
	}
	return s.container.add(h, payload)
}

// Create starts a recording in a file, and makes its folder if need be. It refuses a file that is being recorded into.
// An older one stays as it is until there is a match or a menu to record.
func Create(path string, options Options) (*Writer, error) {
	file, err := userfiles.Overwrite(path)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	return newWriter(&gate{out: file}, options), nil
}

// NewWriter starts a recording, and closes out when it ends, if it is an io.Closer.
func NewWriter(out io.Writer, options Options) *Writer {
	return newWriter(&gate{out: out, open: true}, options)
}

func newWriter(g *gate, options Options) *Writer {
	w := &Writer{options: options, jobs: make(chan job, maxJobs), done: make(chan struct{})}
	heading := &stored.Heading{Source: byte(options.Source), Started: options.Started.Unix(), Game: clipped(options.Game, 128)}
	w.queue(func(s *scribe) { s.add(header{kind: headingChunk, match: noMatch}, s.encode(heading)) })
	go w.write(g)
	go w.sweep(g.out)
	return w
}

func (w *Writer) write(g *gate) {
	defer close(w.done)
	s := &scribe{container: newContainer(g), gate: g, needsMatch: w.options.NeedsMatch, identity: w.options.Identity, maps: map[[32]byte]int{}}
	warned := false
	for work := range w.jobs {
		work(s)
		if len(w.jobs) == 0 && s.flush() != nil && !warned {
			warned = true
			w.warn(s.err)
		}
	}
	// The jobs are closed under the lock, after the last write of w.err.
	if w.err == nil {
		if w.err = s.finish(); w.err != nil && !warned {
			w.warn(w.err)
		}
	} else {
		_ = s.flush() // the first cause is the one to report
	}
	if closer, ok := g.out.(io.Closer); ok {
		w.err = cmp.Or(w.err, closer.Close())
	}
}

func (w *Writer) warn(cause error) {
	if w.options.Log != nil {
		w.options.Log.Warn("The recording has stopped; the game goes on", "cause", cause)
	}
}

// sweep writes out what has waited for a whole period.
func (w *Writer) sweep(out io.Writer) {
	ticker := time.NewTicker(sweepPeriod)
	defer ticker.Stop()
	for touched := time.Now(); ; {
		select {
		case <-w.done:
			return
		case now := <-ticker.C:
			w.mu.Lock()
			w.flushOlder(w.sweeps)
			w.sweeps++
			w.mu.Unlock()
			// An empty server writes nothing for hours, and a library tells by the date that a file is in use.
			if file, ok := out.(interface{ Name() string }); ok && now.Sub(touched) > time.Minute {
				touched = now
				userfiles.Touch(file.Name())
			}
		}
	}
}

// flushOlder queues the chunks that were begun before a period.
func (w *Writer) flushOlder(period int) {
	if w.match != nil {
		w.match.flushOlder(period)
	}
	if w.views.period < period {
		w.flushViews()
	}
}

// queue hands work to the Writer's goroutine. The caller holds the lock.
func (w *Writer) queue(work job) {
	switch {
	case w.closed || w.err != nil:
	case w.options.Patient || len(w.jobs) < maxJobs:
		w.jobs <- work
	default:
		w.err = errSlowDisk
		w.warn(w.err)
	}
}

// Flush returns once all that was recorded so far can be read from the file.
func (w *Writer) Flush() {
	written := make(chan struct{})
	w.mu.Lock()
	w.flushOlder(w.sweeps + 1)
	w.queue(func(s *scribe) {
		_ = s.flush() // the goroutine reports it
		close(written)
	})
	queued := !w.closed && w.err == nil
	w.mu.Unlock()
	if queued {
		<-written
	}
}

// Now returns the tick that the recording has reached.
func (w *Writer) Now() Tick {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.clock.now
}

// Close ends the match, writes the index and closes the file. It may be called again.
func (w *Writer) Close() error {
	w.mu.Lock()
	if !w.closed {
		w.match.end()
		w.finishViews()
		w.closed = true
		close(w.jobs)
	}
	w.mu.Unlock()
	<-w.done
	if w.err != nil {
		return fmt.Errorf("the recording is incomplete: %w", w.err)
	}
	return nil
}
