package draft

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/internal/alloctest"
)

func countGround(d *Draft, ground terrain.Ground) (n int) {
	field := d.Map.Terrain
	for i := range field.Width() * field.Height() {
		if field.Ground(i%field.Width(), i/field.Width()) == ground {
			n++
		}
	}
	return n
}

func TestShapesCoverExactlyTheirSamples(t *testing.T) {
	paint := Brush{Effect: Paint, Ground: terrain.Concrete}
	for name, c := range map[string]struct {
		shape Shape
		want  int
	}{
		"a box":               {Box(at(20, 15), at(10, 10)), 11 * 6},
		"a box over the edge": {Box(at(-9, -9), at(1, 1)), 4},
		"an even line":        {Line(at(5, 5), at(5, 14), 4), 4 * 10},
		"an odd line":         {Line(at(5, 5), at(14, 5), 3), 3 * 10},
		"an L":                {Polygon{at(0, 0), at(9, 0), at(9, 4), at(4, 4), at(4, 9), at(0, 9)}, 75},
	} {
		d := blank(40)
		if d.Apply(paint, c.shape); countGround(d, terrain.Concrete) != c.want {
			t.Errorf("%s covers %d samples, want %d", name, countGround(d, terrain.Concrete), c.want)
		}
	}
}

func TestAFillStopsAtOtherGroundAndOtherHeights(t *testing.T) {
	d := blank(40)
	d.Apply(Brush{Effect: Paint, Ground: terrain.Asphalt}, Box(at(10, 0), at(11, 40)))
	mud := Brush{Effect: Paint, Ground: terrain.Mud}
	if d.Apply(mud, d.Flood(mud, at(3, 3))); countGround(d, terrain.Mud) != 400 {
		t.Errorf("filled %d samples", countGround(d, terrain.Mud))
	}
	d.Apply(Brush{Effect: Raise, Amount: 2}, Box(at(20, 20), at(30, 30)))
	lift := Brush{Effect: Flatten, Level: 5, Tolerance: 0.5, Edge: 4}
	d.Apply(lift, d.Flood(lift, at(25, 25)))
	if f := d.Map.Terrain; f.At(20, 30) != 500 || f.At(32, 25) != 300 || f.At(34, 25) != 100 {
		t.Errorf("the top is at %d cm, its bank at %d and the plain at %d", f.At(20, 30), f.At(32, 25), f.At(34, 25))
	}
}

func TestARampJoinsTwoHeightsEvenly(t *testing.T) {
	d := blank(40)
	d.Apply(Brush{Effect: Raise, Amount: 4}, Box(at(20, 0), at(40, 40)))
	d.Ramp(Brush{Size: 5}, at(6, 20), at(26, 20))
	for x := 6; x <= 26; x++ {
		if got := d.Map.Terrain.At(x, 22); int(got) != 100+20*(x-6) {
			t.Fatalf("%d cm at %d m", got, x)
		}
	}
	if d.Map.Terrain.Rise(19, 24) != 400 {
		t.Error("the cliff beside the ramp is gone")
	}
}

func TestARoadKeepsToItsGradeOverCliffsAndWater(t *testing.T) {
	d := blank(160)
	d.Apply(Brush{Effect: Raise, Amount: 8}, Box(at(40, 0), at(70, 160)))
	d.Apply(Brush{Effect: Lower, Amount: 4}, Box(at(100, 0), at(120, 160)))
	guides := []fixed.Vec{at(5, 30), at(85, 50), at(150, 120)}
	d.Road(Brush{Size: 8, Edge: 4, Grade: 0.15, Ground: terrain.Asphalt, Recolour: true}, guides)
	line := stations(Curve(guides))
	for _, p := range line[1 : len(line)-2] {
		for _, aside := range []float64{-2, 0, 2} {
			s := d.Map.Terrain.Sample(at(p.x, p.y+aside))
			if s.Ground != terrain.Asphalt || s.Height < causeway || s.SlopeX*s.SlopeX+s.SlopeY*s.SlopeY > 17*17 {
				t.Fatalf("at %v the road is %+v", p, s)
			}
		}
	}
}

func TestScatterKeepsOffRoadsWaterAndWalls(t *testing.T) {
	d := blank(60)
	d.Apply(Brush{Effect: Paint, Ground: terrain.Asphalt}, Box(at(0, 0), at(15, 60)))
	d.Apply(Brush{Effect: Lower, Amount: 3}, Box(at(45, 0), at(60, 60)))
	_ = d.Add(Group{Drawn(arena.NewObject(arena.Building, at(0, 0)), at(0, 0), at(60, 20))})
	seeds := Seeds{[]arena.Kind{arena.Tree, arena.Boulder}, 200, 5, 1}
	sowing := d.Sow(seeds, at(30, 30))
	_ = sowing.Drag(at(30, 30))
	sown := slices.Clone(d.Map.Objects[1:])
	if _ = sowing.Drag(at(31, 30)); len(sown) < 30 || len(d.Map.Objects) != len(sown)+1 {
		t.Fatalf("%d objects, and %d after lingering", len(sown), len(d.Map.Objects)-1)
	}
	for _, o := range sown {
		if o.Pos.X < 15*fixed.Metre || o.Pos.X > 45*fixed.Metre || o.Pos.Y < 21*fixed.Metre {
			t.Errorf("a %v at %v", o.Kind, pointOf(o.Pos))
		}
	}
	if d.Sow(seeds, at(30, 30)).Weed(at(30, 30)); len(d.Map.Objects) != 1 {
		t.Errorf("weeding left %d", len(d.Map.Objects))
	}
}

func TestAnObjectInTheMiddleHasATwinOnlyWhileItIsDraggedAway(t *testing.T) {
	for symmetry := HalfTurn; symmetry < SymmetryCount; symmetry++ {
		d := blank(60)
		d.Symmetry = symmetry
		_ = d.Add(Group{arena.NewObject(arena.Bush, at(30, 30))})
		d.Commit()
		held := d.Selected()
		for _, by := range []fixed.Vec{at(1, 2), at(5, 7), {}, at(-3, -3)} {
			d.Replace(held.Moved(by))
			want := held.Moved(by)
			if by != (fixed.Vec{}) {
				want = append(want, d.image(want[0]))
			}
			if !slices.Equal(d.Map.Objects, want) {
				t.Fatalf("symmetry %d, moved by %v: the map has %+v", symmetry, by, d.Map.Objects)
			}
		}
		d.Select(0, 1)
		if d.Replace(d.Selected().Moved(at(4, 4))); len(d.Map.Objects) != 2 {
			t.Errorf("symmetry %d: moving both of a pair left %d objects", symmetry, len(d.Map.Objects))
		}
		if d.Undo(); !slices.Equal(d.Map.Objects, held) {
			t.Errorf("symmetry %d: undoing left %+v", symmetry, d.Map.Objects)
		}
	}
}

func TestAHouseIsEnteredByItsDoorAndANewDoorCutsItsGap(t *testing.T) {
	for symmetry := HalfTurn; symmetry < SymmetryCount; symmetry++ {
		d := blank(60)
		d.Symmetry = symmetry
		_ = d.Add(House(at(5, 5), at(21, 15), [3]uint8{}))
		gets := func(p fixed.Vec) bool {
			reach := arena.NewReach(d.Map, arena.PersonRadius)
			return !reach.Blocked(p) && !reach.Blocked(d.Opposite(p))
		}
		if !gets(at(13, 15)) || gets(at(8, 5)) {
			t.Fatal("the door is shut, or a wall is open")
		}
		_ = d.Place(arena.NewObject(arena.Door, at(8, 5.4)))
		if door := d.Selected()[0]; !gets(at(8, 5)) || gets(at(10.5, 5)) || door.Kind != arena.Door || door.Pos != at(8, 5) {
			t.Errorf("the new door is %+v", door)
		}
		if all := d.withTwins(d.Map.Objects); len(all) > len(d.Map.Objects) {
			t.Errorf("symmetry %d: %+v is missing", symmetry, all[len(all)-1])
		}
		if roof := d.Pick(at(9, 9), 0, true); len(d.Under(roof)) != len(d.Map.Objects)/2 || d.Map.Objects[d.Pick(at(9, 9), 0, false)].Kind != arena.Planks {
			t.Errorf("the roof takes %d of %d objects", len(d.Under(roof)), len(d.Map.Objects))
		}
	}
}

// yard has a peak and a muddy spot, with a picture on it, in the area from (10, 10) to (20, 16).
func yard() *Draft {
	d := blank(60)
	d.Apply(Brush{Effect: Raise, Amount: 2}, Box(at(18, 11), at(18, 11)))
	d.Apply(Brush{Effect: Paint, Ground: terrain.Mud}, Box(at(12, 14), at(12, 14)))
	_, _ = d.AddImage(picture(1))
	o := arena.NewObject(arena.Picture, at(12, 14))
	o.Image, _ = d.AddImage(picture(2))
	_ = d.Add(Group{o})
	d.Commit()
	d.SelectArea(at(20, 16), at(10, 10))
	return d
}

func TestAnAreaIsMovedTurnedAndMirroredWithItsObjects(t *testing.T) {
	d := yard()
	before := d.Map.Clone()
	expect := func(peak, mud image.Point, angle fixed.Angle) {
		t.Helper()
		f, o := d.Map.Terrain, d.Map.Objects[0]
		if f.At(peak.X, peak.Y) != 300 || f.Ground(mud.X, mud.Y) != terrain.Mud || countGround(d, terrain.Mud) != 1 || f.At(18, 11) != 100 ||
			len(d.Map.Objects) != 1 || o.Pos != placeOf(mud) || o.Angle != angle {
			t.Fatalf("want the peak at %v and the mud at %v; the picture is %+v", peak, mud, o)
		}
	}
	_ = d.MoveArea(func(p *Pose) { p.At = at(40, 40) })
	expect(image.Pt(43, 38), image.Pt(37, 41), 0)
	_ = d.MoveArea(func(p *Pose) { p.Angle += fixed.QuarterTurn })
	expect(image.Pt(42, 43), image.Pt(39, 37), fixed.QuarterTurn)
	_ = d.MoveArea((*Pose).Flip)
	expect(image.Pt(38, 43), image.Pt(41, 37), fixed.QuarterTurn)
	if d.Undo(); !d.Map.Equal(before) || d.Area() != nil {
		t.Error("one undo doesn't put it back")
	}
}

func TestAPrefabBringsItsLandAndImagesToAnotherMap(t *testing.T) {
	folder, from := t.TempDir(), yard()
	if err := SavePrefab(folder, "../Yard", from.CopyArea()); err != nil {
		t.Fatal(err)
	}
	if err := SavePrefab(folder, "Bare", from.CopyObjects()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "broken.hsmap"), []byte("no map"), 0o644); err != nil {
		t.Fatal(err)
	}
	prefabs, err := Prefabs(folder)
	if len(prefabs) != 2 || prefabs[0].Name != "../Yard" || err == nil || !strings.Contains(err.Error(), "broken.hsmap") {
		t.Fatalf("found %d: %v", len(prefabs), err)
	}
	for i, peak := range []terrain.Centimetres{900, 700} {
		d := blank(30)
		d.Map.Terrain.Fill(700, terrain.Sand)
		prefabs[i].At = at(15, 15)
		if err := d.Paste(prefabs[i].Clip); err != nil {
			t.Fatal(err)
		}
		if lowest, highest := d.Map.Terrain.Range(); lowest != 700 || highest != peak || len(d.Map.Objects) != 1 ||
			!slices.Equal(d.Map.Images, []arena.Image{picture(2)}) || d.Map.Validate() != nil {
			t.Errorf("%s: heights from %d to %d, with %+v", prefabs[i].Name, lowest, highest, d.Map.Objects)
		}
	}
}

func TestALargeNoisyImageIsShrunkToFitAMap(t *testing.T) {
	pixels, path := image.NewNRGBA(image.Rect(0, 0, 512, 512)), filepath.Join(t.TempDir(), "noise.png")
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels.Pix)
	for _, c := range []struct {
		source image.Image
		want   image.Point
	}{{pixels, image.Pt(448, 448)}, {image.NewGray(image.Rect(0, 0, 1024, 8)), image.Pt(512, 4)}, {image.NewGray(image.Rect(0, 0, 9000, 1)), image.Point{}}} {
		var file bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, c.source); err != nil || os.WriteFile(path, file.Bytes(), 0o644) != nil {
			t.Fatal(err)
		}
		got, shrunk, err := ReadImage(path)
		_, refusal := got.Pixels()
		if size, _ := got.Size(); size != c.want || (err == nil) != shrunk || (err == nil) != (refusal == nil) {
			t.Errorf("%v became %v: %v, %v", c.source.Bounds(), size, err, refusal)
		}
	}
}

func TestAnUnchangedMapOfVersion1KeepsItsBytes(t *testing.T) {
	// It has no name, which saving would otherwise give it.
	path, old := filepath.Join(t.TempDir(), "old.hsmap"), &arena.Map{Terrain: blank(9).Map.Terrain}
	if err := arena.Save(path, old); err != nil {
		t.Fatal(err)
	}
	_, before, _ := arena.Load(path)
	d, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, undone := range []bool{false, true} {
		if d.Apply(Brush{Effect: Raise, Amount: 1}, Box(at(1, 1), at(2, 2))); undone {
			d.Undo()
			d.Undo()
		}
		d.Commit()
		err := d.Write(path)
		_, after, _ := arena.Load(path)
		if header, _ := arena.DecodeHeader(after); err != nil || header.Version != 1 || bytes.Equal(before, after) != undone {
			t.Errorf("undone: %v; saved as version %d: %v", undone, header.Version, err)
		}
	}
}

// strokes are each about a second of work with a tool, 60 m long.
var strokes = map[string]func(*Draft){
	"raise":     func(d *Draft) { drag(d, Raise) },
	"noise":     func(d *Draft) { drag(d, Roughen) },
	"symmetric": func(d *Draft) { d.Symmetry = HalfTurn; drag(d, Raise) },
	"box": func(d *Draft) {
		d.Apply(Brush{Effect: Raise, Amount: 1, Edge: 3, Recolour: true}, Box(at(50, 50), at(110, 66)))
	},
	"road": func(d *Draft) {
		d.Road(Brush{Size: 8, Edge: 4, Grade: 0.1, Ground: terrain.Asphalt, Recolour: true}, []fixed.Vec{at(50, 50), at(80, 60), at(110, 50)})
	},
	"scatter": func(d *Draft) {
		sowing := d.Sow(Seeds{[]arena.Kind{arena.Tree}, 16, 4, 1}, at(50, 50))
		for i := range 60 {
			_ = sowing.Drag(at(50+float64(i), 50))
		}
	},
}

func drag(d *Draft, effect Effect) {
	s := d.Touch(Brush{Effect: effect, Size: 16, Strength: 0.5, Grain: 8, Recolour: true}, at(50, 50))
	for i := range 60 {
		s.Drag(at(50+float64(i), 50), time.Second/60)
	}
}

func TestAStrokeAllocatesAlikeOnSmallAndLargeMaps(t *testing.T) {
	small, large := blank(256), blank(1024)
	for name, stroke := range strokes {
		allocations := func(d *Draft) int {
			return alloctest.Count(func() {
				d.Symmetry = NoSymmetry
				stroke(d)
				d.Undo()
			})
		}
		// A Go map's growth depends a little on its random seed.
		if a, b := allocations(small), allocations(large); a != b && (name != "road" || b > a+8) {
			t.Errorf("%s: %v allocations against %v", name, a, b)
		}
	}
}

// BenchmarkStroke times a stroke of each tool, and undoing it.
func BenchmarkStroke(b *testing.B) {
	drafts := []*Draft{blank(256), blank(4096)}
	for _, name := range []string{"raise", "noise", "symmetric", "box", "road", "scatter"} {
		for _, d := range drafts {
			b.Run(fmt.Sprint(name, "/", d.Map.Terrain.Width()), func(b *testing.B) {
				d.Symmetry = NoSymmetry
				b.ReportAllocs()
				for b.Loop() {
					strokes[name](d)
					d.Undo()
				}
			})
		}
	}
}
