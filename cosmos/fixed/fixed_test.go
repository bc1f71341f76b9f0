package fixed_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
)

func TestTrigonometryIsWithinOneStepOfTheTruth(t *testing.T) {
	for i := range 1 << 16 {
		a := fixed.Angle(i)
		sin, cos := math.Sincos(a.Radians())
		if math.Abs(a.Sin().Float()-sin) > 0.51/65536 || math.Abs(a.Cos().Float()-cos) > 0.51/65536 {
			t.Fatalf("angle %d: sine %d, cosine %d", a, a.Sin(), a.Cos())
		}
		if back := fixed.Polar(a, 4000*fixed.Metre).Angle(); back != a {
			t.Fatalf("angle %d comes back as %d", a, back)
		}
	}
}

func TestSqrtIsExactBesideSquares(t *testing.T) {
	random := fixed.Rand(1)
	for range 10000 {
		root := int64(random.Between(1, math.MaxInt32))
		if fixed.Sqrt(root*root) != root || fixed.Sqrt(root*root-1) != root-1 {
			t.Fatalf("wrong beside %d squared", root)
		}
	}
	if got := fixed.Sqrt(math.MaxInt64); got != 3037000499 {
		t.Errorf("root of the largest integer is %d", got)
	}
}

func TestRoundingFavoursNoDirection(t *testing.T) {
	for _, c := range [][3]int64{{3, 2, 2}, {-3, 2, -2}, {3, -2, -2}, {-3, -2, 2}, {4, 3, 1}, {-4, 3, -1}, {7, 0, 0}} {
		if got := fixed.DivRound(c[0], c[1]); got != c[2] {
			t.Errorf("%d/%d = %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestMapMatchesABuiltInMapUpToItsCapacity(t *testing.T) {
	type small = fixed.Map[int32, int32, [8]fixed.Entry[int32, int32]]
	var m small
	model := map[int32]int32{}
	random := fixed.Rand(2)
	for step := range int32(5000) {
		key := random.Between(0, 15)
		_, present := model[key]
		switch fits := present || len(model) < 8; {
		case random.Between(0, 2) == 0:
			m.Delete(key)
			delete(model, key)
		case m.Set(key, step) != fits:
			t.Fatalf("step %d: Set should report %v", step, fits)
		case fits:
			model[key] = step
		}
		var fresh small
		for _, key := range slices.Sorted(maps.Keys(model)) {
			fresh.Set(key, model[key])
		}
		if got, _ := m.Get(key); got != model[key] || m != fresh {
			t.Fatalf("step %d: %v, want %v", step, m.Entries(), model)
		}
	}
}

func ExampleVector() {
	var seats fixed.Vector[int32, [4]int32]
	for player := range int32(5) {
		if !seats.Push(player) {
			fmt.Println("no seat for", player)
		}
	}
	seats.Remove(0)
	fmt.Println(seats.Items())
	// Output:
	// no seat for 4
	// [1 2 3]
}

func ExamplePolar() {
	muzzle := fixed.Polar(fixed.Degrees(90), 2*fixed.Metre)
	fmt.Println(muzzle.X.Float(), muzzle.Y.Float())
	// Output: 0 2
}
