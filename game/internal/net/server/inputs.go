package server

import (
	"math"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Arrival sums up when one client's inputs came, over a second. It is zero for
// a slot whose client has sent none yet, and for any other slot.
type Arrival struct {
	// Packets counts the messages with inputs, refused ones too.
	Packets uint16
	// LeastSpare and MostSpare bound, over the second's ticks, the newest tick that
	// the client had claimed less the tick being run. A fast clock makes them grow.
	LeastSpare, MostSpare int16
}

// inputQueue holds a client's inputs until their ticks. Each tick takes exactly
// one, and the first to arrive stands, so no timing or volume buys speed.
type inputQueue struct {
	waiting [MaxLead + 1]queuedInput
	heard   bool
	newest  rules.Tick

	last     match.Control // what to substitute
	lastTick rules.Tick    // that it was meant for
	fresh    rules.Tick    // when it was applied, or came late
	active   rules.Tick    // when the player last did anything

	claimed rules.Tick // like newest, but with what came too early to keep
	arrival Arrival
	sampled bool // whether arrival covers any tick yet
}

type queuedInput struct {
	tick    rules.Tick
	control match.Control
}

// add takes a message that came after the step of tick now.
func (q *inputQueue) add(m *wire.Inputs, now rules.Tick) {
	last := protocol.Unwrap(m.Tick, protocol.InputTickBits, now)
	if len(m.Changes) == 0 || int(last) < len(m.Changes) {
		return
	}
	q.arrival.Packets++
	if q.claimed = max(q.claimed, last); last > now+MaxLead {
		return
	}
	var control match.Control
	for i := range m.Changes {
		control = protocol.Patch(control, &m.Changes[i])
		control.Substituted = false
		q.put(last-rules.Tick(len(m.Changes)-1-i), control, now)
	}
	q.heard, q.newest = true, max(q.newest, last)
}

func (q *inputQueue) put(tick rules.Tick, control match.Control, now rules.Tick) {
	slot := &q.waiting[tick%(MaxLead+1)]
	switch {
	case tick <= now:
		// Too late for its tick, but a better substitute than an older one. It may release
		// buttons and not press them, or a cheat could fight on inputs that nobody signs.
		if tick > q.lastTick {
			control.Input.Buttons &= q.last.Input.Buttons
			q.remember(control, tick, now)
		}
	case slot.tick != tick:
		*slot = queuedInput{tick, control}
	}
}

func (q *inputQueue) remember(control match.Control, tick, now rules.Tick) {
	if control.Input != q.last.Input {
		q.active = now
	}
	q.last, q.lastTick, q.fresh = control, tick, now
}

// take returns the control to apply in a tick.
func (q *inputQueue) take(tick rules.Tick) match.Control {
	q.sample(tick)
	if slot := &q.waiting[tick%(MaxLead+1)]; slot.tick == tick {
		q.remember(slot.control, tick, tick)
		return slot.control
	}
	substitute := q.last
	substitute.Substituted = true
	if tick-q.fresh > holdTicks {
		substitute.Input = substitute.Input.Neutral()
	}
	return substitute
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
