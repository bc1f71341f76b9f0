package draft

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)} }

func blank(side int) *Draft {
	d, err := Blank(side, side)
	if err != nil {
		panic(err)
	}
	return d
}

// hold keeps a brush on a point for a second, at 60 frames.
func hold(d *Draft, b Brush, p fixed.Vec) {
	stroke := d.Touch(b, p)
	for range 60 {
		stroke.Drag(p, time.Second/60)
	}
	d.Commit()
}

func TestSeveralEditsBeforeACommitAreOneStep(t *testing.T) {
	d := blank(20)
	_ = d.Add(Group{arena.NewObject(arena.Crate, at(1, 1)), arena.NewObject(arena.Wall, at(5, 5))})
	d.Commit()
	before := d.Map.Clone()
	d.Delete()
	_ = d.Add(slices.Repeat(Group{arena.NewObject(arena.Tree, at(9, 9))}, 5))
	d.Select(0, 3)
	d.Delete()
	after := d.Map.Clone()
	if d.Undo(); !d.Map.Equal(before) || !slices.Equal(d.Selection(), []int{0, 1}) {
		t.Errorf("undone to %v with %v selected", d.Map.Objects, d.Selection())
	}
	if d.Redo(); !d.Map.Equal(after) {
		t.Errorf("redone to %v", d.Map.Objects)
	}
}

func TestTheHistoryIsBounded(t *testing.T) {
	d := blank(4)
	for i := range MaxSteps + 5 {
		d.Rename(fmt.Sprint(i))
		d.Commit()
	}
	for d.CanUndo() {
		d.Undo()
	}
	if d.Map.Name != "4" {
		t.Errorf("the oldest state is %q", d.Map.Name)
	}
}

func TestBrushes(t *testing.T) {
	d := blank(40)
	field, middle := d.Map.Terrain, at(20, 20)
	hold(d, Brush{Effect: Raise, Size: 10, Strength: 1}, middle)
	if field.At(20, 20) != 600 || field.At(23, 20) <= 100 || field.At(26, 20) != 100 || field.Ground(23, 20) != terrain.Grass {
		t.Errorf("raised to %d, %d and %d cm", field.At(20, 20), field.At(23, 20), field.At(26, 20))
	}
	hold(d, Brush{Effect: Lower, Size: 10, Strength: 0.01, Recolour: true}, middle)
	if field.At(20, 20) != 595 || field.Ground(23, 20) != terrain.Rock {
		t.Errorf("a gentle brush left %d cm, and %v on the slope", field.At(20, 20), field.Ground(23, 20))
	}
	steep := field.Rise(23, 20)
	if hold(d, Brush{Effect: Smooth, Size: 16, Strength: 1}, middle); field.Rise(23, 20) > steep/2 {
		t.Errorf("smoothed a rise of %d cm to %d", steep, field.Rise(23, 20))
	}
	level := field.At(17, 20)
	if hold(d, Brush{Effect: Flatten, Level: float64(level) / 100, Size: 16, Strength: 1}, at(17, 20)); field.At(20, 20) != level || field.At(14, 20) != level {
		t.Errorf("flattened to %d and %d cm, want %d", field.At(20, 20), field.At(14, 20), level)
	}
	d.Touch(Brush{Effect: Paint, Size: 1, Strength: 1, Ground: terrain.Mud}, at(0, 5)).Drag(at(39, 5), 0)
	for x := range 40 {
		if field.Ground(x, 5) != terrain.Mud || field.Ground(x, 6) != terrain.Grass {
			t.Fatalf("a fast stroke has a gap or a blot at %d", x)
		}
	}
}

func TestPickPrefersTheSmallerObjectAndALightsLamp(t *testing.T) {
	d := blank(40)
	_ = d.Add(Group{arena.NewObject(arena.Crate, at(10, 10)), arena.NewObject(arena.Building, at(10, 10)), arena.NewObject(arena.Light, at(12, 12))})
	for p, want := range map[fixed.Vec]int{at(10, 10): 0, at(13, 10): 1, at(12, 12): 2, at(16, 12): arena.NoObject} {
		if got := d.Pick(p, 0, true); got != want {
			t.Errorf("picked %d at %v, want %d", got, p, want)
		}
	}
}

func TestStretchingKeepsTheOppositeSide(t *testing.T) {
	wall := Group{Drawn(arena.NewObject(arena.Wall, at(0, 0)), at(5, 5), at(5, 9))}
	got := wall.Stretched(Grip{X: 1}, at(6, 12.2), Grid(fixed.Metre)).Frame()
	if got.At(Grip{X: -1}) != at(5, 5) || got.At(Grip{X: 1}) != at(5, 12) || got.Size.Y != wall[0].Size.Y {
		t.Errorf("stretched to %+v", got)
	}
}

func TestAGroupKeepsItsShapeAtTheMapsEdge(t *testing.T) {
	d := blank(40)
	_ = d.Add(Group{arena.NewObject(arena.Crate, at(10, 10)), arena.NewObject(arena.Crate, at(14, 12))})
	d.Replace(d.Selected().Moved(at(-50, 50)))
	if a, b := d.Map.Objects[0].Pos, d.Map.Objects[1].Pos; a != at(0, 38) || b != at(4, 40) {
		t.Errorf("moved to %v and %v", a, b)
	}
}

func TestAddRefusesMoreThanAMapHolds(t *testing.T) {
	d := New(&arena.Map{Terrain: blank(8).Map.Terrain, Objects: make([]arena.Object, arena.MaxFixed)})
	if d.Add(Group{arena.NewObject(arena.Tree, at(1, 1))}) == nil || d.Unsaved() {
		t.Error("added a fixed object too many")
	}
	if err := d.Add(Group{arena.NewObject(arena.Crate, at(1, 1))}); err != nil {
		t.Error(err)
	}
}
