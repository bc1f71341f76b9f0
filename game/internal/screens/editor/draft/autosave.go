package draft

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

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
	lock *io.Closer // shared by its copies, and holds nil while it is not claimed
}

func autosaveAt(path string) Autosave { return Autosave{path, new(io.Closer)} }

// claim makes the autosave this editor's. A lock that can't be made stops nothing, since keeping the work matters more.
func (a Autosave) claim() (err error) {
	if *a.lock == nil {
		if *a.lock, err = userfiles.Claim(a.path + lockExtension); errors.Is(err, userfiles.ErrInUse) {
			return errors.New("another editor is working on it")
		}
	}
	return nil
}

func (a Autosave) release() {
	if *a.lock != nil {
		_ = (*a.lock).Close() // nothing was written to it
		*a.lock = nil
	}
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
	err := errors.Join(userfiles.Discard(a.path), userfiles.Discard(a.path+originExtension))
	a.release()
	return errors.Join(err, userfiles.Discard(a.path+lockExtension))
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
	entries, _ := userfiles.List(folder) // a folder that can't be read has nothing to offer
	for _, entry := range entries {
		a := autosaveAt(filepath.Join(folder, entry.Name()))
		if filepath.Ext(a.path) != arena.Extension || a.claim() != nil {
			continue
		}
		a.release()                                                           // it was only a question
		origin, _ := userfiles.ReadFile(a.path+originExtension, maxPathBytes) // without it the map is still worth having
		found = append(found, Leftover{a, string(origin), entry.ModTime()})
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
		l.release()
		return nil, err
	}
	return &Draft{Map: m, Path: l.Origin, saved: math.MaxUint64}, nil
}
