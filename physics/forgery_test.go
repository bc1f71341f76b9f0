package physics_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/physics"
)

// The arrays behind Bodies, in order, and two of the eight words in a body.
const (
	bodyWords = iota
	_
	_
	awakeWords
	bucketWords

	kindWord, sleepWord = 5, 7
)

// forger holds a world's state as bare words, and makes deltas with any contents and a true hash.
type forger struct {
	cosmos *cosmos.Cosmos
	bodies *cosmos.Table[[8]uint32]
	others []*cosmos.Table[uint32]
}

func newForger() *forger {
	f := &forger{cosmos: cosmos.New()}
	f.bodies = cosmos.NewTable[[8]uint32](f.cosmos, "bodies", 1024)
	for _, name := range []string{"generations", "free", "awake", "asleep"} {
		f.others = append(f.others, cosmos.NewTable[uint32](f.cosmos, "bodies."+name, 1024))
	}
	return f
}

func (f *forger) word(array, i int) *uint32 {
	if array == bodyWords {
		return &f.bodies.Edit(i / 8 % f.bodies.Len())[i%8]
	}
	return f.others[array-1].Edit(i % f.others[array-1].Len())
}

// forged offers a new world a changed copy of one with a free slot, two
// sleepers in one spot, and five bodies awake.
func forged(t *testing.T, change func(*forger)) (*world, error) {
	honest := newWorld(t, at(20, 20), wall(at(10, 10), 4, 0.5))
	for range 2 {
		honest.AddAsleep(physics.Body{Kind: crate, Pos: at(5, 5)})
	}
	gone := honest.add(person, at(1, 1), fixed.Vec{})
	for kind := range uint16(5) {
		honest.add(kind, at(6+float64(kind), 8), at(-3, 2))
	}
	honest.Remove(gone)

	f, victim := newForger(), worldOn(t, honest.scene)
	if err := f.cosmos.ApplyDelta(honest.cosmos.AppendDelta(nil, victim.cosmos)); err != nil {
		t.Fatal(err)
	}
	change(f)
	return victim, victim.cosmos.ApplyDelta(f.cosmos.AppendDelta(nil, newForger().cosmos))
}

func TestADeltaThatBreaksTheIndexIsRefused(t *testing.T) {
	for want, change := range map[string]func(*forger){
		"slot 1 is misplaced":  func(f *forger) { *f.word(bodyWords, sleepWord) = 2 }, // a loop
		"slot 99 is misplaced": func(f *forger) { *f.word(bucketWords, 0) = 100 },
		"is misplaced":         func(f *forger) { *f.word(bodyWords, 0) += 4 << 10 },
		"1 sleeping bodies":    func(f *forger) { *f.word(awakeWords, 0) &^= 1 << 3 },
		"marked awake":         func(f *forger) { *f.word(awakeWords, 0) |= 1 << 2 },
		"of kind 77":           func(f *forger) { *f.word(bodyWords, kindWord) = 77 << 16 },
		"wrong size":           func(f *forger) { f.others[bucketWords-1].Resize(3) },
	} {
		if w, err := forged(t, change); err == nil || !strings.Contains(err.Error(), want) || w.Slots() != 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzAnyAcceptedStateSteps(f *testing.F) {
	f.Add([]byte{bodyWords, 24, 0xff, 0xff, 0xff, 0x7f, bodyWords, 34, 0, 0, 0, 0x80, bodyWords, 60, 0, 0, 0, 0x80})
	f.Add([]byte{bodyWords, 2, 0, 0, 0, 0x80, bodyWords, 31, 0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, writes []byte) {
		w, err := forged(t, func(f *forger) {
			for ; len(writes) >= 6; writes = writes[6:] {
				*f.word(int(writes[0])%(bucketWords+1), int(writes[1])) = binary.LittleEndian.Uint32(writes[2:])
			}
		})
		if err != nil {
			return
		}
		for tick := range 35 {
			id, body := w.At(tick % w.Slots())
			if body != nil {
				w.stepper.Cast(w.Bodies, []physics.Ray{{From: body.Pos, To: body.Vel, Mask: solid}})
				w.Near(nil, body.Vel, body.Pos)
			}
			if w.stir(tick); tick%7 == 6 {
				w.Remove(id)
				w.AddAsleep(physics.Body{Pos: at(5, 5)})
			}
		}
		if err := w.Validate(); err != nil {
			t.Fatal(err)
		}
	})
}

// Shapes on a coarse grid give Chipmunk the ties and coincident corners that its assertions fear.
func TestDegenerateOverlapsNeverAbort(t *testing.T) {
	for seed := range 150 {
		random := fixed.Rand(seed)
		onGrid := func() fixed.Vec { return at(float64(random.Between(0, 12))/2, float64(random.Between(0, 12))/2) }
		w := newWorld(t, at(6, 6), wall(onGrid(), 1, 1), physics.Wall{Shape: physics.Circle(metre), Pos: onGrid()})
		for range 24 {
			w.Add(physics.Body{
				Kind: uint16(random.Between(person, pellet)), Pos: onGrid(), Vel: onGrid().MulDiv(int64(seed%3*30), 1),
				Angle: fixed.Degrees(45 * int(random.Between(0, 7))),
			})
		}
		w.run(3)
		if found := w.Near(nil, at(0, 0), at(6, 6)); len(found) != 24 {
			t.Fatalf("seed %d: %d bodies are left in the scene", seed, len(found))
		}
	}
}

func FuzzAnyAcceptedShapeSteps(f *testing.F) {
	f.Add([]byte{100, 0, 0, 100, 156, 156}, uint8(3), uint16(0))
	f.Add([]byte{127, 1, 129, 1, 129, 255, 127, 255}, uint8(5), uint16(8192))
	f.Fuzz(func(t *testing.T, points []byte, scale uint8, angle uint16) {
		var corners []fixed.Vec
		for ; len(points) >= 2; points = points[2:] {
			corners = append(corners, fixed.Vec{X: fixed.Metres(int8(points[0])) << (scale % 8), Y: fixed.Metres(int8(points[1])) << (scale % 8)})
		}
		shape := physics.Polygon(corners...)
		scene, err := physics.NewScene(at(20, 20),
			append(kinds()[:1], physics.Kind{Shape: shape, Kilograms: 1, Friction: 4 * fixed.One, Restitution: fixed.One, Layer: solid, Hits: solid}),
			[]physics.Wall{{Shape: shape, Pos: at(10, 10), Angle: fixed.Angle(angle)}})
		if err != nil {
			return
		}
		w := worldOn(t, scene)
		for i := range 6 {
			w.Add(physics.Body{Kind: uint16(i % 2), Pos: at(10, 10+float64(i/2)), Vel: at(0, -9), Angle: fixed.Angle(angle * uint16(i))})
		}
		if w.run(10); w.Validate() != nil {
			t.Fatal(w.Validate())
		}
	})
}
