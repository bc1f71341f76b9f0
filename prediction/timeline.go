package prediction

import "time"

const (
	// firstMargin is how many ticks a clock starts ahead of a round trip, before it knows the jitter.
	firstMargin = 4
	// runaway is how far a clock may get beyond a round trip ahead. Much further, and the server drops its inputs.
	runaway = MaxLead - 7
)

// Pacer says when inputs are due. A [Clock] is one.
type Pacer interface {
	Due() time.Time
	Take(now time.Time) (tick Tick, due time.Time, ok bool)
	Report(ran, newest Tick)
}

// Timeline is a client's place in a match: the server's turns behind it, its own
// inputs ahead of those, and a clock. It keeps the clock where the server can
// steer it, and starts it again after an outage or a stall has put it out of reach.
//
// Whenever Take reports a tick: confirm the Turns that have come, call Steer, add
// the Inputs that are Owed, and send those that are unacknowledged, with the Gap.
type Timeline[Input, Turn any] struct {
	Turns  TurnQueue[Turn]
	Inputs InputSender[Input]
	// NewPacer, unless nil, is called in place of NewClock.
	NewPacer func(period time.Duration, first Tick, now time.Time) Pacer

	rate    int // ticks in a second
	clock   Pacer
	due     Tick
	heardAt time.Time
	first   Tick
	heard   bool // news since the first state
	guessed bool // the clock was started without any
}

// NewTimeline begins at the tick of the client's first state, in a game of rate ticks a second.
func NewTimeline[Input, Turn any](rate int, at Tick, now time.Time) *Timeline[Input, Turn] {
	t := &Timeline[Input, Turn]{rate: rate, heardAt: now}
	t.Turns.confirmed, t.Turns.newest, t.Inputs.head, t.Inputs.acked = at, at, at, at
	return t
}

// Start starts the clock, and returns the first tick whose input can reach the server in time.
func (t *Timeline[Input, Turn]) Start(now time.Time, roundTrip time.Duration) Tick {
	first := t.Turns.newest + t.ticks(roundTrip+t.Silence(now)) + firstMargin
	if t.clock == nil {
		t.first, t.guessed, t.Inputs.acked = first, !t.heard, first-1
	}
	if t.NewPacer != nil {
		t.clock = t.NewPacer(t.period(), first, now)
	} else {
		t.clock = NewClock(t.period(), first, now)
	}
	return first
}

// First returns the first tick whose input is sent, or 0 before Start.
func (t *Timeline[Input, Turn]) First() Tick { return t.first }

// Heard notes that the server has run a tick.
func (t *Timeline[Input, Turn]) Heard(ran Tick, now time.Time) {
	if ran > t.Turns.newest {
		t.Turns.newest, t.heardAt, t.heard = ran, now, true
	}
}

// Silence returns how long it is since Heard had news.
func (t *Timeline[Input, Turn]) Silence(now time.Time) time.Duration { return now.Sub(t.heardAt) }

// Ack takes the server's [InputQueue.Newest] as of a tick that it ran. That acknowledges inputs, and steers the clock.
func (t *Timeline[Input, Turn]) Ack(ran, newest Tick) {
	if t.clock != nil && newest != 0 && newest <= t.Inputs.head {
		t.Inputs.acked = max(t.Inputs.acked, newest)
		t.clock.Report(ran, newest)
	}
}

// Due returns when the next tick is due. Like Take, it needs a started clock.
func (t *Timeline[Input, Turn]) Due() time.Time { return t.clock.Due() }

// Take reports whether a new tick is due, and when it fell due.
func (t *Timeline[Input, Turn]) Take(now time.Time) (due time.Time, ok bool) {
	t.due, due, ok = t.clock.Take(now)
	return due, ok
}

// Steer reports whether the tick that was taken can be played. If the server has
// passed it, or it is too far ahead, the clock starts again and the tick is dropped.
func (t *Timeline[Input, Turn]) Steer(now time.Time, roundTrip time.Duration) bool {
	if t.guessed && t.heard {
		// A first state that had to be sent again was older than it seemed. Then the clock begins anew.
		if t.guessed = false; t.due < t.Turns.newest+t.ticks(roundTrip) {
			t.clock = nil
			t.Start(now, roundTrip)
			return false
		}
	}
	confirmed := t.Turns.confirmed
	if t.due <= confirmed || t.due > t.Turns.newest+t.ticks(roundTrip)+runaway && t.Silence(now) < t.period() {
		t.Start(now, roundTrip)
		return false
	}
	t.Inputs.head, t.Inputs.acked = max(t.Inputs.head, confirmed), max(t.Inputs.acked, confirmed)
	return true
}

// Owed returns how many inputs are to be added now: usually one, and more after a stall.
func (t *Timeline[Input, Turn]) Owed() int {
	if t.Inputs.head >= min(t.due, t.Turns.confirmed+HistoryTicks-1) {
		return 0
	}
	return int(t.due - t.Inputs.head)
}

// Gap returns the turns to ask the server for in this tick. Usually count is 0.
func (t *Timeline[Input, Turn]) Gap(roundTrip time.Duration) (first, count Tick) {
	return t.Turns.gap(t.Inputs.head, t.ticks(roundTrip))
}

func (t *Timeline[Input, Turn]) period() time.Duration { return time.Second / time.Duration(t.rate) }

func (t *Timeline[Input, Turn]) ticks(d time.Duration) Tick {
	return Tick((max(d, 0)*time.Duration(t.rate) + time.Second - 1) / time.Second)
}
