package draft

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// originExtension marks the file beside an autosave that holds the path it was meant for.
	originExtension = ".origin"
	// lockExtension marks the file that an editor keeps locked while the autosave is its own. A crash frees it.
	lockExtension = ".lock"
	maxPathBytes  = 4096
)

// Autosave is an ordinary map file that holds unsaved work.
type Autosave struct {
	path string
	lock *flock.Flock
}

func autosaveAt(path string) Autosave { return Autosave{path, flock.New(path + lockExtension)} }

// claim makes the autosave this editor's. A file system without locks lets every claim through,
// since keeping the work matters more.
func (a Autosave) claim() error {
	if claimed, err := a.lock.TryLock(); err == nil && !claimed {
		return errors.New("another editor is working on it")
	}
	return nil
}

// NewAutosave returns a place in folder that no other editor uses.
func NewAutosave(folder string) Autosave {
	return autosaveAt(filepath.Join(folder, strings.ToLower(rand.Text()[:10])+arena.Extension))
}

func (a Autosave) write(m *arena.Map, origin string) error {
	err := userfiles.WriteFile(a.path+originExtension, []byte(origin), 0o644)
	if err == nil {
		err = a.claim()
	}
	if err == nil {
		err = arena.Save(a.path, m)
	}
	if err != nil {
		return fmt.Errorf("autosave: %w", err)
	}
	return nil
}

// Remove deletes the autosave, if it was ever written.
func (a Autosave) Remove() error {
	if err := a.claim(); err != nil {
		return fmt.Errorf("the autosave was not removed: %w", err)
	}
	return errors.Join(remove(a.path), remove(a.path+originExtension), a.lock.Unlock(), remove(a.lock.Path()))
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Leftover is an autosave that its editor never cleared away.
type Leftover struct {
	Autosave
	// Origin is the file that was being edited, and is empty for a map that had none.
	Origin string
	At     time.Time
}

// Leftovers lists the autosaves in folder that no running editor holds, newest first.
func Leftovers(folder string) []Leftover {
	var found []Leftover
	entries, _ := os.ReadDir(folder) // a folder that can't be read has nothing to offer
	for _, entry := range entries {
		info, err := entry.Info()
		a := autosaveAt(filepath.Join(folder, entry.Name()))
		if err != nil || filepath.Ext(a.path) != arena.Extension || a.claim() != nil {
			continue
		}
		_ = a.lock.Unlock()                                                   // it was only a question
		origin, _ := userfiles.ReadFile(a.path+originExtension, maxPathBytes) // without it the map is still worth having
		found = append(found, Leftover{a, string(origin), info.ModTime()})
	}
	slices.SortFunc(found, func(a, b Leftover) int { return b.At.Compare(a.At) })
	return found
}

// Recover returns the leftover as a draft with unsaved work. Give its Keeper the same Autosave.
func (l Leftover) Recover() (*Draft, error) {
	if err := l.claim(); err != nil {
		return nil, err
	}
	m, _, err := arena.Load(l.path)
	if err != nil {
		return nil, errors.Join(err, l.lock.Unlock())
	}
	return &Draft{Map: m, Path: l.Origin, saved: math.MaxUint64}, nil
}
