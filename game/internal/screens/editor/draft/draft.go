package draft

import (
	"errors"
	"io/fs"
	"math"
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
	// Symmetry repeats every edit on the other half of the map.
	Symmetry Symmetry

	selection []int // indexes of objects, ascending
	area      area
	history   history
	changes   []change // kept for its memory
	// opened is the file that the draft began as. It is saved as it is until an edit, so that the map keeps its hash.
	opened   []byte
	revision uint64
	// state names the map as of the last Commit, and saved the one on disk.
	state, saved uint64
}

// New returns a draft of m, which it takes over, with nothing to save yet.
func New(m *arena.Map) *Draft { return &Draft{Map: m} }

// Imported returns a draft of m that counts as unsaved, since making it again would be work.
func Imported(m *arena.Map) *Draft { return &Draft{Map: m, saved: math.MaxUint64} }

// Blank returns a draft of level grass, a metre above the water, by day.
func Blank(width, height int) (*Draft, error) {
	field, err := terrain.New(width, height)
	if err != nil {
		return nil, err
	}
	field.Fill(100, terrain.Grass)
	return New(arena.New("", field)), nil
}

// BlankSide is the side of a new map, in metres, unless its maker chooses another.
const BlankSide = 96

// Open returns a draft of a map file, or of a copy of a built-in map. A file
// that doesn't exist yet gets a blank map.
func Open(nameOrFile string) (*Draft, error) {
	m, file, err := arena.Load(nameOrFile)
	d := &Draft{Map: m, opened: file}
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
	if d.opened != nil && d.state == 0 && d.history.open == nil {
		return userfiles.WriteFile(path, d.opened, 0o644)
	}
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

// SetSetting changes the time of day and the backdrop.
func (d *Draft) SetSetting(setting arena.Setting) {
	if setting != d.Map.Setting {
		d.editing()
		d.Map.Setting = setting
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
	d.remove(d.find(func(o arena.Object) bool { return d.inside(o.Pos) != o.Pos }))
	d.Commit()
	return nil
}

// inside returns the point of the map nearest to p.
func (d *Draft) inside(p fixed.Vec) fixed.Vec {
	size := d.Map.Size()
	return fixed.Vec{X: min(max(p.X, 0), size.X), Y: min(max(p.Y, 0), size.Y)}
}
