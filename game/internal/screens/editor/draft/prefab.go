package draft

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
)

// The limits of the prefabs, which are all loaded when the editor starts.
const (
	MaxPrefabs    = 100
	MaxPrefabSide = 512
)

// Prefab is a clip that is kept as a map file, for use in any map.
type Prefab struct {
	Clip
	Name, Path string
}

// PrefabPath returns the file in a folder for a prefab of that name.
func PrefabPath(folder, name string) string {
	return filepath.Join(folder, strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' {
			return unicode.ToLower(r)
		}
		return '-'
	}, strings.TrimSpace(name))+arena.Extension)
}

// SavePrefab writes a clip to the file at PrefabPath.
func SavePrefab(folder, name string, c Clip) error {
	m := *c.Map
	if m.Name = arena.CleanName(strings.TrimSpace(name)); m.Name == "" {
		return errors.New("a prefab needs a name")
	}
	if err := checkPrefabSize(m.Terrain.Width(), m.Terrain.Height()); err != nil {
		return err
	}
	return arena.Save(PrefabPath(folder, name), &m)
}

func checkPrefabSize(width, height int) error {
	if max(width, height) > MaxPrefabSide {
		return fmt.Errorf("it measures %d × %d m, and a prefab is at most %d m a side", width, height, MaxPrefabSide)
	}
	return nil
}

// Prefabs returns those in a folder, and what was wrong with the files that it left out.
func Prefabs(folder string) (found []Prefab, problems error) {
	entries, err := userfiles.List(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if filepath.Ext(path) != arena.Extension {
			continue
		}
		if len(found) == MaxPrefabs {
			return found, errors.Join(problems, fmt.Errorf("%s has more than %d prefabs, and the rest are left out", folder, MaxPrefabs))
		}
		m, err := loadPrefab(path)
		if err != nil {
			problems = errors.Join(problems, fmt.Errorf("prefab %s: %w", path, err))
			continue
		}
		if m.Name == "" {
			m.Name = arena.NameOf(path)
		}
		found = append(found, Prefab{Clip{m, Pose{Settled: true}}, m.Name, path})
	}
	return found, problems
}

func loadPrefab(path string) (*arena.Map, error) {
	file, err := userfiles.ReadFile(path, arena.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	header, err := arena.DecodeHeader(file)
	if err == nil {
		err = checkPrefabSize(int(header.Width), int(header.Height))
	}
	if err != nil {
		return nil, err
	}
	return arena.Decode(file)
}
