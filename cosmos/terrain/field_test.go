package terrain

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"hypersomnia/cosmos/fixed"
)

// shaped returns a field with the given height at each sample.
func shaped(width, height int, at func(x, y int) Centimetres) *Field {
	f, err := New(width, height)
	if err != nil {
		panic(err)
	}
	for i := range f.heights {
		f.heights[i] = at(i%width, i/width)
	}
	return f
}

func mustIsland(seed uint64, side int) *Field {
	f, err := Island(seed, side)
	if err != nil {
		panic(err)
	}
	return f
}

func TestNewRefusesSizesOutOfRange(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {1, -1}, {MaxSide + 1, 1}, {1, MaxSide + 1}} {
		if _, err := New(size[0], size[1]); err == nil {
			t.Errorf("made a field of %v", size)
		}
	}
}

func TestSampleInterpolatesAPlane(t *testing.T) {
	f := shaped(8, 8, func(x, y int) Centimetres { return Centimetres(40*x - 20*y) })
	f.SetGround(3, 2, Mud)
	got := f.Sample(fixed.Vec{X: fixed.Centimetres(275), Y: fixed.Centimetres(225)})
	if want := (Sample{Height: 65, SlopeX: 40, SlopeY: -20, Ground: Mud}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if outside := f.Sample(fixed.Vec{X: -9 * fixed.Metre, Y: 99 * fixed.Metre}); outside != (Sample{Height: -140}) {
		t.Errorf("outside the field: %+v", outside)
	}
}

func TestACliffRisesOverAMetre(t *testing.T) {
	for rise, want := range map[Centimetres]bool{100: false, 101: true, math.MinInt32: true} {
		f := shaped(2, 2, func(x, y int) Centimetres { return Centimetres(x*y) * rise })
		if got := f.Sample(fixed.Vec{}).Cliff; got != want || (f.Rise(0, 0) > CliffRise) != want {
			t.Errorf("a rise of %d cm: cliff is %v, and Rise is %d", rise, got, f.Rise(0, 0))
		}
	}
}

func TestAnEditRevisesOnlyTheChunksThatShowIt(t *testing.T) {
	f, _ := New(200, 100)
	f.Set(63, 10, 5)
	f.SetGround(150, 90, Rock)
	f.Set(10, 90, 0) // no change
	var got [2][4]bool
	for y := range got {
		for x := range got[y] {
			got[y][x] = f.Revision(x, y) != 0
		}
	}
	if want := [2][4]bool{{true, true}, {2: true}}; got != want {
		t.Errorf("revised %v, want %v", got, want)
	}
}

func TestIslandIsPinnedAndSurroundedBySea(t *testing.T) {
	f := mustIsland(1, 200)
	for i := range 200 {
		if max(f.At(i, 0), f.At(0, i), f.At(i, 199), f.At(199, i)) >= 0 {
			t.Fatalf("land touches the edge at %d", i)
		}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, f.heights)
	if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != "5689e364799ba1f6" {
		t.Errorf("the heights hash to %s", got)
	}
}
