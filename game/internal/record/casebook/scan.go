package casebook

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"hypersomnia/game/internal/base/progress"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/record/verdict"
)

// Limits of the folder that a casebook covers.
const (
	maxDepth = 4
	maxFiles = 500_000
)

// Effort says how much of the machine a scan may take.
type Effort uint8

// The efforts.
const (
	// AllCores is for a scan that somebody waits for.
	AllCores Effort = iota
	// Background takes about a quarter of one core, for a machine that has a match to run.
	Background
)

// Scanned is the outcome of a scan.
type Scanned struct {
	// Recordings is how many of the folder's the casebook holds. Reviewed of those were new to it.
	Recordings int `json:"recordings"`
	Reviewed   int `json:"reviewed"`
	// Problems name the files that could not be read, and those that are not believed.
	Problems []Problem `json:"problems"`
	// NewCases have been opened by this scan.
	NewCases []CaseID `json:"new_cases"`
}

// Problem says why a file's play isn't counted.
type Problem struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// stamp is what shows, without reading it, that a file is as it was.
type stamp struct {
	path            string
	bytes, modified int64
}

func (s *stamp) columns() []any { return []any{&s.path, &s.bytes, &s.modified} }

func stampOf(path string, info fs.FileInfo) stamp {
	return stamp{path, info.Size(), info.ModTime().UnixNano()}
}

// listing is the files of the folder that matter.
type listing struct {
	recordings []stamp // oldest first
	verdicts   []string
	problems   []Problem
}

// Scan reviews the recordings that are new or have changed, and opens the cases that they call for.
// If it is stopped, the next one takes up where it left off.
func (b *Book) Scan(ctx context.Context, effort Effort) (*Scanned, error) {
	found, err := b.list(ctx)
	if err != nil {
		return nil, err
	}
	pending, err := b.pending(found.recordings)
	if err != nil {
		return nil, err
	}
	s := &Scanned{Problems: found.problems}
	if err := b.reviewAll(ctx, pending, effort, s); err != nil {
		return nil, err
	}
	if s.NewCases, err = b.reconcile(ctx); err != nil {
		return nil, err
	}
	for _, path := range found.verdicts {
		opened, err := b.readVerdictFile(path)
		if s.NewCases = append(s.NewCases, opened...); err != nil {
			s.Problems = append(s.Problems, Problem{path, strings.TrimPrefix(err.Error(), b.folder+string(os.PathSeparator))})
		}
	}
	doubted, err := all[Recording](b.db, selectRecordings+` WHERE present AND r.id NOT IN (SELECT id FROM believed)`)
	if err != nil {
		return nil, err
	}
	for _, r := range doubted {
		if len(r.Matches) > 0 || len(r.Problems) > 0 && r.Source == "" {
			s.Problems = append(s.Problems, Problem{r.Path, r.Doubt()})
		}
	}
	slices.SortFunc(s.Problems, func(a, b Problem) int { return cmp.Compare(a.File, b.File) })
	s.Recordings, err = first(column[int](b.db, `SELECT count(*) FROM recordings WHERE present`))
	return s, err
}

func (b *Book) list(ctx context.Context) (listing, error) {
	found, files := listing{problems: []Problem{}}, 0
	err := fs.WalkDir(os.DirFS(b.folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch files++; {
		case err != nil && path == ".":
			return err
		case err != nil:
			found.problems = append(found.problems, Problem{path, err.Error()})
		case files > maxFiles:
			return fmt.Errorf("it holds over %d files", maxFiles)
		case entry.IsDir():
			if path != "." && (strings.HasPrefix(entry.Name(), ".") || strings.Count(path, "/") >= maxDepth) {
				return fs.SkipDir
			}
		case strings.HasSuffix(path, verdict.Ending):
			found.verdicts = append(found.verdicts, path)
		case strings.HasSuffix(strings.ToLower(path), recording.Extension):
			if info, err := os.Stat(b.pathOf(path)); err != nil {
				found.problems = append(found.problems, Problem{path, err.Error()})
			} else if info.Mode().IsRegular() {
				found.recordings = append(found.recordings, stampOf(path, info))
			} else {
				found.problems = append(found.problems, Problem{path, "it is not a regular file"})
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return found, fmt.Errorf("reading %s: %w", b.folder, err)
	}
	slices.SortStableFunc(found.recordings, func(a, b stamp) int { return cmp.Compare(a.modified, b.modified) })
	return found, nil
}

// pending notes which recordings are gone, and returns those that have to be read.
func (b *Book) pending(found []stamp) ([]stamp, error) {
	err := b.write(func(tx *sql.Tx) error {
		listed := map[string]bool{}
		for _, s := range found {
			listed[s.path] = true
		}
		paths, err := column[string](tx, `SELECT path FROM recordings WHERE present`)
		for _, path := range paths {
			// Another program may have filed one since the folder was listed.
			if !listed[path] && err == nil && !exists(b.pathOf(path)) {
				err = exec(tx, `UPDATE recordings SET present = 0 WHERE path = ? AND present`, path)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	stamps, err := all[stamp](b.db, `SELECT path, bytes, modified_ns FROM recordings WHERE present AND detectors = ?`, detect.Version)
	known := map[stamp]bool{}
	for _, s := range stamps {
		known[s] = true
	}
	return slices.DeleteFunc(found, func(s stamp) bool { return known[s] }), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// reviewAll shares the recordings among workers. One that can't be read is a problem; a casebook that can't be written is an error.
func (b *Book) reviewAll(ctx context.Context, pending []stamp, effort Effort, s *Scanned) error {
	var total, done int64
	queue := make(chan stamp, len(pending))
	for _, file := range pending {
		total += file.bytes
		queue <- file
	}
	close(queue)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var mu sync.Mutex
	workers, within := runtime.GOMAXPROCS(0), func(string, int64, int64) {
		mu.Lock()
		defer mu.Unlock()
		progress.Report(ctx, "reviewing the recordings", done, total)
	}
	if effort == Background {
		ctx, workers, within = replay.OnOneCore(ctx), 1, restBetweenSteps(ctx)
	}
	var working sync.WaitGroup
	for range workers {
		working.Go(func() {
			for file := range queue {
				if ctx.Err() != nil {
					return
				}
				reviewed, err := b.review(progress.With(ctx, within), file)
				mu.Lock()
				if unread, ok := errors.AsType[unreadable](err); ok {
					s.Problems = append(s.Problems, Problem{file.path, strings.TrimPrefix(unread.Error(), b.pathOf(file.path)+": ")})
				} else if err != nil {
					stop(err)
				} else if reviewed {
					s.Reviewed++
				}
				done += file.bytes
				mu.Unlock()
			}
		})
	}
	working.Wait()
	return context.Cause(ctx)
}
