package draft

import (
	"image"
	"slices"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// The history forgets its oldest steps beyond these, but never the newest.
const (
	MaxSteps        = 1000
	MaxHistoryBytes = 256 << 20
)

// tileSide is the side of the squares in which terrain is remembered.
const tileSide = 16

type tile struct {
	heights [tileSide * tileSide]terrain.Centimetres
	grounds [tileSide * tileSide]terrain.Ground
}

// step holds the other version of whatever one edit touched. Exchanging it
// with the draft undoes the edit, and exchanging it again redoes it.
type step struct {
	state     uint64
	name      string
	setting   arena.Setting
	images    []arena.Image
	field     *terrain.Field
	tiles     map[image.Point]*tile // by their first sample
	count     int                   // of objects
	objects   map[int]arena.Object
	selection []int
	bytes     int
}

type history struct {
	done, undone []*step
	open         *step
}

// editing returns the open step. Call it before every change to the map.
func (d *Draft) editing() *step {
	d.revision++
	if d.history.open == nil {
		d.history.open = &step{
			state: d.state, name: d.Map.Name, setting: d.Map.Setting, images: d.Map.Images, field: d.Map.Terrain, tiles: map[image.Point]*tile{},
			count: len(d.Map.Objects), objects: map[int]arena.Object{}, selection: slices.Clone(d.selection),
		}
	}
	return d.history.open
}

// setSample changes the terrain, and remembers the tile around a change first.
func (d *Draft) setSample(x, y int, height terrain.Centimetres, ground terrain.Ground) {
	field := d.Map.Terrain
	if field.At(x, y) == height && field.Ground(x, y) == ground {
		return
	}
	if s, corner := d.editing(), image.Pt(x-x%tileSide, y-y%tileSide); s.tiles[corner] == nil {
		s.tiles[corner] = readTile(field, corner)
	}
	field.Set(x, y, height)
	field.SetGround(x, y, ground)
}

func readTile(field *terrain.Field, corner image.Point) *tile {
	t := new(tile)
	for i := range t.heights {
		x, y := corner.X+i%tileSide, corner.Y+i/tileSide
		t.heights[i], t.grounds[i] = field.At(x, y), field.Ground(x, y)
	}
	return t
}

func (t *tile) write(field *terrain.Field, corner image.Point) {
	for i, height := range t.heights {
		x, y := corner.X+i%tileSide, corner.Y+i/tileSide
		field.Set(x, y, height)
		field.SetGround(x, y, t.grounds[i])
	}
}

// setObject changes object i, or adds one if i is their number.
func (d *Draft) setObject(i int, o arena.Object) {
	s := d.editing()
	if i == len(d.Map.Objects) {
		d.Map.Objects = append(d.Map.Objects, arena.Object{})
	}
	if _, known := s.objects[i]; !known {
		s.objects[i] = d.Map.Objects[i]
	}
	d.Map.Objects[i] = o
}

// removeObject fills the gap with the last object, so that no other one moves.
func (d *Draft) removeObject(i int) {
	last := len(d.Map.Objects) - 1
	d.setObject(i, d.Map.Objects[last])
	d.setObject(last, arena.Object{})
	d.Map.Objects = d.Map.Objects[:last]
}

func (d *Draft) exchange(s *step) {
	m := d.Map
	d.revision++
	d.state, s.state = s.state, d.state
	d.selection, s.selection = s.selection, d.selection
	m.Name, s.name = s.name, m.Name
	m.Setting, s.setting = s.setting, m.Setting
	m.Images, s.images = s.images, m.Images
	m.Terrain, s.field = s.field, m.Terrain
	for corner, other := range s.tiles {
		s.tiles[corner] = readTile(m.Terrain, corner)
		other.write(m.Terrain, corner)
	}
	count := len(m.Objects)
	m.Objects = append(m.Objects, make([]arena.Object, max(s.count-count, 0))...)
	for i, other := range s.objects {
		if i < len(m.Objects) {
			m.Objects[i], s.objects[i] = other, m.Objects[i]
		}
	}
	m.Objects, s.count = m.Objects[:s.count], count
}

// changes reports whether the map is any different for the open step s.
func (s *step) changes(m *arena.Map) bool {
	for i, o := range s.objects {
		if i < len(m.Objects) && m.Objects[i] != o {
			return true
		}
	}
	return len(s.tiles) > 0 || s.count != len(m.Objects) || s.name != m.Name || s.field != m.Terrain ||
		s.setting != m.Setting || !slices.Equal(s.images, m.Images)
}

// Commit ends the open step, so that one Undo takes back all of it.
func (d *Draft) Commit() {
	const sampleBytes, objectBytes = 5, 64
	h := &d.history
	s := h.open
	if h.open = nil; s == nil || !s.changes(d.Map) {
		return
	}
	s.bytes = len(s.tiles)*tileSide*tileSide*sampleBytes + (len(s.objects)+len(s.selection))*objectBytes
	if s.field != d.Map.Terrain {
		s.bytes += s.field.Width() * s.field.Height() * sampleBytes
	}
	if len(s.images) != len(d.Map.Images) {
		s.bytes += arena.MaxImageBytes
	}
	d.state = d.revision
	h.done, h.undone = append(h.done, s), nil

	oldest, bytes := len(h.done)-1, s.bytes
	for oldest > 0 && len(h.done)-oldest < MaxSteps && bytes+h.done[oldest-1].bytes <= MaxHistoryBytes {
		oldest--
		bytes += h.done[oldest].bytes
	}
	h.done = slices.Delete(h.done, 0, oldest)
}

// Cancel takes back the open step and leaves no trace of it.
func (d *Draft) Cancel() {
	if s := d.history.open; s != nil {
		d.history.open = nil
		d.exchange(s)
	}
}

// CanUndo reports whether there is a step to undo.
func (d *Draft) CanUndo() bool { return len(d.history.done) > 0 || d.history.open != nil }

// CanRedo reports whether there is a step to redo.
func (d *Draft) CanRedo() bool { return len(d.history.undone) > 0 }

// Undo takes back the last step, if there is one.
func (d *Draft) Undo() { d.travel(&d.history.done, &d.history.undone) }

// Redo repeats the step last undone, if nothing was edited since.
func (d *Draft) Redo() { d.travel(&d.history.undone, &d.history.done) }

func (d *Draft) travel(from, to *[]*step) {
	d.Commit()
	if last := len(*from) - 1; last >= 0 {
		d.exchange((*from)[last])
		*to = append(*to, (*from)[last])
		*from = slices.Delete(*from, last, last+1)
	}
}
