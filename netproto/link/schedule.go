package link

import (
	"slices"
	"sort"
	"time"
)

// schedule holds things in flight by arrival time, ties in order of sending.
// Nearly every insertion is at the end, which makes a sorted slice cheap.
type schedule[T any] struct {
	entries []scheduled[T]
	head    int
}

type scheduled[T any] struct {
	at   time.Duration
	item T
}

func (s *schedule[T]) len() int { return len(s.entries) - s.head }

func (s *schedule[T]) add(at time.Duration, item T) {
	if s.head > len(s.entries)/2 {
		s.entries, s.head = slices.Delete(s.entries, 0, s.head), 0
	}
	waiting := s.entries[s.head:]
	i := sort.Search(len(waiting), func(i int) bool { return waiting[i].at > at })
	s.entries = slices.Insert(s.entries, s.head+i, scheduled[T]{at, item})
}

// next returns the earliest arrival time. The schedule must not be empty.
func (s *schedule[T]) next() time.Duration { return s.entries[s.head].at }

// due removes the earliest item, if it has arrived by now.
func (s *schedule[T]) due(now time.Duration) (item T, ok bool) {
	if s.len() == 0 || s.next() > now {
		return item, false
	}
	s.head++
	return s.entries[s.head-1].item, true
}

// pool recycles values so that steady traffic allocates nothing.
type pool[T any] struct{ free []*T }

func (p *pool[T]) get() *T {
	if len(p.free) == 0 {
		return new(T)
	}
	item := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return item
}

func (p *pool[T]) put(item *T) { p.free = append(p.free, item) }
