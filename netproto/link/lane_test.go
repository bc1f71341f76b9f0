package link

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const lost = -1

// fates sends a datagram of a size with its headers at each time, and returns when each arrives. Times are in milliseconds.
func fates(c Conditions, size int, times ...int) (arrive []int) {
	var l lane
	rng := rand.New(rand.NewPCG(1, 0))
	for _, at := range times {
		if arrivals, copies := l.carry(&c, rng, time.Duration(at)*time.Millisecond, size-HeaderBytes); copies == 0 {
			arrive = append(arrive, lost)
		} else {
			arrive = append(arrive, int(arrivals[0].Milliseconds()))
		}
	}
	return arrive
}

func TestDatagramsWaitTheirTurn(t *testing.T) {
	const ms = time.Millisecond
	capacity, err := NewCapacityTrace([]time.Duration{10 * ms, 10 * ms, 50 * ms, 100 * ms})
	if err != nil {
		t.Fatal(err)
	}
	delays, err := NewDelayTrace([]Spell{{Length: 10 * ms, Delay: 30 * ms}, {Length: 20 * ms, Delay: ms}, {Length: 70 * ms, Loss: 1}})
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		c           Conditions
		sent, wants []int
	}{
		"a full queue drops":                     {Conditions{Delay: 5 * ms, Bandwidth: 80_000, Queue: 2000}, []int{0, 0, 0, 100, 900}, []int{105, 205, lost, 305, 1005}},
		"datagrams share and straddle slots":     {Conditions{Trace: capacity}, []int{0, 0, 0, 0, 0, 0, 0}, []int{10, 10, 10, 50, 100, 100, 110}},
		"an unused slot is wasted, and it loops": {Conditions{Trace: capacity, Delay: ms}, []int{11, 100, 200, 720}, []int{51, 101, 201, 751}},
		"delays keep their order":                {Conditions{Trace: delays}, []int{0, 10, 29, 30, 99, 100}, []int{30, 30, 30, lost, lost, 130}},
	} {
		if got := fates(test.c, 1000, test.sent...); !slices.Equal(got, test.wants) {
			t.Errorf("%s: arrived at %v, want %v", name, got, test.wants)
		}
	}
}

func TestBurstsKeepTheirShareAndLengthAtAnyPacketRate(t *testing.T) {
	for _, gap := range []int{4, 16} {
		var times []int
		for at := 0; at < 600_000; at += gap {
			times = append(times, at)
		}
		arrive, dropped, bursts := fates(Conditions{Loss: 0.2, Burst: 200 * time.Millisecond}, 100, times...), 0, 0
		for i, at := range arrive {
			if at == lost {
				if dropped++; i == 0 || arrive[i-1] != lost {
					bursts++
				}
			}
		}
		if share, length := float64(dropped)/float64(len(times)), dropped*gap/bursts; share < 0.17 || share > 0.23 || length < 170 || length > 240 {
			t.Errorf("a datagram every %d ms: %.3f lost in bursts of %d ms", gap, share, length)
		}
	}
}

func TestATraceThatCannotLoopIsRefused(t *testing.T) {
	for _, times := range [][]time.Duration{nil, {0}, {2, 1}, {-1, 1}} {
		if _, err := NewCapacityTrace(times); err == nil {
			t.Errorf("%v was accepted", times)
		}
	}
	if _, err := NewDelayTrace([]Spell{{}}); err == nil {
		t.Error("a spell of no length was accepted")
	}
}
