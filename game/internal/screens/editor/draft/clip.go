package draft

import (
	"image"
	"math"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// noLand is the height of all of a clip's terrain when it has only objects.
const noLand = math.MinInt32

// Clip is a piece of a map, on the clipboard or as a prefab. It is a small map itself, which nothing changes.
type Clip struct {
	Map *arena.Map
	Pose
}

// Pose is how a clip is put down: mirrored, then turned, with its middle at a place.
type Pose struct {
	At       fixed.Vec
	Angle    fixed.Angle
	Mirrored bool
	// Settled lifts or sinks the clip's terrain, so that its rim meets the land on average.
	Settled bool
}

// Flip exchanges left and right, as the clip is seen now.
func (p *Pose) Flip() { p.Mirrored, p.Angle = !p.Mirrored, -p.Angle }

// HasLand reports whether the clip brings terrain.
func (c Clip) HasLand() bool { return c.Map.Terrain.At(0, 0) != noLand }

// middle is on a sample, so that quarter turns and mirroring move samples onto samples.
func (c Clip) middle() fixed.Vec {
	return placeOf(image.Pt((c.Map.Terrain.Width()-1)/2, (c.Map.Terrain.Height()-1)/2))
}

func (c Clip) outward(p fixed.Vec) fixed.Vec {
	if p = p.Sub(c.middle()); c.Mirrored {
		p.X = -p.X
	}
	return c.At.Add(p.Rotate(c.Angle))
}

func (c Clip) inward(p fixed.Vec) fixed.Vec {
	if p = p.Sub(c.At).Rotate(-c.Angle); c.Mirrored {
		p.X = -p.X
	}
	return p.Add(c.middle())
}

// Outline returns the edge of the clip's terrain, in its pose.
func (c Clip) Outline() Polygon {
	outline := Box(fixed.Vec{}, c.Map.Size().Sub(placeOf(image.Pt(1, 1))))
	for i, corner := range outline {
		outline[i] = c.outward(corner)
	}
	return outline
}

// Objects returns the clip's objects, in its pose.
func (c Clip) Objects() Group {
	return Group(c.Map.Objects).With(func(o *arena.Object) {
		if c.Mirrored {
			o.Angle = fixed.HalfTurn - o.Angle
		}
		o.Pos, o.Angle = c.outward(o.Pos), o.Angle+c.Angle
	})
}

// clip copies a rectangle of samples and some objects, with the images that they show. Its pose puts it back where it was.
func (d *Draft) clip(area image.Rectangle, land bool, g Group) Clip {
	field, _ := terrain.New(area.Dx(), area.Dy()) // it lies within the map
	for i := range area.Dx() * area.Dy() {
		x, y := i%area.Dx(), i/area.Dx()
		if field.Set(x, y, noLand); land {
			field.Set(x, y, max(d.Map.Terrain.At(area.Min.X+x, area.Min.Y+y), noLand+1))
			field.SetGround(x, y, d.Map.Terrain.Ground(area.Min.X+x, area.Min.Y+y))
		}
	}
	c := Clip{Map: arena.New("", field)}
	c.Map.Objects = g.Moved(fixed.Vec{}.Sub(placeOf(area.Min))).With(func(o *arena.Object) {
		if o.Kind.Is(arena.Pictured) {
			c.Map.Images, o.Image = withImage(c.Map.Images, d.Map.Images[o.Image])
		}
	})
	c.At = placeOf(area.Min).Add(c.middle())
	return c
}

// CopyObjects returns the selected objects as a clip without terrain.
func (d *Draft) CopyObjects() Clip {
	g := d.Selected()
	lo, hi := g.extent(func(o arena.Object) (lo, hi fixed.Vec) { return Body(o).Bounds() })
	return d.clip(image.Rectangle{Min: d.nearest(sampleAt(lo).Sub(image.Pt(1, 1))), Max: d.nearest(sampleAt(hi)).Add(image.Pt(1, 1))}, false, g)
}

// Paste puts a clip down, and selects its objects. Terrain goes to the nearest whole metre, and is eased in over a short bank.
func (d *Draft) Paste(c Clip) error {
	if c.HasLand() {
		c.At = placeOf(sampleAt(c.At))
	}
	images := slices.Clone(d.Map.Images)
	g := c.Objects().With(func(o *arena.Object) {
		if o.Kind.Is(arena.Pictured) {
			images, o.Image = withImage(images, c.Map.Images[o.Image])
		}
	})
	if len(images) > arena.MaxImages {
		return errTooManyImages
	}
	d.setImages(images)
	if c.HasLand() {
		// Objects stay on their own land, so those beyond the map's edge are left out.
		g = slices.DeleteFunc(g, func(o arena.Object) bool { return d.inside(o.Pos) != o.Pos })
	}
	if err := d.Add(g); err != nil || !c.HasLand() {
		return err
	}
	outline, lift := c.Outline(), 0.0
	source := func(sample image.Point) terrain.Sample { return c.Map.Terrain.Sample(c.inward(placeOf(sample))) }
	if c.Settled {
		lift = d.meanOfRim(outline, func(sample image.Point) float64 { return d.height(sample) - float64(source(sample).Height) })
	}
	d.mould(outline, pasteBank, func(_, from image.Point) float64 { return float64(source(from).Height) + lift })
	d.cover(outline, 0, func(at, from image.Point, _ float64) { d.setGround(at, source(from).Ground) })
	return nil
}

// pasteBank is the width of the bank around pasted terrain, in metres.
const pasteBank = 3

func (d *Draft) meanOfRim(outline Polygon, of func(sample image.Point) float64) float64 {
	var sum, count float64
	outline.each(d.bounds(), 0, func(sample image.Point, depth float64) {
		if depth < 1 {
			sum, count = sum+of(sample), count+1
		}
	})
	return sum / max(count, 1)
}

// area is a selected piece of terrain, with the objects on it.
type area struct {
	rect image.Rectangle // of samples; empty if it was pasted
	// floating is set once it has been moved or pasted. While the draft is as that left it, a further move takes that one's place.
	floating Clip
	revision uint64
	stepped  bool // the move changed the map, and so is in the history
}

// SelectArea selects the terrain between two corners.
func (d *Draft) SelectArea(a, b fixed.Vec) {
	rect := image.Rectangle{Min: d.nearest(sampleAt(a)), Max: d.nearest(sampleAt(b))}.Canon()
	if d.area = (area{}); !rect.Empty() {
		d.area.rect = image.Rectangle{Min: rect.Min, Max: rect.Max.Add(image.Pt(1, 1))}
	}
}

// DropArea leaves no terrain selected.
func (d *Draft) DropArea() { d.area = area{} }

// Area returns the outline of the selected terrain, or nil.
func (d *Draft) Area() Polygon {
	switch a := &d.area; {
	case a.floating.Map != nil && a.revision == d.revision:
		return a.floating.Outline()
	case a.floating.Map == nil && !a.rect.Empty() && a.rect.In(d.bounds()):
		return a.box()
	}
	return nil
}

// AreaSettles returns Settled of the selected area's pose.
func (d *Draft) AreaSettles() bool { return d.area.floating.Settled }

func (a *area) box() Polygon {
	return Box(placeOf(a.rect.Min), placeOf(a.rect.Max.Sub(image.Pt(1, 1))))
}

// CopyArea returns the selected terrain and its objects. There must be an Area.
func (d *Draft) CopyArea() Clip {
	if d.area.floating.Map != nil {
		return d.area.floating
	}
	box := d.area.box()
	d.Select(d.Within(box[0], box[2])...)
	return d.clip(d.area.rect, true, d.Selected())
}

// PasteArea is Paste, as a step of its own, and makes the clip the selected area.
func (d *Draft) PasteArea(c Clip) error {
	d.area = area{}
	return d.float(c)
}

// MoveArea gives the selected area another pose. The land that it leaves is levelled.
func (d *Draft) MoveArea(change func(*Pose)) error {
	if d.Area() == nil {
		return nil
	}
	c := d.CopyArea()
	was := c.Pose
	if change(&c.Pose); c.Pose == was {
		return nil
	}
	d.lift()
	return d.float(c)
}

// ClearArea deletes the selected area's objects, and levels its land.
func (d *Draft) ClearArea() {
	if d.Area() != nil {
		d.lift()
		d.level()
		d.area = area{}
	}
}

// lift takes back the area's last move, which is the last step.
func (d *Draft) lift() {
	if d.area.stepped {
		d.Undo()
		d.history.undone = nil
	}
}

func (d *Draft) float(c Clip) error {
	d.Commit()
	before := d.state
	c.At = placeOf(sampleAt(c.At))
	d.level()
	if err := d.Paste(c); err != nil {
		d.Cancel()
		d.area = area{}
		return err
	}
	d.Commit()
	d.area.floating, d.area.revision, d.area.stepped = c, d.revision, d.state != before
	return nil
}

// level empties the place where the area was selected, and gives it the mean height and commonest ground of its rim.
func (d *Draft) level() {
	if d.area.rect.Empty() {
		return
	}
	box := d.area.box()
	d.Select(d.Within(box[0], box[2])...)
	d.Delete()
	var grounds [terrain.GroundCount]int
	height := d.meanOfRim(box, func(sample image.Point) float64 {
		grounds[d.Map.Terrain.Ground(sample.X, sample.Y)]++
		return d.height(sample)
	})
	d.Apply(Brush{Effect: Flatten, Level: height / 100, Edge: pasteBank}, box)
	d.Apply(Brush{Effect: Paint, Ground: terrain.Ground(slices.Index(grounds[:], slices.Max(grounds[:])))}, box)
}
