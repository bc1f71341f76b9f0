package draft

import (
	"errors"
	"fmt"
	"maps"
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

// Pick returns the index of the smallest object at most slack from p, or arena.NoObject. While roofs show, one covers all
// that is under it, and otherwise none is picked.
func (d *Draft) Pick(p fixed.Vec, slack fixed.Metres, roofs bool) int {
	picked, least := arena.NoObject, int64(0)
	for i, o := range d.Map.Objects {
		o = Body(o)
		area := int64(o.Size.X) * int64(o.Size.Y)
		if o.Kind.Role() == arena.Overhead {
			area = 0
		}
		if area == 0 && !roofs || picked != arena.NoObject && area > least || !p.Within(o.Pos, (o.Size.X+o.Size.Y)/2+slack) {
			continue
		}
		if outline := o.Outline(); outline.Touches(p, slack) || o.Kind.Is(arena.Trunked) && p.Within(o.Pos, o.Size.X/2) {
			picked, least = i, area
		}
	}
	return picked
}

// Under returns an object and, if it is a roof, all whose centres it covers.
func (d *Draft) Under(index int) []int {
	if roof := d.Map.Objects[index]; roof.Kind.Role() == arena.Overhead {
		outline := roof.Outline()
		return d.find(func(o arena.Object) bool { return outline.Touches(o.Pos, 0) })
	}
	return []int{index}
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

// Replace gives the selected objects the values in g, which came from Selected. Their twins follow. What was its own
// image gets a twin on leaving the middle, and loses it on coming back, unless the selection holds both of some pair.
func (d *Draft) Replace(g Group) {
	twins := d.twinsOf(d.selection)
	oneSided := !slices.ContainsFunc(d.selection, func(index int) bool {
		_, has := twins[index]
		return !has && !d.ownImage(d.Map.Objects[index])
	})
	var parted Group
	var joined []int
	for i, o := range d.fitted(g) {
		index := d.selection[i]
		if d.Map.Objects[index] == o {
			continue
		}
		d.setObject(index, o)
		image, needed := d.Twin(o)
		switch twin, has := twins[index]; {
		case has && d.ownImage(o) && twin > d.selection[len(d.selection)-1]: // so removing it moves nothing selected
			joined = append(joined, twin)
		case has:
			d.setObject(twin, image)
		case needed && oneSided:
			parted = append(parted, image)
		}
	}
	slices.Sort(joined)
	for _, twin := range slices.Backward(joined) {
		d.removeObject(twin)
	}
	if d.admit(parted) == nil {
		d.push(parted)
	}
}

// Add puts objects on the map, with their twins, and selects them.
func (d *Draft) Add(g Group) error {
	all := d.withTwins(d.fitted(g))
	if err := d.admit(all); err != nil {
		return err
	}
	d.selection = d.push(all)[:len(g)]
	return nil
}

// admit says why the map can't take a group, if it can't.
func (d *Draft) admit(g Group) error {
	scenery := func(o arena.Object) bool { return o.Kind.Scenery() }
	switch total := len(d.Map.Objects) + len(g); {
	case total > arena.MaxObjects:
		return fmt.Errorf("a map holds at most %d objects", arena.MaxObjects)
	case total > arena.MaxFixed && len(d.find(scenery))+len(g.find(scenery)) > arena.MaxFixed:
		return fmt.Errorf("a map holds at most %d walls, trees and other fixed objects", arena.MaxFixed)
	case slices.ContainsFunc(g, func(o arena.Object) bool { return o.Kind.Is(arena.Pictured) && int(o.Image) >= len(d.Map.Images) }):
		return errors.New("add an image to the map first")
	}
	return nil
}

func (d *Draft) push(g Group) (indexes []int) {
	for _, o := range g {
		indexes = append(indexes, len(d.Map.Objects))
		d.setObject(len(d.Map.Objects), o)
	}
	return indexes
}

// Delete removes the selected objects, and their twins.
func (d *Draft) Delete() {
	doomed := slices.AppendSeq(slices.Clone(d.selection), maps.Values(d.twinsOf(d.selection)))
	slices.Sort(doomed)
	d.remove(doomed)
}

// remove takes ascending indexes.
func (d *Draft) remove(indexes []int) {
	for _, index := range slices.Backward(indexes) {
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
