package prediction

// Ledger lets each event through once. A rollback simulates the same ticks
// again, and so produces the same events again, perhaps a little earlier or
// later, or in another order; the confirmed state then produces them a last time.
//
// So an event's ID leaves its tick out: "player 3, shot 17", for example.
type Ledger[ID comparable] struct {
	slack Tick
	seen  map[ID]Tick
}

// NewLedger returns a ledger in which an event may move by up to slack ticks
// at a time and still be the same event.
func NewLedger[ID comparable](slack Tick) *Ledger[ID] {
	return &Ledger[ID]{slack: slack, seen: map[ID]Tick{}}
}

// Fresh notes an event, predicted or confirmed, and reports whether it is new.
func (l *Ledger[ID]) Fresh(id ID, at Tick) bool {
	before, known := l.seen[id]
	l.seen[id] = at
	return !known || max(at, before)-min(at, before) > l.slack
}

// Forget drops the events that can't come again once a tick is confirmed.
func (l *Ledger[ID]) Forget(confirmed Tick) {
	for id, at := range l.seen {
		if at+l.slack < confirmed {
			delete(l.seen, id)
		}
	}
}
