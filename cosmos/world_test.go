package cosmos_test

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
)

type unit struct {
	Pos    fixed.Vec
	Target cosmos.ID
	Ammo   [2]int16
	Angle  fixed.Angle
	Flags  uint8
	mood   int8
	Score  int64
}

// world has items of whole words, of an odd size, and larger than a page.
type world struct {
	*cosmos.Cosmos
	units  *cosmos.Store[unit]
	odd    *cosmos.Table[[3]uint8]
	large  *cosmos.Table[[300]int32]
	events *cosmos.Table[uint64]
}

func newWorld() *world {
	c := cosmos.New()
	return &world{
		Cosmos: c,
		units:  cosmos.NewStore[unit](c, "units", 200),
		odd:    cosmos.NewTable[[3]uint8](c, "odd", 1001),
		large:  cosmos.NewTable[[300]int32](c, "large", 3),
		events: cosmos.NewTable[uint64](c, "events", 500),
	}
}

func (w *world) clone() *world {
	clone := newWorld()
	clone.CopyFrom(w.Cosmos)
	return clone
}

// churn makes so many random changes of every sort.
func (w *world) churn(random *fixed.Rand, changes int) {
	pick := func(n int) int { return int(random.Between(0, int32(n-1))) }
	for range changes {
		value := random.Uint64() >> pick(64)
		id, _ := w.units.At(pick(w.units.Slots()))
		switch pick(12) {
		case 0, 1, 2:
			w.units.Add(unit{Pos: fixed.Vec{X: fixed.Metres(value)}, Target: id, Score: -int64(value)})
		case 3:
			w.units.Remove(id)
		case 4, 5:
			if u := w.units.Edit(id); u != nil {
				u.Pos.Y -= fixed.Metres(value)
				u.mood++
			}
		case 6:
			w.odd.Resize(w.odd.Len() + pick(7) - 3 + pick(2)*(pick(800)-400))
		case 7, 8:
			if n := w.odd.Len(); n > 0 {
				w.odd.Edit(max(pick(n), pick(2)*(n-1)))[pick(3)] = uint8(value)
			}
		case 9:
			if w.large.Resize(pick(4)); w.large.Len() > 0 {
				w.large.Edit(pick(w.large.Len()))[pick(300)] = int32(value)
			}
		default:
			if w.events.Resize(pick(501)); w.events.Len() > 0 {
				*w.events.Edit(pick(w.events.Len())) = value
			}
		}
	}
}

func churned(seed, changes int) *world {
	w, random := newWorld(), fixed.Rand(seed)
	w.churn(&random, changes)
	return w
}
