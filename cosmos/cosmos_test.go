package cosmos_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func refusal[T any]() string { return panicOf(func() { cosmos.NewStore[T](cosmos.New(), "s", 1) }) }

func TestOnlyPlainDataIsStored(t *testing.T) {
	type padded struct {
		A uint8
		B uint32
	}
	type trailing struct {
		A uint32
		B uint8
	}
	type nested struct{ Inner [2]struct{ Speed float32 } }
	for want, got := range map[string]string{
		"kind ptr":                           refusal[struct{ P *int32 }](),
		"kind slice":                         refusal[struct{ S []byte }](),
		"kind string":                        refusal[string](),
		"kind map":                           refusal[map[int32]int32](),
		"kind bool":                          refusal[struct{ B bool }](),
		"kind int,":                          refusal[[2]int](),
		"kind uintptr":                       refusal[uintptr](),
		"Inner[].Speed is of kind float32":   refusal[nested](),
		"3 bytes of hidden padding before B": refusal[padded](),
		"3 bytes of hidden padding at its":   refusal[trailing](),
		"has no size":                        refusal[struct{}](),
		"over 1 GiB":                         panicOf(func() { cosmos.NewTable[uint64](cosmos.New(), "s", 1<<28) }),
		`already a store named "odd"`:        panicOf(func() { cosmos.NewTable[uint64](newWorld().Cosmos, "odd", 1) }),
		"different stores":                   panicOf(func() { newWorld().CopyFrom(cosmos.New()) }),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFullStoreRefusesAndAStaleIDFindsNothing(t *testing.T) {
	c := cosmos.New()
	s := cosmos.NewStore[int32](c, "s", 2)
	old, _ := s.Add(1)
	s.Add(2)
	hash := c.Hash()
	if id, ok := s.Add(3); ok || id != (cosmos.ID{}) || c.Hash() != hash {
		t.Fatalf("a full store gave %v", id)
	}
	s.Remove(old)
	if freed := (cosmos.ID{Slot: old.Slot, Generation: old.Generation + 1}); s.Get(freed) != nil {
		t.Error("a free slot can be read")
	}
	reused, ok := s.Add(4)
	s.Remove(old)
	if !ok || reused.Slot != old.Slot || *s.Get(reused) != 4 || s.Len() != 2 {
		t.Errorf("the slot was reused as %v", reused)
	}
	for _, id := range []cosmos.ID{old, {}, {Slot: 1 << 31, Generation: 1}} {
		if s.Get(id) != nil || s.Edit(id) != nil {
			t.Errorf("%v finds something", id)
		}
	}
}

func TestAnyMixOfEditsClonesAndRollbacksKeepsBytesAndHashesRight(t *testing.T) {
	for seed := range 20 {
		random := fixed.Rand(seed)
		worlds := []*world{newWorld(), newWorld(), newWorld()}
		for step := range 500 {
			// Mostly the same two, so that rollbacks are often incremental.
			a, b := worlds[random.Between(0, 8)/4], worlds[random.Between(0, 8)/4]
			want := b.clone()
			switch random.Between(0, 9) {
			case 0:
				a.CopyFrom(b.Cosmos)
			case 1, 2, 3:
				a.Rollback(b.Cosmos)
			case 4, 5:
				if a.Hash() != a.Rehash() || (a.Hash() == b.Rehash()) != a.Equal(b.Cosmos) {
					t.Fatalf("seed %d, step %d: the cached hash is wrong", seed, step)
				}
				continue
			default:
				a.churn(&random, 4)
				continue
			}
			// Growing shows any bytes left behind beyond the old length.
			got := a.clone()
			if step%5 == 0 {
				got = a
				got.events.Resize(500)
				want.events.Resize(500)
			}
			if !got.Equal(want.Cosmos) {
				t.Fatalf("seed %d, step %d: %v", seed, step, cosmos.Diff(got.Cosmos, want.Cosmos, 3))
			}
		}
	}
}

func TestAWriteWithoutEditIsCaughtByRehashAndSkippedByRollback(t *testing.T) {
	a, b := newWorld(), newWorld()
	a.events.Resize(500)
	b.Rollback(a.Cosmos)
	b.Hash()
	*b.events.Get(0), *b.events.Edit(499) = 1, 1
	if b.Hash() == b.Rehash() {
		t.Error("Rehash trusted the cache")
	}
	if b.Rollback(a.Cosmos); *b.events.Get(0) != 1 || *b.events.Get(499) != 0 {
		t.Error("the rollback should have copied the edited page alone")
	}
}

func TestTheHashCoversPlaceAndLength(t *testing.T) {
	seen := map[uint64]bool{}
	for _, c := range [][2]int{{256, 0}, {256, 128}, {256, 1}, {257, 0}, {384, 0}} {
		w := newWorld()
		w.events.Resize(c[0])
		*w.events.Edit(c[1]) = 7
		if seen[w.Hash()] {
			t.Errorf("length %d with item %d set repeats a hash", c[0], c[1])
		}
		seen[w.Hash()] = true
	}
}

func TestANewEmptyStoreChangesNoHashDigestOrDelta(t *testing.T) {
	old, next := churned(1, 100), newWorld()
	cosmos.NewStore[int32](next.Cosmos, "later", 10)
	if err := next.ApplyDelta(old.AppendDelta(nil, newWorld().Cosmos)); err != nil {
		t.Fatal(err)
	}
	var a, b bytes.Buffer
	if old.WriteCanonical(&a) != nil || next.WriteCanonical(&b) != nil || a.Len() < old.Size() {
		t.Fatalf("wrote %d bytes for a cosmos of %d", a.Len(), old.Size())
	}
	if old.Hash() != next.Hash() || !bytes.Equal(a.Bytes(), b.Bytes()) {
		t.Error("an empty store left a trace")
	}
}

func TestDiffNamesStoreSlotAndField(t *testing.T) {
	a := newWorld()
	a.units.Add(unit{})
	id, _ := a.units.Add(unit{})
	a.events.Resize(2)
	b := a.clone()
	*b.units.Edit(id) = unit{Pos: fixed.Vec{Y: -5}, Ammo: [2]int16{1: 30}, Angle: 65535, mood: -1}
	*b.events.Edit(1) = 1 << 63
	b.events.Resize(3)
	want := []string{
		"units[1].Pos.Y: 0 against -5", "units[1].Ammo[1]: 0 against 30", "units[1].Angle: 0 against 65535",
		"units[1].mood: 0 against -1", "events[1].value: 0 against 9223372036854775808", "events[2].length: 2 against 3",
	}
	for limit := range len(want) + 2 {
		var got []string
		for _, d := range cosmos.Diff(a.Cosmos, b.Cosmos, limit) {
			got = append(got, d.String())
		}
		if !slices.Equal(got, want[:min(limit, len(want))]) {
			t.Errorf("limit %d: %q", limit, got)
		}
	}
}

func TestAHashedCosmosCanBeSharedByReaders(t *testing.T) {
	base := churned(1, 200)
	base.Hash()
	var readers sync.WaitGroup
	for seed := range 4 {
		readers.Go(func() {
			w, random := base.clone(), fixed.Rand(seed)
			w.churn(&random, 20)
			if err := base.clone().ApplyDelta(w.AppendDelta(nil, base.Cosmos)); err != nil {
				t.Error(err)
			}
		})
	}
	readers.Wait()
}

func TestNothingAllocatesInSteadyState(t *testing.T) {
	a, b, c, random := churned(1, 500), newWorld(), newWorld(), fixed.Rand(1)
	delta := make([]byte, 0, 1<<16)
	work := func() {
		b.Rollback(a.Cosmos)
		c.CopyFrom(a.Cosmos)
		a.churn(&random, 10)
		if err := c.ApplyDelta(a.AppendDelta(delta, b.Cosmos)); err != nil {
			t.Fatal(err)
		}
	}
	if allocations := testing.AllocsPerRun(200, work); allocations != 0 {
		t.Errorf("%g allocations a round", allocations)
	}
}
