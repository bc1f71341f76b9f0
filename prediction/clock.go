package prediction

import (
	"slices"
	"time"
)

const (
	// window is how many of the server's reports the clock steers by.
	window = 128
	// outliers says how many inputs may miss their margin: one in this many.
	outliers = 32
	// worth says what a tick of lead must buy: one input in this many, which would otherwise be late.
	// So the clock covers jitter, and lets the long tail of a mobile link's stalls go.
	worth = 40
	// level is how many reports it takes to tell that the route has changed.
	level = 12
	// settled is how many reports it takes before the clock dares to slow down.
	settled = 32
	// repeats is how many reports in a row may name one input. More mean an
	// outage, which no lead would have survived.
	repeats = 8
	// leap is how many ticks late the clock must be to jump and not to hurry.
	leap = 8
	// remembered is how many ticks back a report may refer to.
	remembered = 512
)

// Clock says when each tick's input is due: as late as possible, for the
// prediction's sake, yet so that nearly all reach the server a tick before they
// are needed.
//
// It steers by reports of the form "when I ran tick T, your newest input was A".
// So T's input would have been in time if it had been sent when A's was, which
// places the server's deadlines on the local clock. Such a sample stays true
// whatever the clock has done since, so the clock can't overshoot on a long round
// trip, as a feedback loop does. It needs no synchronised time and no symmetric path.
type Clock struct {
	period time.Duration
	origin time.Time
	// Tick n is due at origin + offset + n×period. The offset eases towards the target.
	offset, target time.Duration

	next    Tick
	offsets [remembered]time.Duration // as each recent tick fell due

	deadlines []time.Duration // offsets that would have been just in time, oldest first
	sorted    []time.Duration
	reported  Tick
	newest    Tick
	repeated  int
}

// NewClock returns a clock on which the first tick is due now. A good first tick
// is the newest that the server has reported, plus the round trip and a little.
func NewClock(period time.Duration, first Tick, now time.Time) *Clock {
	c := &Clock{period: period, origin: now, next: first}
	c.offset = -time.Duration(first) * period
	c.target = c.offset
	for i := range c.offsets {
		c.offsets[i] = c.offset
	}
	return c
}

// Due returns when the next tick is due.
func (c *Clock) Due() time.Time {
	return c.origin.Add(c.offset + time.Duration(c.next)*c.period)
}

// Take returns the newest tick that is due, and when it fell due, or false if
// it has been taken already. After a stall or a leap, ticks are skipped.
func (c *Clock) Take(now time.Time) (tick Tick, due time.Time, ok bool) {
	late := now.Sub(c.Due())
	if late < 0 {
		return 0, time.Time{}, false
	}
	count := Tick(late/c.period) + 1
	for i := range min(count, remembered) {
		c.offsets[(c.next+i)%remembered] = c.offset
	}
	c.next += count
	due = c.Due().Add(-c.period)
	c.ease()
	return c.next - 1, due, true
}

// ease stretches or squeezes one tick: by a fiftieth for a small error, which
// nobody notices, and by up to a quarter for a large one.
func (c *Clock) ease() {
	off := c.target - c.offset
	step := min(max(off.Abs()/16, c.period/50), c.period/4, off.Abs())
	switch {
	case off < -leap*c.period:
		c.offset = c.target
	case off < 0:
		c.offset -= step
	default:
		c.offset += step
	}
}

// Report tells the clock that when the server ran a tick, the newest input it
// had was that of another. Reports may be lost, repeated or reordered.
func (c *Clock) Report(ran, newest Tick) {
	if ran <= c.reported || newest >= c.next || c.next-newest > remembered {
		return
	}
	if c.repeated++; newest != c.newest {
		c.repeated = 0
	}
	c.reported, c.newest = ran, newest
	if c.repeated >= repeats {
		return
	}
	if len(c.deadlines) == window {
		c.deadlines = slices.Delete(c.deadlines, 0, 1)
	}
	spare := time.Duration(int64(newest)-int64(ran)) * c.period
	c.deadlines = append(c.deadlines, c.offsets[newest%remembered]+spare)

	if n := len(c.deadlines); n > level {
		// Deadlines that agree with each other, and are all missed, show a longer route and not a stall.
		if recent := c.deadlines[n-level:]; slices.Max(recent) < c.target && slices.Max(recent)-slices.Min(recent) <= 2*c.period {
			c.deadlines = slices.Delete(c.deadlines, 0, n-level)
		}
	}
	c.sorted = append(c.sorted[:0], c.deadlines...)
	slices.Sort(c.sorted)
	target := c.bestDeadline() - c.period
	if target < c.target || len(c.sorted) >= settled {
		c.target = target
	}
}

// bestDeadline weighs each deadline's lead against the inputs that it would leave late.
func (c *Clock) bestDeadline() time.Duration {
	gain := func(i int) time.Duration {
		return c.sorted[i] - c.period*worth*time.Duration(i)/time.Duration(len(c.sorted))
	}
	best := len(c.sorted) / outliers
	for i := best + 1; i < len(c.sorted); i++ {
		if gain(i) > gain(best) {
			best = i
		}
	}
	return c.sorted[best]
}
