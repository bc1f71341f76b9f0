package draft

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/internal/property"
)

func picture(side int) arena.Image {
	var file strings.Builder
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
		panic(err)
	}
	return arena.Image{Name: fmt.Sprint(side), Span: fixed.Metre, PNG: file.String()}
}

// dice are what a random edit is made of.
type dice struct {
	a, b, c fixed.Vec
	n       int
	brush   Brush
}

func roll(t *rapid.T, least, most int) dice {
	// Rapid favours small numbers, and these should be spread evenly.
	r := fixed.Rand(rapid.Uint64().Draw(t, "dice"))
	point := func() fixed.Vec {
		return at(float64(r.Between(int32(4*least), int32(4*most)))/4, float64(r.Between(int32(4*least), int32(4*most)))/4)
	}
	n := int(r.Between(0, 99))
	return dice{point(), point(), point(), n, Brush{
		Effect: Effect(r.Between(0, int32(EffectCount-1))), Size: float64(1 + n/8), Strength: 0.8, Ground: terrain.Ground(n % 7), Recolour: n%2 == 0,
		Level: float64(n%9 - 2), Grain: 6, Seed: uint64(n), Amount: 1.5, Edge: float64(n % 4), Tolerance: 0.2, Grade: 0.1,
	}}
}

// symmetricEdits keep a symmetric map so. The errors of all edits are refusals, which must leave the map valid.
var symmetricEdits = []func(*Draft, dice){
	func(d *Draft, r dice) { d.Touch(r.brush, r.a).Drag(r.b, time.Second/10) },
	func(d *Draft, r dice) { d.Apply(r.brush, Box(r.a, r.b)) },
	func(d *Draft, r dice) { d.Apply(r.brush, Line(r.a, r.b, r.brush.Size)) },
	func(d *Draft, r dice) { d.Apply(r.brush, Polygon{r.a, r.b, r.c}) },
	func(d *Draft, r dice) { d.Ramp(r.brush, r.a, r.b) },
	func(d *Draft, r dice) { d.Road(r.brush, []fixed.Vec{r.a, r.b, r.c}) },
	func(d *Draft, r dice) {
		_ = d.Sow(Seeds{[]arena.Kind{arena.Tree, arena.Bush}, 10, 4, uint64(r.n)}, r.a).Drag(r.b)
	},
	func(d *Draft, r dice) { d.Sow(Seeds{[]arena.Kind{arena.Tree}, 10, 4, 0}, r.a).Weed(r.b) },
	func(d *Draft, r dice) { _ = d.Add(Group{Drawn(arena.NewObject(arena.Wall, r.a), r.a, r.b)}) },
	func(d *Draft, r dice) {
		if len(d.Map.Objects) > 0 {
			d.Select(r.n % len(d.Map.Objects))
			d.Replace(d.Selected().Turned(fixed.Degrees(r.n)).Moved(r.a.Sub(r.b)))
		}
	},
	func(d *Draft, r dice) {
		d.Select(d.Within(r.a, r.b)...)
		d.Delete()
	},
}

var otherEdits = []func(*Draft, dice){
	func(d *Draft, r dice) { d.Apply(r.brush, d.Flood(r.brush, r.a)) },
	func(d *Draft, r dice) {
		_ = d.Add(append(d.Selected().Moved(r.b), Drawn(arena.NewObject(arena.Kind(r.n)%arena.KindCount, r.a), r.a, r.b)))
	},
	func(d *Draft, r dice) {
		_ = d.Add(House(r.a, r.b, [3]uint8{9}))
		_ = d.Place(arena.NewObject(arena.Door+arena.Kind(r.n%2), r.a.Add(at(0, 1))))
	},
	func(d *Draft, r dice) {
		d.Select(d.Within(r.a, r.b)...)
		d.Replace(d.Selected().Turned(fixed.Degrees(r.n)).Scaled(fixed.Percent(3 * r.n)).Mirrored())
	},
	func(d *Draft, r dice) { d.Replace(d.Selected().Stretched(Grip{1, -1}, r.a, Grid(r.n))) },
	func(d *Draft, r dice) {
		if d.SelectArea(r.a, r.b); r.n%3 == 0 {
			d.ClearArea()
		}
		_ = d.MoveArea(func(p *Pose) { p.At, p.Settled = r.c, r.n%2 == 0 })
		_ = d.MoveArea((*Pose).Flip)
		_ = d.MoveArea(func(p *Pose) { p.Angle += fixed.Degrees(15 * r.n) })
		d.DropArea()
	},
	func(d *Draft, r dice) {
		if d.Select(d.Within(r.a, r.b)...); len(d.Selection()) > 0 {
			c := d.CopyObjects()
			c.At, c.Angle = r.c, fixed.Degrees(r.n)
			_ = d.Paste(c)
		}
	},
	func(d *Draft, r dice) {
		o := arena.NewObject(arena.Picture, r.a)
		o.Image, _ = d.AddImage(picture(1 + r.n%5))
		d.SetSpan(o.Image, r.b.X)
		_ = d.Place(o)
	},
	func(d *Draft, r dice) {
		if len(d.Map.Images) > 0 {
			d.RemoveImage(uint8(r.n % len(d.Map.Images)))
		}
	},
	func(d *Draft, r dice) {
		d.SetSetting(arena.Setting{Time: arena.TimeOfDay(r.n % 3), Backdrop: arena.Backdrop(r.n % 4)})
	},
	func(d *Draft, r dice) { d.Symmetry = Symmetry(r.n) % SymmetryCount },
	func(d *Draft, r dice) { d.Rename(fmt.Sprint("map\x00", r.n)) },
	func(d *Draft, r dice) { _ = d.Resize(1+r.n/2, 60-r.n/2) },
}

func fileOf(t *rapid.T, m *arena.Map) []byte {
	file, err := arena.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestUndoAndRedoRetraceEveryEdit(t *testing.T) {
	edits := slices.Concat(symmetricEdits, otherEdits)
	property.Check(t, func(t *rapid.T) {
		d := blank(40)
		var shadow mirror
		states, first := []*arena.Map{d.Map.Clone()}, fileOf(t, d.Map)
		for range 20 {
			before, r := d.state, roll(t, -10, 50)
			if edits[int(r.c.X+r.a.Y+fixed.Metres(r.n)+40*fixed.Metre)%len(edits)](d, r); d.state == before && r.n%7 == 0 {
				d.Cancel()
			}
			if d.Commit(); d.state != before {
				states = append(states, d.Map.Clone())
			}
			shadow.follow(d.Map)
			if err := d.Map.Validate(); err != nil || !d.Map.Equal(states[len(states)-1]) || !d.Map.Equal(&shadow.Map) {
				t.Fatalf("the map is invalid (%v), changed outside a step, or differs from its mirror", err)
			}
		}
		last := fileOf(t, d.Map)
		for i := len(states) - 2; i >= 0; i-- {
			if d.Undo(); !d.Map.Equal(states[i]) || len(d.Selected()) > len(d.Map.Objects) {
				t.Fatalf("undoing to step %d gives another map", i)
			}
		}
		if d.CanUndo() || d.Unsaved() || !bytes.Equal(fileOf(t, d.Map), first) {
			t.Fatal("the first state has a step before it, counts as unsaved, or has other bytes")
		}
		for i, want := range states[1:] {
			if d.Redo(); !d.Map.Equal(want) {
				t.Fatalf("redoing step %d gives another map", i)
			}
		}
		if !bytes.Equal(fileOf(t, d.Map), last) {
			t.Fatal("the last state has other bytes")
		}
	})
}

// The edits keep clear of the map's edge, whose first row and column have no image.
func TestSymmetryMakesBothHalvesAlike(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		d := blank(60 + rapid.IntRange(0, 1).Draw(t, "odd"))
		d.Symmetry = Symmetry(rapid.IntRange(int(HalfTurn), int(TopBottom)).Draw(t, "symmetry"))
		for range 8 {
			r := roll(t, 16, 44)
			symmetricEdits[r.n%len(symmetricEdits)](d, r)
		}
		field := d.Map.Terrain
		for i := range field.Width() * field.Height() {
			p := image.Pt(i%field.Width(), i/field.Width())
			if q := sampleAt(d.Opposite(placeOf(p))); q.In(d.bounds()) && (d.height(p) != d.height(q) || field.Ground(p.X, p.Y) != field.Ground(q.X, q.Y)) {
				t.Fatalf("%v differs from %v", p, q)
			}
		}
		if all := d.withTwins(d.Map.Objects); len(all) > len(d.Map.Objects) {
			t.Fatalf("%+v is missing", all[len(all)-1])
		}
	})
}
