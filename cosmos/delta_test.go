package cosmos_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

func TestADeltaTurnsAnyStateIntoAnyOther(t *testing.T) {
	for seed := range 300 {
		base, random := churned(seed, seed), fixed.Rand(seed+1000)
		next := base.clone()
		next.churn(&random, seed%40)
		for _, c := range [][2]*world{{base, next}, {next, base}, {newWorld(), next}, {next, newWorld()}} {
			got := c[0].clone()
			if err := got.ApplyDelta(c[1].AppendDelta(nil, c[0].Cosmos)); err != nil || !got.Equal(c[1].Cosmos) {
				t.Fatalf("seed %d: %v %v", seed, err, cosmos.Diff(got.Cosmos, c[1].Cosmos, 3))
			}
		}
	}
}

// mustRefuse demands an error that leaves the cosmos as it was.
func mustRefuse(t *testing.T, base *world, delta []byte) error {
	t.Helper()
	w := base.clone()
	err := w.ApplyDelta(delta)
	if err == nil || !w.Equal(base.Cosmos) || w.Hash() != base.Rehash() {
		t.Fatalf("delta %x: error %v, changes %v", delta, err, cosmos.Diff(w.Cosmos, base.Cosmos, 3))
	}
	return err
}

func TestADamagedDeltaChangesNothing(t *testing.T) {
	base := churned(1, 60)
	delta := churned(2, 30).AppendDelta(nil, base.Cosmos)
	for i := range delta {
		_ = mustRefuse(t, base, delta[:i])
		flipped := slices.Clone(delta)
		flipped[i] ^= 1 << (i % 8)
		_ = mustRefuse(t, base, flipped)
	}
	_ = mustRefuse(t, base, append(delta, 0))
}

func TestARefusalNamesItsCause(t *testing.T) {
	base, next := churned(1, 60), churned(2, 60)
	delta := next.AppendDelta(nil, base.Cosmos)
	if err := mustRefuse(t, next, delta); !errors.Is(err, cosmos.ErrBaseline) {
		t.Errorf("with another baseline: %v", err)
	}
	if err := mustRefuse(t, base, append([]byte{2}, delta[1:]...)); !strings.Contains(err.Error(), "version 2") {
		t.Errorf("with a newer version: %v", err)
	}

	objection, w := errors.New("too many units"), base.clone()
	w.AddCheck(func() error { return objection })
	if err := w.ApplyDelta(delta); !errors.Is(err, objection) || !w.Equal(base.Cosmos) {
		t.Errorf("with a failing check: %v", err)
	}
}

func TestAForgedFreeListIsRefused(t *testing.T) {
	type forgery struct {
		slots             int
		generations, free []uint32
	}
	forge := func(f forgery) []byte {
		build := func(f forgery) *cosmos.Cosmos {
			c := cosmos.New()
			for i, items := range [][]uint32{make([]uint32, f.slots), f.generations, f.free} {
				table := cosmos.NewTable[uint32](c, []string{"s", "s.generations", "s.free"}[i], 8)
				table.Resize(len(items))
				for i, item := range items {
					*table.Edit(i) = item
				}
			}
			return c
		}
		return build(f).AppendDelta(nil, build(forgery{}))
	}
	for want, f := range map[string]forgery{
		"":                  {3, []uint32{2, 1, 2}, []uint32{2, 0}},
		"slot 1 is wrongly": {2, []uint32{2, 1}, []uint32{1}},
		"slot 9 is wrongly": {2, []uint32{2, 1}, []uint32{9}},
		"slot 0 is wrongly": {2, []uint32{2, 2}, []uint32{0, 0}},
		"disagree":          {2, []uint32{2, 1}, nil},
		"in number":         {1, []uint32{1, 1}, nil},
		"capacity is 4":     {5, []uint32{1, 1, 1, 1, 1}, nil},
	} {
		c := cosmos.New()
		cosmos.NewStore[uint32](c, "s", 4)
		if err := c.ApplyDelta(forge(f)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", f, err, want)
		}
	}
}

func TestTheFirstVersionOfTheFormatStaysReadable(t *testing.T) {
	golden, err := os.ReadFile("testdata/v1.delta")
	if err != nil {
		t.Fatal(err)
	}
	w, want := churned(1, 80), churned(2, 120)
	if got := want.AppendDelta(nil, w.Cosmos); !bytes.Equal(got, golden) {
		t.Errorf("the encoding has changed to %x", got)
	}
	if err := w.ApplyDelta(golden); err != nil || !w.Equal(want.Cosmos) {
		t.Errorf("the golden delta gives %v", err)
	}
}

func FuzzApplyDelta(f *testing.F) {
	base := churned(1, 60)
	for seed := range 4 {
		f.Add(churned(seed, 20*seed).AppendDelta(nil, base.Cosmos))
	}
	f.Fuzz(func(t *testing.T, delta []byte) {
		w := base.clone()
		if w.ApplyDelta(delta) != nil {
			// Nothing may be left beyond the lengths either.
			want := base.clone()
			for _, w := range []*world{w, want} {
				w.odd.Resize(1001)
				w.events.Resize(500)
			}
			if !w.Equal(want.Cosmos) {
				t.Fatal("a refused delta left changes")
			}
		}
		random := fixed.Rand(1)
		if w.churn(&random, 50); w.Hash() != w.Rehash() {
			t.Fatal("the cached hash is wrong")
		}
	})
}
