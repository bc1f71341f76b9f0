package savegame

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hypersomnia/game/internal/arena"
	"hypersomnia/game/internal/home"
	"hypersomnia/game/internal/rules"
)

const extension = ".hsave"

// Folder is a folder of saved games.
type Folder string

func (f Folder) mapPath(sum [sha256.Size]byte) string {
	return filepath.Join(string(f), "maps", hex.EncodeToString(sum[:])+arena.Extension)
}

// Save writes a game under a name made from the time and its tick, and returns the path.
func (f Folder) Save(g *Game, now time.Time) (string, error) {
	path := filepath.Join(string(f), fmt.Sprintf("%s-%d%s", now.Format("2006-01-02-150405"), g.World.Tick(), extension))
	data, err := encode(g)
	if err == nil {
		err = home.WriteFile(f.mapPath(sha256.Sum256(g.MapFile)), g.MapFile, 0o644)
	}
	if err == nil {
		err = home.WriteFile(path, data, 0o644)
	}
	if err != nil {
		return "", fmt.Errorf("the match was not saved: %w", err)
	}
	return path, nil
}

// Load reads a saved game of this folder.
func (f Folder) Load(path string) (*Game, error) {
	saved, err := read(path)
	if err != nil {
		return nil, err
	}
	mapFile, err := home.ReadFile(f.mapPath(saved.Map), arena.MaxFileBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: the copy of its map: %w", filepath.Base(path), err)
	}
	g, err := saved.restore(mapFile)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return g, nil
}

func read(path string) (*file, error) {
	data, err := home.ReadFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	saved, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return saved, nil
}

// Entry describes a saved game. A file that cannot be read has only Path, Saved and Problem.
type Entry struct {
	Path    string
	Saved   time.Time
	Problem error
	Map     string
	Mode    rules.Mode
	Tick    rules.Tick
}

// List describes the saved games, newest first.
func (f Folder) List() ([]Entry, error) {
	files, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range slices.Backward(files) {
		info, err := file.Info()
		if err != nil || filepath.Ext(file.Name()) != extension {
			continue
		}
		entry := Entry{Path: filepath.Join(string(f), file.Name()), Saved: info.ModTime()}
		saved, err := read(entry.Path)
		if entry.Problem = err; err == nil {
			entry.Map, entry.Mode, entry.Tick = saved.MapName.String(), saved.Mode, saved.Tick
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
