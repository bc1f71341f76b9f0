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

	"hypersomnia/game/internal/arena"
	"hypersomnia/game/internal/home"
)

const (
	// originExtension marks the file beside an autosave that holds the path it was meant for.
	originExtension = ".origin"
	maxPathBytes    = 4096
)

// Autosave is the path of an ordinary map file that holds unsaved work.
type Autosave string

// NewAutosave returns a path in folder that no other editor uses.
func NewAutosave(folder string) Autosave {
	return Autosave(filepath.Join(folder, strings.ToLower(rand.Text()[:10])+arena.Extension))
}

func (a Autosave) write(m *arena.Map, origin string) error {
	err := home.WriteFile(string(a)+originExtension, []byte(origin), 0o644)
	if err == nil {
		err = arena.Save(string(a), m)
	}
	if err != nil {
		return fmt.Errorf("autosave: %w", err)
	}
	return nil
}

// Remove deletes the autosave, if it was ever written.
func (a Autosave) Remove() error {
	for _, path := range []string{string(a), string(a) + originExtension} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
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

// Leftovers lists the autosaves in folder, newest first.
func Leftovers(folder string) []Leftover {
	var found []Leftover
	entries, _ := os.ReadDir(folder) // a folder that can't be read has nothing to offer
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == arena.Extension {
			path := filepath.Join(folder, entry.Name())
			origin, _ := home.ReadFile(path+originExtension, maxPathBytes) // without it the map is still worth having
			found = append(found, Leftover{Autosave(path), string(origin), info.ModTime()})
		}
	}
	slices.SortFunc(found, func(a, b Leftover) int { return b.At.Compare(a.At) })
	return found
}

// Recover returns the leftover as a draft with unsaved work. Give its Keeper the same Autosave.
func (l Leftover) Recover() (*Draft, error) {
	m, _, err := arena.Load(string(l.Autosave))
	if err != nil {
		return nil, err
	}
	return &Draft{Map: m, Path: l.Origin, saved: math.MaxUint64}, nil
}
