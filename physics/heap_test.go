package physics

import (
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

var heapSpot = fixed.Vec{X: 4 * fixed.Metre, Y: 4 * fixed.Metre}

// heap puts every body and wall in one spot, as a forged state could.
func heap(t *testing.T, awake, asleep, walls int) (*Bodies, *Stepper) {
	t.Helper()
	ball := Circle(fixed.Metre / 2)
	scene, err := NewScene(heapSpot.Add(heapSpot), []Kind{{Shape: ball, Kilograms: 80, Layer: 1, Hits: 1}},
		slices.Repeat([]Wall{{Shape: ball, Pos: heapSpot}}, walls))
	if err != nil {
		t.Fatal(err)
	}
	b, s := NewBodies(cosmos.New(), scene, awake+asleep), NewStepper()
	t.Cleanup(s.Close)
	for range asleep {
		b.AddAsleep(Body{Pos: heapSpot})
	}
	for range awake {
		b.Add(Body{Pos: heapSpot})
	}
	return b, s
}

func TestAHeapsSleepersAreListedOnceAndNotForEachBodyAwake(t *testing.T) {
	b, s := heap(t, 200, 200, 0)
	if s.Step(b); len(s.movers) != 400 || cap(s.nearby) > 400 {
		t.Errorf("%d movers, found with room for %d", len(s.movers), cap(s.nearby))
	}
}

func TestAHeapsPairsAreBounded(t *testing.T) {
	const bodies = 20_000
	b, s := heap(t, bodies, 0, maxPairs)
	for id, body := range b.eachAwake() {
		s.join(b.scene, id, body)
	}
	if s.pairBodies(bodies); len(s.pairs) < maxStepPairs || len(s.pairs) > maxStepPairs+maxPairs {
		t.Errorf("%d pairs of bodies", len(s.pairs))
	}
	if s.pairWalls(b, bodies); len(s.pairs) > 2*maxStepPairs+bodies || !s.members[bodies-1].walled {
		t.Errorf("%d pairs in all; the last body is swept against walls: %v", len(s.pairs), s.members[bodies-1].walled)
	}
}

func TestRaysThroughAHeapHitAsTheyWouldAloneInBoundedMemory(t *testing.T) {
	b, s := heap(t, 500, 500, 0)
	var rays []Ray
	var alone []Hit
	for i := range 100 {
		rays = append(rays, Ray{From: heapSpot.Add(fixed.Polar(fixed.Degrees(3*i), 3*fixed.Metre)), To: heapSpot, Mask: Layers(min(i%10, 1))})
		alone = append(alone, s.Cast(b, rays[i:])...)
	}
	if together := s.Cast(b, rays); !slices.Equal(together, alone) || !together[99].Found {
		t.Errorf("together %v, alone %v", together, alone)
	}
	if cap(s.pairs) > 2*batchPairs {
		t.Errorf("room for %d pairs", cap(s.pairs))
	}
}

// longestChain is what one search of the index, or one waking, may have to walk.
func longestChain(b *Bodies) (longest int) {
	for _, next := range b.buckets.All() {
		length := 0
		for ; next != 0; next = b.store.All()[next-1].sleep {
			length++
		}
		longest = max(longest, length)
	}
	return longest
}

func TestAHeapCannotLengthenASearchOfTheSleepers(t *testing.T) {
	b, _ := heap(t, 0, 4*maxChain, 0)
	if got, awake := longestChain(b), len(b.Awake(nil)); got != maxChain || awake != 3*maxChain {
		t.Fatalf("the longest chain has %d bodies, and %d are awake", got, awake)
	}
	if err := b.Validate(); err != nil {
		t.Fatal(err)
	}

	forged := b.Awake(nil)[0]
	b.toggle(forged)
	b.link(forged, b.store.Edit(forged))
	if err := b.Validate(); err == nil || !strings.Contains(err.Error(), "heaped") {
		t.Errorf("a longer chain gives %v", err)
	}
}
