package draft

import (
	"errors"
	"io/fs"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
)

// Draft is a map with its history and selection. Edits gather into one step
// of the history until Commit. It belongs to one goroutine.
type Draft struct {
	// Map is for reading. Edit it through the Draft, or the edit can't be undone.
	Map *arena.Map
	// Path is the file that Save writes, and is empty until there is one.
	Path string

	selection []int // indexes of objects, ascending
	history   history
	revision  uint64
	// state names the map as of the last Commit, and saved the one on disk.
	state, saved uint64
}

// New returns a draft of m, which it takes over, with nothing to save yet.
func New(m *arena.Map) *Draft { return &Draft{Map: m} }

// Blank returns a draft of level grass, a metre above the water.
func Blank(width, height int) (*Draft, error) {
	field, err := terrain.New(width, height)
	if err != nil {
		return nil, err
	}
	field.Fill(100, terrain.Grass)
	return New(&arena.Map{Terrain: field}), nil
}

// BlankSide is the side of a new map, in metres, unless its maker chooses another.
const BlankSide = 96

// Open returns a draft of a map file, or of a copy of a built-in map. A file
// that doesn't exist yet gets a blank map.
func Open(nameOrFile string) (*Draft, error) {
	m, _, err := arena.Load(nameOrFile)
	d := New(m)
	if errors.Is(err, fs.ErrNotExist) {
		d, err = Blank(BlankSide, BlankSide)
	}
	if err != nil {
		return nil, err
	}
	if !slices.Contains(arena.BuiltinNames(), nameOrFile) {
		d.Path, err = userfiles.Abs(nameOrFile)
	}
	return d, err
}

// Unsaved reports whether the map differs from what was opened or last saved.
func (d *Draft) Unsaved() bool { return d.state != d.saved || d.history.open != nil }

// Revision changes whenever the map does.
func (d *Draft) Revision() uint64 { return d.revision }

// Write replaces the file at path with the map, named after the file if it has
// no name. It only reads the draft, so a screen can go on drawing meanwhile,
// and then call Saved.
func (d *Draft) Write(path string) error {
	m := *d.Map
	if m.Name == "" {
		m.Name = arena.NameOf(path)
	}
	return arena.Save(path, &m)
}

// Saved notes that the file at path now holds the map.
func (d *Draft) Saved(path string) {
	d.Commit()
	d.Path, d.saved = path, d.state
}

// Rename changes the name that players see.
func (d *Draft) Rename(name string) {
	if name = arena.CleanName(name); name != d.Map.Name {
		d.editing()
		d.Map.Name = name
	}
}

// Resize moves the map's right and bottom edges, as a step of its own. New
// land continues the old edge, and objects beyond the new edge are deleted.
func (d *Draft) Resize(width, height int) error {
	old := d.Map.Terrain
	field, err := terrain.New(width, height)
	if err != nil || width == old.Width() && height == old.Height() {
		return err
	}
	for y := range height {
		for x := range width {
			field.Set(x, y, old.At(x, y))
			field.SetGround(x, y, old.Ground(x, y))
		}
	}
	d.Commit()
	d.editing()
	d.Map.Terrain = field
	d.selection = d.find(func(o arena.Object) bool { return d.inside(o.Pos) != o.Pos })
	d.Delete()
	d.Commit()
	return nil
}

// inside returns the point of the map nearest to p.
func (d *Draft) inside(p fixed.Vec) fixed.Vec {
	size := d.Map.Size()
	return fixed.Vec{X: min(max(p.X, 0), size.X), Y: min(max(p.Y, 0), size.Y)}
}
