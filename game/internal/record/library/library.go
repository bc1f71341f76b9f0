package library

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/verdict"
)

const (
	automatic = ".auto" + recording.Extension
	// MaxNameBytes bounds the name that a person gives a recording.
	MaxNameBytes = 120
	// inUse is how recently a file must have been written to count as still being recorded.
	inUse = 2 * time.Minute
)

// Library is the path of a folder of recordings, which need not exist yet.
type Library string

// Default returns the user's library.
func Default() Library { return Library(userfiles.Data("recordings")) }

// Entry is a recording in a library. Open it for its maps, players and length.
type Entry struct {
	Path     string
	Name     string // safe to show
	Bytes    int64
	Modified time.Time
	// Automatic says that nobody has kept or named it, so that the size cap may remove it.
	Automatic bool
}

// Stem returns a recording's name, without its folder and its ending.
func Stem(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), automatic), recording.Extension)
}

// List returns the recordings, newest first.
func (l Library) List() ([]Entry, error) {
	files, err := userfiles.List(string(l))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, info := range files {
		path := filepath.Join(string(l), info.Name())
		if info.Mode().IsRegular() && strings.HasSuffix(path, recording.Extension) {
			entries = append(entries, Entry{path, sanitize.Line(Stem(path), 255), info.Size(), info.ModTime(), strings.HasSuffix(path, automatic)})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Modified.Compare(a.Modified) })
	return entries, err
}

// Create starts an automatic recording, named after its time, its source and any label, and returns its path.
func (l Library) Create(options recording.Options, label string) (*recording.Writer, string, error) {
	name := options.Started.Format("2006-01-02-150405-") + options.Source.String()
	if label != "" {
		name += "-" + label
	}
	for n := 1; ; n++ {
		path := filepath.Join(string(l), name+automatic)
		if n > 1 {
			path = filepath.Join(string(l), fmt.Sprintf("%s-%d%s", name, n, automatic))
		}
		file, err := userfiles.Create(path)
		if err == nil {
			return recording.NewWriter(file, options), path, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, "", fmt.Errorf("cannot record: %w", err)
		}
	}
}

// Prune removes the automatic recordings that are too old, and then the oldest until those that it may
// remove are within the size. It spares any that holds an open report, has bookmarks or a verdict
// beside it, or can't be read, and those don't count towards the size.
func (l Library) Prune(limits Limits, now time.Time) (removed int, err error) {
	entries, err := l.List()
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !e.Automatic })
	var all, total int64
	for _, e := range entries {
		all += e.Bytes
	}
	for _, e := range entries {
		age := now.Sub(e.Modified)
		old := limits.Age > 0 && age > limits.Age
		if !old && all <= limits.Bytes || Protected(e.Path) {
			continue
		}
		if total += e.Bytes; !old && total <= limits.Bytes || age <= inUse || BeingWritten(e.Path) {
			continue
		}
		if failure := Delete(e.Path); failure == nil {
			removed++
		} else if !errors.Is(failure, fs.ErrNotExist) { // another server in the folder was quicker
			err = errors.Join(err, failure)
		}
	}
	return removed, err
}

// BeingWritten reports whether a program is recording into a file, even one that has been asleep for too long to tell by its time.
func BeingWritten(path string) bool {
	if !userfiles.Exists(path) {
		return false // a claim would make it
	}
	claim, err := userfiles.Claim(path)
	if err == nil {
		_ = claim.Close()
	}
	return errors.Is(err, userfiles.ErrInUse)
}

// Protected reports whether the limits spare a recording, although it may be automatic.
func Protected(path string) bool {
	if slices.ContainsFunc(besides(path), func(ending string) bool { return ending != closedEnding }) {
		return true
	}
	file, err := recording.Open(path, nil)
	if err != nil {
		// A full disk or a crash can leave a file with nothing in it.
		info, err := userfiles.Stat(path)
		return err != nil || info.Size() > 0
	}
	defer file.Close()
	return file.Damage != nil || hasOpenReport(path, file)
}

// besides returns the endings of the game's own files that lie beside a recording.
// Others of that name, such as a backup or a review's page, are the user's.
func besides(path string) []string {
	return slices.DeleteFunc([]string{bookmarksEnding, verdict.Ending, closedEnding}, func(ending string) bool { return !userfiles.Exists(path + ending) })
}

// Keep puts a recording beyond the size cap's reach, or back within it. It returns the new path.
func Keep(path string, keep bool) (string, error) {
	ending := automatic
	if keep {
		ending = recording.Extension
	}
	return move(path, Stem(path)+ending)
}

// Rename gives a recording a name, which also keeps it. It returns the new path.
func Rename(path, name string) (string, error) {
	name = sanitize.FileName(strings.TrimSuffix(strings.TrimSpace(name), recording.Extension), MaxNameBytes)
	if strings.HasSuffix(name+recording.Extension, automatic) {
		name += "-"
	}
	if name == "" {
		return path, errors.New("a recording needs a name")
	}
	return move(path, name+recording.Extension)
}

func move(path, name string) (string, error) {
	target := filepath.Join(filepath.Dir(path), name)
	if target == filepath.Clean(path) {
		return path, nil
	}
	// Where names ignore letter case, the target may be the recording itself.
	own, _ := userfiles.Stat(path)
	other, missing := userfiles.Stat(target)
	switch left := besides(target); {
	case userfiles.Same(own, other) && strings.EqualFold(filepath.Base(path), name):
	case missing == nil:
		return path, fmt.Errorf("there is already a recording named %q", Stem(target))
	case len(left) > 0:
		return path, fmt.Errorf("%s is left from another recording of that name", name+left[0])
	}
	endings := besides(path)
	if err := userfiles.Rename(path, target); err != nil {
		return path, err
	}
	var err error
	for _, ending := range endings {
		err = errors.Join(err, userfiles.Rename(path+ending, target+ending))
	}
	return target, err
}

// Delete removes a recording, with its bookmarks and verdicts.
func Delete(path string) error {
	endings := besides(path)
	if err := userfiles.Remove(path); err != nil {
		return err
	}
	var err error
	for _, ending := range endings {
		err = errors.Join(err, userfiles.Remove(path+ending))
	}
	return err
}
