package link

import (
	"errors"
	"slices"
	"time"
)

// slotBytes is what may leave the queue at each time of a capacity trace.
const slotBytes = 1500

// Trace is one direction of a measured link. It starts when its Network or Relay is made, and loops.
// It reorders nothing, and any number of paths may share it.
type Trace struct {
	times  []time.Duration // of the slots, or at which the spells end
	spells []Spell
}

// Spell is a stretch of a delay trace: what is sent in it is lost with a chance, or takes so long.
type Spell struct {
	Length, Delay time.Duration
	Loss          float64
}

// NewCapacityTrace returns a trace in Mahimahi's model: at each time, 1,500 bytes may
// leave the queue. Times may repeat, and the last is the length of the loop.
func NewCapacityTrace(times []time.Duration) (*Trace, error) {
	if len(times) == 0 || times[0] < 0 || times[len(times)-1] == 0 || !slices.IsSorted(times) {
		return nil, errors.New("a trace's times must rise from zero or more, and end above zero")
	}
	return &Trace{times: slices.Clone(times)}, nil
}

// NewDelayTrace returns a trace of spells that follow one another.
func NewDelayTrace(spells []Spell) (*Trace, error) {
	if len(spells) == 0 || slices.ContainsFunc(spells, func(s Spell) bool { return s.Length <= 0 || s.Delay < 0 }) {
		return nil, errors.New("a trace needs spells, each with a length and no negative delay")
	}
	t, end := &Trace{spells: slices.Clone(spells)}, time.Duration(0)
	for _, s := range spells {
		end += s.Length
		t.times = append(t.times, end)
	}
	return t, nil
}

func (t *Trace) loop() time.Duration { return t.times[len(t.times)-1] }

// spell returns the zero Spell for a capacity trace.
func (t *Trace) spell(at time.Duration) Spell {
	if t.spells == nil {
		return Spell{}
	}
	i, _ := slices.BinarySearch(t.times, at%t.loop()+1)
	return t.spells[i]
}

// slotTime takes a slot's number, counted through all the loops.
func (t *Trace) slotTime(slot int) time.Duration {
	return time.Duration(slot/len(t.times))*t.loop() + t.times[slot%len(t.times)]
}

// playhead is how much of a trace one lane has used.
type playhead struct {
	trace      *Trace
	leaves     time.Duration // the last datagram
	slot, room int           // the slot that it left in, and the bytes to spare there
}

// pass returns when a datagram that is ready at a time leaves. As in Mahimahi, one may
// be spread over several slots, and a slot with nothing waiting is wasted.
func (p *playhead) pass(t *Trace, ready time.Duration, size int) time.Duration {
	if p.trace != t {
		*p = playhead{trace: t, leaves: -1}
	}
	if t.spells != nil {
		p.leaves = max(p.leaves, ready+t.spell(ready).Delay)
		return p.leaves
	}
	if p.leaves < ready {
		loops := int(max(ready-1, 0) / t.loop())
		i, _ := slices.BinarySearch(t.times, ready-time.Duration(loops)*t.loop())
		p.slot, p.room = loops*len(t.times)+i, slotBytes
	}
	for p.room -= size; p.room < 0; p.room += slotBytes {
		p.slot++
	}
	p.leaves = t.slotTime(p.slot)
	return p.leaves
}
