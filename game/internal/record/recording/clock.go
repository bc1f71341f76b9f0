package recording

import (
	"time"

	"hypersomnia/game/internal/sim/rules"
)

// holdAfter is how long a match may stand still before that counts as a pause.
const holdAfter = 250 * time.Millisecond

// clock numbers a recording's ticks. While a match runs it follows the match,
// tick for tick. In menus and pauses it follows the window's time.
type clock struct {
	now Tick

	running bool       // a match has begun and not ended
	head    rules.Tick // the match's newest tick
	headAt  Tick       // and its place in the recording

	// The window last saw the match move at this time, when now was anchorAt.
	anchor   time.Time
	anchorAt Tick
	moved    bool
}

func (c *clock) begin(first rules.Tick) {
	c.running, c.head, c.headAt, c.moved = true, first, c.now, true
}

// paused reports whether time has passed since the match last moved.
func (c *clock) paused() bool { return c.now > c.headAt }

func (c *clock) reach(tick rules.Tick) {
	c.now += Tick(tick - c.head)
	c.head, c.headAt, c.moved = tick, c.now, true
}

// see takes the time of a frame.
func (c *clock) see(at time.Time) {
	if c.moved || c.anchor.IsZero() {
		c.anchor, c.anchorAt, c.moved = at, c.now, false
	}
	if still := at.Sub(c.anchor); still > holdAfter || !c.running && still > 0 {
		c.now = max(c.now, c.anchorAt+Tick(still/Tick(1).Duration()))
	}
}
