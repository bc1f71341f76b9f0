package reproduce

import (
	"errors"
	"slices"
	"time"

	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// A recording has no packets. It shows at which input each turn was confirmed, which is the turn's
// lag, and which inputs were late. A lag is the round trip, the clock's margin and any hold-up on the
// way down. They are told apart by how long they last. All times here are in ticks.
const (
	// Lag that lasts over twice pathRadius is the path's own, and over twice clockRadius the clock's.
	pathRadius, clockRadius = 300, 30
	// On a steady link the lag is the round trip and overhead. An input arrives with up to spare in hand.
	overhead, spare = 2.5, 2
	// joinTrips is more round trips than connecting takes.
	joinTrips = 8
)

// link returns traces that hold up each turn as long as it was, and lose the inputs
// that were late. They begin with a quiet time, hold, in which the client connects.
func (s *session) link() (path link.Path, hold rules.Tick, roundTrip float64, err error) {
	lags, arrivals := s.lags()
	if len(arrivals) == 0 {
		return path, 0, 0, errors.New("no input of that client reached the server in time")
	}
	steady, own := opening(arrivals, clockRadius), opening(arrivals, pathRadius)
	least := slices.Min(own)
	roundTrip = max(float64(least)-overhead, 0)
	hold = rules.Second + rules.Tick(joinTrips*roundTrip)

	// Each tick has a spell. Those of the way down are centred on the moments at which the server sends.
	up, down := []link.Spell{{Length: ticks(float64(hold) - roundTrip/2)}}, []link.Spell{{Length: ticks(float64(hold) + 0.5)}}
	heard := false
	for i, lag := range lags {
		extraLead, pathDelay := steady[lag.arrival]-own[lag.arrival], own[lag.arrival]-least
		up = append(up, link.Spell{Length: match.TickPeriod})
		down = append(down, link.Spell{Length: match.TickPeriod, Delay: ticks(float64(max(lag.ticks-steady[lag.arrival], 0) + pathDelay))})
		// The spell just added is what reaches the server in the tick before this turn.
		if heard = heard || !s.turns[i].late; heard && s.turns[i].late {
			for j := max(len(up)-spare-extraLead, 1); j < len(up); j++ {
				up[j].Loss = 1
			}
		}
	}
	path = link.Both(link.Conditions{Delay: ticks(roundTrip / 2), Queue: 1 << 20})
	var upErr, downErr error
	path.Up.Trace, upErr = link.NewDelayTrace(up)
	path.Down.Trace, downErr = link.NewDelayTrace(down)
	return path, hold, roundTrip, errors.Join(upErr, downErr)
}

func ticks(n float64) time.Duration { return time.Duration(n * float64(match.TickPeriod)) }

// lag is how far the client's input was ahead of a turn when that was confirmed, and with which arrival it came.
type lag struct{ ticks, arrival int }

// lags returns each turn's, and for each step that confirmed any, the lag of the newest.
// It leaves out the steps before the first input that was in time, which were made at once on joining.
func (s *session) lags() (turns []lag, arrivals []int) {
	timely := slices.IndexFunc(s.turns, func(t turn) bool { return !t.late })
	for _, step := range s.steps {
		if timely < 0 || step.Tick <= s.start+rules.Tick(timely) {
			continue
		}
		before := len(turns)
		for tick := s.start + rules.Tick(len(turns)) + 1; tick <= min(step.Confirmed, s.end()); tick++ {
			turns = append(turns, lag{int(step.Tick) - int(tick), len(arrivals)})
		}
		if len(turns) > before {
			arrivals = append(arrivals, int(step.Tick)-int(step.Confirmed))
		}
	}
	return turns, arrivals
}

// opening removes the peaks of a series that are narrower than twice a radius, and keeps the edges of the rest.
func opening(values []int, radius int) []int {
	filter := func(values []int, pick func([]int) int) []int {
		picked := make([]int, len(values))
		for i := range values {
			picked[i] = pick(values[max(i-radius, 0):min(i+radius+1, len(values))])
		}
		return picked
	}
	return filter(filter(values, slices.Min), slices.Max)
}
