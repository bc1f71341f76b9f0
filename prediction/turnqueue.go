package prediction

// reorderTicks is how long a missing turn may merely have been overtaken by a later one.
const reorderTicks = 2

// TurnQueue is a client's reorder buffer. However the server's turns are lost,
// repeated or reordered, they leave it in order, once each, and with none skipped.
type TurnQueue[Turn any] struct {
	turns             History[Turn]
	confirmed, newest Tick
	askAt             Tick // on the client's clock: when to ask for a gap
}

// Confirmed returns the tick of the last turn that Next returned.
func (q *TurnQueue[Turn]) Confirmed() Tick { return q.confirmed }

// Newest returns the newest tick that the server is known to have run.
func (q *TurnQueue[Turn]) Newest() Tick { return q.newest }

// Put returns the slot for a turn that has arrived, for the caller to fill. It
// returns nil if that turn has come before, or is too far ahead to keep.
func (q *TurnQueue[Turn]) Put(tick Tick) *Turn {
	if tick <= q.confirmed || tick-q.confirmed >= HistoryTicks || q.turns.Get(tick) != nil {
		return nil
	}
	return q.turns.Put(tick)
}

// Next returns the turn after Confirmed and moves on, or returns nil if it hasn't come.
func (q *TurnQueue[Turn]) Next() *Turn {
	turn := q.turns.Get(q.confirmed + 1)
	if turn != nil {
		q.confirmed++
	}
	return turn
}

// gap returns the span from the first missing turn to the last, if it is time to ask for it.
func (q *TurnQueue[Turn]) gap(now, roundTrip Tick) (first, count Tick) {
	for tick := q.confirmed + 1; tick < min(q.newest, q.confirmed+HistoryTicks); tick++ {
		if q.turns.Get(tick) == nil {
			if count == 0 {
				first = tick
			}
			count = tick - first + 1
		}
	}
	if count == 0 {
		q.askAt = now + reorderTicks
	} else if now >= q.askAt {
		// Asking again for a few turns is cheap. For many, wait for the answer.
		q.askAt = now + reorderTicks + min(count/4, roundTrip) + 1
		return first, count
	}
	return 0, 0
}
