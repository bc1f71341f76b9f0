package capture

import (
	"cmp"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/netproto/secure"
)

// Target says where to record. The zero value records nothing.
type Target struct {
	// Path names a file. Without one, Automatic records into the user's library.
	Path      string
	Automatic bool
	// Label ends the name of an automatic file, to tell apart programs that share a library.
	Label string
	// Game is the version to note in the file.
	Game string
	// NeedsMatch leaves an older file at Path alone until a match begins.
	NeedsMatch bool
	// Failed, if set, is told by Finish why the file at Path is incomplete.
	Failed func(error)
	Log    *slog.Logger
}

// Recording is one that is being made.
type Recording struct {
	*recording.Writer
	Path string

	file      fs.FileInfo // nil if it can't be told
	automatic bool
	failed    func(error)
	pruning   sync.WaitGroup
}

// Start begins a recording, or returns nil if there is to be none. A file that
// was asked for and can't be made is an error; an automatic one is a warning.
func (t Target) Start(source recording.Source, identity secure.Identity) (*Recording, error) {
	return t.StartWith(recording.Options{Source: source, Identity: identity})
}

func (t Target) log() *slog.Logger { return cmp.Or(t.Log, slog.New(slog.DiscardHandler)) }

// StartWith is Start with more options. It sets the time, the version and the log itself.
func (t Target) StartWith(options recording.Options) (_ *Recording, err error) {
	options.Started, options.Game, options.Log, options.NeedsMatch = time.Now(), t.Game, t.log(), t.NeedsMatch
	r := &Recording{Path: t.Path, automatic: t.Path == "", failed: t.Failed}
	switch {
	case t.Path != "":
		if r.Writer, err = recording.Create(t.Path, options); err != nil {
			return nil, err
		}
	case t.Automatic:
		shelf := library.Default()
		if r.Writer, r.Path, err = shelf.Create(options, t.Label); err != nil {
			options.Log.Warn("Nothing is being recorded", "cause", err)
			return nil, nil
		}
		r.pruning.Go(func() { prune(shelf, options.Log) })
	default:
		return nil, nil
	}
	r.file, _ = userfiles.Stat(r.Path)
	options.Log.Info("recording", "file", r.Path)
	return r, nil
}

func prune(shelf library.Library, log *slog.Logger) {
	limits, err := shelf.Limits()
	removed := 0
	if err == nil {
		removed, err = shelf.Prune(limits, time.Now())
	}
	if removed > 0 {
		log.Info("old automatic recordings were removed", "count", removed)
	}
	if err != nil {
		log.Warn("Old recordings can't be cleared away", "cause", err)
	}
}

// Is reports whether a path leads to the recording, which may be nil, even if it has been renamed.
func (r *Recording) Is(path string) bool {
	info, err := userfiles.Stat(path)
	return r != nil && err == nil && userfiles.Same(r.file, info)
}

// Finish closes the recording, which may be nil. If it is incomplete, the log has
// been told. An automatic one in which nothing happened is removed.
func (r *Recording) Finish() {
	if r == nil {
		return
	}
	if err := r.Close(); err != nil && !r.automatic && r.failed != nil {
		r.failed(err)
	}
	r.pruning.Wait()
	if r.automatic && r.Now() == 0 {
		_ = userfiles.Remove(r.Path)
	}
}
