package server

import (
	"math"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

// Arrival sums up when one client's inputs came, over a second. It is zero for
// a slot whose client has sent none yet, and for any other slot.
type Arrival struct {
	// Packets counts the messages with inputs, refused ones too.
	Packets uint16
	// In each tick, the spare is how far the client's newest input was ahead of that tick.
	// These are the least and the most of the second. A fast clock makes them grow.
	LeastSpare, MostSpare int16
}

// inputQueue puts a client's messages into its prediction.InputQueue, and notes how they arrive.
type inputQueue struct {
	queue  prediction.InputQueue[match.Control]
	held   rules.Input
	active rules.Tick // when the player last did anything

	received uint8 // messages
	spare    int32 // the least since the last snapshot, if heard
	heard    bool

	claimed rules.Tick // of the newest input, even if it came too early to keep
	arrival Arrival
	sampled bool // whether arrival covers any tick yet
}

func newInputQueue() inputQueue {
	return inputQueue{queue: prediction.InputQueue[match.Control]{
		Hold: holdTicks,
		Release: func(last match.Control) match.Control {
			last.Input = last.Input.Neutral()
			return last
		},
		// Nobody signs a late input. So it may release buttons but not press them, or a cheat could fight unsigned.
		Late: func(late, last match.Control) match.Control {
			late.Input.Buttons &= last.Input.Buttons
			return late
		},
	}}
}

// add takes a message that came after the step of tick now, and reports whether none that was sent later has come before it.
func (q *inputQueue) add(m *wire.Inputs, now rules.Tick) (newest bool) {
	last := protocol.Unwrap(m.Tick, protocol.InputTickBits, now)
	if len(m.Changes) == 0 || int(last) < len(m.Changes) {
		return false
	}
	q.received++
	q.arrival.Packets++
	q.claimed = max(q.claimed, last)
	controls, control := make([]match.Control, 0, prediction.MaxInputs), match.Control{}
	for i := range m.Changes {
		control = protocol.Patch(control, &m.Changes[i])
		controls = append(controls, control)
	}
	q.queue.Add(prediction.Tick(now), prediction.Tick(last), controls)
	return last == q.claimed
}

// acknowledge tells a client how its inputs have arrived since its last snapshot.
func (q *inputQueue) acknowledge(m *wire.Snapshot) {
	m.Heard, m.Spare, m.Received = q.heard, q.spare, q.received%protocol.ReceivedCounts
	q.heard = false
}

// take returns the control to apply in a tick.
func (q *inputQueue) take(tick rules.Tick) match.Control {
	q.sample(tick)
	if newest := rules.Tick(q.queue.Newest()); newest != 0 && (!q.heard || int32(newest-tick) < q.spare) {
		q.heard, q.spare = true, int32(newest-tick)
	}
	control, substituted := q.queue.Take(prediction.Tick(tick))
	control.Substituted = substituted
	if held := q.queue.Last().Input; held != q.held {
		q.held, q.active = held, tick
	}
	return control
}

func (q *inputQueue) sample(tick rules.Tick) {
	if q.claimed == 0 {
		return
	}
	spare := int16(min(max(int64(q.claimed)-int64(tick), math.MinInt16), math.MaxInt16))
	if !q.sampled {
		q.sampled, q.arrival.LeastSpare, q.arrival.MostSpare = true, spare, spare
	}
	q.arrival.LeastSpare, q.arrival.MostSpare = min(q.arrival.LeastSpare, spare), max(q.arrival.MostSpare, spare)
}

// reportArrivals ends a second.
func (s *Server) reportArrivals() {
	var arrivals [rules.MaxPlayers]Arrival
	for slot := range s.match.slots {
		if c := s.match.seats[slot].client; c != nil {
			arrivals[slot], c.inputs.arrival, c.inputs.sampled = c.inputs.arrival, Arrival{}, false
		}
	}
	for _, o := range s.config.Observers {
		if o.Arrived != nil {
			o.Arrived(&arrivals)
		}
	}
}
