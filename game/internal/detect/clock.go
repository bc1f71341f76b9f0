package detect

import "hypersomnia/game/internal/rules"

// tooEarly is more ticks ahead of the server than an honest client stays: its
// clock is steered so that its slowest inputs arrive a tick early.
const tooEarly = 12

type clockWatch struct {
	last rules.Tick // of the last summary, or 0
}

// timeArrivals counts the spans in which even a player's slowest input came far
// too early, or more packets came than a true clock has ticks. A bad link makes
// inputs late and bunches them, but for more than a moment it does neither of these.
func (s *subject) timeArrivals(at rules.Tick, a Arrival) {
	span := at - s.clock.last
	if first := s.clock.last == 0; !first && a.Packets > 0 {
		s.tally(fastClock, &screen{at: at}, rules.Nobody, a.LeastEarly > tooEarly || a.Packets > int(span)*5/4)
	}
	s.clock.last = at
}
