package prediction

// MaxLead is how many ticks early an input may reach an InputQueue.
const MaxLead = 127

// InputQueue is the server's buffer of one player's inputs. Each tick takes
// exactly one, and the first to arrive for a tick stands, so neither a fast
// clock nor a flood makes a player faster. The zero value is ready.
type InputQueue[Input any] struct {
	// Hold is for how many ticks a missing input is replaced by the last one.
	// After that the substitute is Release of it, or the zero Input if Release is nil.
	Hold    Tick
	Release func(last Input) Input
	// Late, unless nil, limits what an input that missed its tick may change in the substitute.
	Late func(late, last Input) Input

	waiting           History[Input]
	newest            Tick
	last              Input
	lastTick, heardAt Tick // the tick that last was meant for, and the one in which it was used or came late
}

// Add takes consecutive inputs, of which the last is for tick newest. Now is the
// last tick that was taken. Inputs more than MaxLead ahead of it are dropped.
func (q *InputQueue[Input]) Add(now, newest Tick, inputs []Input) {
	if len(inputs) == 0 || Tick(len(inputs)) > newest || newest > now+MaxLead {
		return
	}
	q.newest = max(q.newest, newest)
	for i, input := range inputs {
		switch tick := newest - Tick(len(inputs)-1-i); {
		case tick > now && q.waiting.Get(tick) == nil:
			*q.waiting.Put(tick) = input
		case tick <= now && tick > q.lastTick: // too late, but a better substitute than an older input
			if q.Late != nil {
				input = q.Late(input, q.last)
			}
			q.last, q.lastTick, q.heardAt = input, tick, now
		}
	}
}

// Take returns the input to apply in a tick, and whether it is a substitute for one that hasn't come.
func (q *InputQueue[Input]) Take(tick Tick) (input Input, substituted bool) {
	switch sent := q.waiting.Get(tick); {
	case sent != nil:
		q.last, q.lastTick, q.heardAt = *sent, tick, tick
		return *sent, false
	case tick-q.heardAt <= q.Hold:
		return q.last, true
	case q.Release != nil:
		return q.Release(q.last), true
	}
	return input, true
}

// Last returns the input from which substitutes are made.
func (q *InputQueue[Input]) Last() Input { return q.last }

// Newest returns the tick of the newest input that has come, or 0. The server
// sends it with every turn, for [Timeline.Ack].
func (q *InputQueue[Input]) Newest() Tick { return q.newest }
