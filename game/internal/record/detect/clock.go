package detect

import "hypersomnia/game/internal/sim/rules"

const (
	// An honest clock is steered so that its slowest inputs arrive about a tick
	// early, and hurries only after some were later than comfortable.
	comfortable = 2
	// absurd is more ticks early than a failing link ever leaves an honest clock for long.
	absurd = rules.Second
	// A spell is so many summaries, of about a second each. It is a sign if fastSpell of them were fast.
	spell, fastSpell = 10, 3
)

// clockWatch holds the last few summaries of a player's arrivals, oldest first.
type clockWatch struct {
	recent [5]Arrival
	filled int
	since  rules.Tick // when the newest began
	// The spell so far.
	began       rules.Tick
	spans, fast int
}

// timeArrivals counts the spans in which a player's clock gained on the
// server's although every input was in good time, or ran absurdly far ahead, or
// sent more packets than it has ticks. A bad link makes inputs late and bunches
// them, but for more than a moment it does none of these.
func (s *subject) timeArrivals(at rules.Tick, a Arrival) {
	c := &s.clock
	span := int(at - c.since)
	copy(c.recent[:], c.recent[1:])
	c.recent[len(c.recent)-1], c.since = a, at
	if c.filled++; c.filled < len(c.recent) || a.Packets == 0 {
		return
	}
	least := a.LeastEarly
	for _, r := range c.recent {
		least = min(least, r.LeastEarly)
	}
	before := c.recent[len(c.recent)-3]
	gaining := least > comfortable && a.MostEarly >= before.MostEarly+2 && a.LeastEarly >= before.LeastEarly+2
	if gaining || least > int(absurd) || a.Packets > span*5/4 {
		c.fast++
	}
	if c.spans++; c.spans == 1 {
		c.began = at
	} else if c.spans == spell {
		s.tally(fastClock, sample{from: c.began, at: at, to: at, other: rules.Nobody, sign: c.fast >= fastSpell})
		c.spans, c.fast = 0, 0
	}
}
