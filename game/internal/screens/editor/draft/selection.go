package draft

import (
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// lightGrip is the radius within which a light is picked. Its glow would cover everything else.
const lightGrip = fixed.Metre / 2

// Body returns the object as it is picked and outlined, which for a light is its lamp.
func Body(o arena.Object) arena.Object {
	if o.Kind == arena.Light {
		o.Size = fixed.Vec{X: 2 * lightGrip, Y: 2 * lightGrip}
	}
	return o
}

// Pick returns the index of the smallest object at most slack from p, or arena.NoObject.
func (d *Draft) Pick(p fixed.Vec, slack fixed.Metres) int {
	picked, least := arena.NoObject, int64(0)
	for i, o := range d.Map.Objects {
		o = Body(o)
		area := int64(o.Size.X) * int64(o.Size.Y)
		if picked != arena.NoObject && area > least || !p.Within(o.Pos, (o.Size.X+o.Size.Y)/2+slack) {
			continue
		}
		if outline := o.Outline(); outline.Touches(p, slack) || o.Kind == arena.Tree && p.Within(o.Pos, o.Size.X/2) {
			picked, least = i, area
		}
	}
	return picked
}

// Within returns the objects whose centres lie in the box between two opposite corners.
func (d *Draft) Within(a, b fixed.Vec) []int {
	return d.find(func(o arena.Object) bool {
		return o.Pos.X >= min(a.X, b.X) && o.Pos.X <= max(a.X, b.X) && o.Pos.Y >= min(a.Y, b.Y) && o.Pos.Y <= max(a.Y, b.Y)
	})
}

func (d *Draft) find(matches func(arena.Object) bool) []int {
	return Group(d.Map.Objects).find(matches)
}

func (g Group) find(matches func(arena.Object) bool) []int {
	var found []int
	for i, o := range g {
		if matches(o) {
			found = append(found, i)
		}
	}
	return found
}

// Selection returns the indexes of the selected objects, ascending. It is for reading.
func (d *Draft) Selection() []int { return d.selection }

// Select makes these objects the selection.
func (d *Draft) Select(indexes ...int) {
	d.selection = slices.Compact(slices.Sorted(slices.Values(indexes)))
}

// Toggle adds an object to the selection, or takes it out.
func (d *Draft) Toggle(index int) {
	if i, found := slices.BinarySearch(d.selection, index); found {
		d.selection = slices.Delete(d.selection, i, i+1)
	} else {
		d.selection = slices.Insert(d.selection, i, index)
	}
}

// Selected returns a copy of the selected objects.
func (d *Draft) Selected() Group {
	group := make(Group, len(d.selection))
	for i, index := range d.selection {
		group[i] = d.Map.Objects[index]
	}
	return group
}

// Replace gives the selected objects the values in g, which came from Selected.
func (d *Draft) Replace(g Group) {
	for i, o := range d.fitted(g) {
		if index := d.selection[i]; d.Map.Objects[index] != o {
			d.setObject(index, o)
		}
	}
}

// Add puts objects on the map and selects them.
func (d *Draft) Add(g Group) error {
	if len(d.Map.Objects)+len(g) > arena.MaxObjects {
		return fmt.Errorf("a map holds at most %d objects", arena.MaxObjects)
	}
	isFixed := func(o arena.Object) bool { return o.Kind.Fixed() }
	if len(d.Map.Objects)+len(g) > arena.MaxFixed && len(d.find(isFixed))+len(g.find(isFixed)) > arena.MaxFixed {
		return fmt.Errorf("a map holds at most %d walls, trees and other fixed objects", arena.MaxFixed)
	}
	var added []int
	for _, o := range d.fitted(g) {
		added = append(added, len(d.Map.Objects))
		d.setObject(len(d.Map.Objects), o)
	}
	d.selection = added
	return nil
}

// Delete removes the selected objects.
func (d *Draft) Delete() {
	for _, index := range slices.Backward(d.selection) {
		d.removeObject(index)
	}
	d.selection = nil
}

// fitted returns g with sizes that its kinds allow, pushed inside the map. It
// is pushed as a whole, so that it keeps its shape if the map has room for it.
func (d *Draft) fitted(g Group) Group {
	lo, hi := g.extent(func(o arena.Object) (lo, hi fixed.Vec) { return o.Pos, o.Pos })
	push := d.inside(lo).Sub(lo)
	push = d.inside(hi.Add(push)).Sub(hi)
	return g.With(func(o *arena.Object) { o.Pos, o.Size = d.inside(o.Pos.Add(push)), o.Kind.Fit(o.Size) })
}
