package client

import (
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// turnQueue puts the server's ticks back in order, and keeps the recent ones.
type turnQueue struct {
	last   rules.Tick // the newest that has been confirmed
	newest rules.Tick // the newest that has been heard of
	ticks  [match.History]tickRecord
}

// tickRecord is all that a client knows of one tick. Each part is valid if its own tick matches.
type tickRecord struct {
	heard rules.Tick
	step  protocol.Step

	hashed     rules.Tick
	serverHash uint32

	// These are set once the tick is confirmed.
	turn match.Turn
	hash uint64

	sentFor rules.Tick
	sent    match.Control
}

func (q *turnQueue) at(tick rules.Tick) *tickRecord { return &q.ticks[tick%match.History] }

// add keeps the ticks of a run that are new. It reports false for a run that makes no sense.
func (q *turnQueue) add(first rules.Tick, run *wire.Run) bool {
	if !protocol.ValidRun(run) {
		return false
	}
	for i := range int(run.Ticks) {
		tick := first + rules.Tick(i)
		if record := q.at(tick); q.awaits(tick) && record.heard != tick {
			record.heard = tick
			record.step.Unpack(run, i)
		}
	}
	return true
}

func (q *turnQueue) awaits(tick rules.Tick) bool {
	return tick > q.last && tick-q.last < match.History
}

// next works out the turn after the last, or returns nil if it hasn't come.
func (q *turnQueue) next(me rules.PlayerID) *tickRecord {
	record := q.at(q.last + 1)
	if record.heard != q.last+1 {
		return nil
	}
	record.step.Apply(&record.turn, &q.at(q.last).turn, me, record.sent)
	q.last++
	return record
}

// gap returns the span from the first tick that is missing to the last, among those before the newest.
func (q *turnQueue) gap() (first rules.Tick, count int) {
	for tick := q.last + 1; tick < q.newest && q.awaits(tick); tick++ {
		if q.at(tick).heard != tick {
			if count == 0 {
				first = tick
			}
			count = int(tick-first) + 1
		}
	}
	return first, count
}

// recall returns the record of a confirmed tick, or nil if it has been overwritten.
func (q *turnQueue) recall(tick rules.Tick) *tickRecord {
	if record := q.at(tick); tick <= q.last && record.turn.Tick == tick {
		return record
	}
	return nil
}
