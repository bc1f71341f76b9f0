package profile

import (
	"time"

	"hypersomnia/game/internal/sim/rules"
)

// Part is a kind of work. The first parts are the systems of rules.Step.
type Part uint8

// The parts outside a step.
const (
	Clone = Part(rules.SystemCount) + iota
	Hash
	Bots
	Send

	PartCount
)

// String returns the part's name.
func (p Part) String() string {
	if p < Clone {
		return rules.System(p).String()
	}
	return [...]string{"clone", "hash", "bots", "send"}[p-Clone]
}

// Times is how long each part took, summed over one tick.
type Times [PartCount]time.Duration

// Total returns the sum of all parts.
func (t *Times) Total() (sum time.Duration) {
	for _, d := range t {
		sum += d
	}
	return sum
}

// Meter is a stopwatch with a lap for each part.
type Meter struct {
	// Now is the clock. Without one, the meter costs nothing and reads zero.
	Now func() time.Time

	times   Times
	part    Part
	running bool
	since   time.Time
}

// Start stops the part that is being timed, if any, and starts another.
func (m *Meter) Start(p Part) {
	if m.Now != nil {
		m.Stop()
		m.part, m.running = p, true
	}
}

// Stop stops the part that is being timed.
func (m *Meter) Stop() {
	if m.Now == nil {
		return
	}
	now := m.Now()
	if m.running {
		m.times[m.part] += now.Sub(m.since)
	}
	m.since, m.running = now, false
}

// Watch times every step of a world.
func (m *Meter) Watch(w *rules.World) {
	if m.Now == nil {
		return
	}
	w.Trace = func(s rules.System) {
		if s == rules.SystemCount {
			m.Stop()
		} else {
			m.Start(Part(s))
		}
	}
}

// Take returns the times since the last call.
func (m *Meter) Take() Times {
	times := m.times
	m.times = Times{}
	return times
}
