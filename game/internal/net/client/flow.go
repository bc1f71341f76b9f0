package client

import (
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/prediction"
)

const (
	// lossMemory is how long turns are repeated for a run of lost snapshots, and firstLossMemory how long before any.
	lossMemory, firstLossMemory = 20 * time.Second, 3 * time.Second
	// queuedRoundTrip is longer than any route, even by way of a satellite.
	queuedRoundTrip = 750 * time.Millisecond
	// overtakenTicks is how late a snapshot may come and not count as lost.
	overtakenTicks = 15
)

// throttles outlast a seat, since a new match is played on the same link.
type throttles struct{ up, down throttle }

// flow measures both directions of a seat's link from the snapshots, and decides how much goes each way.
type flow struct {
	*throttles
	began time.Time
	// spectating takes the least rate whatever the link. The server does the same.
	spectating bool

	pace     protocol.Pace
	packets  int
	sentUpTo prediction.Tick
	sent     prediction.History[departure]
	reported int   // packets, up to the last that a snapshot named
	received uint8 // as that snapshot counted them

	heard       uint32 // a bit for each of the newest ticks, set if the snapshot that first had it came
	missed      int    // ticks in a row
	repeatUntil [protocol.MaxRepeats]time.Time
}

// departure is the first packet that had a tick's input.
type departure struct {
	at     time.Duration // since began
	packet int
}

func newFlow(t *throttles, now time.Time) flow {
	f := flow{throttles: t, began: now, heard: ^uint32(0)}
	f.repeatUntil[protocol.MaxRepeats-1] = now.Add(firstLossMemory)
	t.up.forget(now)
	t.down.forget(now)
	return f
}

// start begins at the least rates if even the join has queued, since a request to send less would then wait too.
func (f *flow) start(now time.Time, roundTrip time.Duration) {
	if roundTrip > queuedRoundTrip {
		f.up.drop(now, 0, true)
		f.down.drop(now, 0, true)
	}
}

func (f *flow) rates() (up, down int) {
	if f.spectating {
		return protocol.LeastRate, protocol.LeastRate
	}
	return f.up.rate, f.down.rate
}

// due is called every tick, and reports whether to send in it.
func (f *flow) due(now time.Time, roundTrip, echo time.Duration) bool {
	if f.up.update(now, roundTrip, echo); f.down.update(now, roundTrip, echo) {
		clear(f.repeatUntil[:]) // those losses were the queue's
	}
	up, _ := f.rates()
	return f.pace.Due(up)
}

// depart notes a packet that ends with the input of head, and adds what the server is to send.
func (f *flow) depart(now time.Time, head prediction.Tick, m *wire.Inputs) {
	f.packets++
	for tick := max(f.sentUpTo, head-prediction.Tick(len(m.Changes))) + 1; tick <= head; tick++ {
		*f.sent.Put(tick) = departure{now.Sub(f.began), f.packets}
	}
	f.sentUpTo = head
	m.Rate, m.Repeats = uint8(f.down.rate), uint8(f.repeats(now))
}

// repeats returns how often turns must be repeated to bridge the recent losses. At the full
// rate one repeat is kept for the first loss. Below it bytes are scarce, and one is the most.
func (f *flow) repeats(now time.Time) (n int) {
	for i, until := range f.repeatUntil {
		if now.Before(until) {
			n = i + 1
		}
	}
	if _, down := f.rates(); down < protocol.FullRate {
		return min(n, 1)
	}
	return max(n, 1)
}

// arrive takes the snapshot of a tick. Newest is the highest tick of those before it.
func (f *flow) arrive(now time.Time, tick, newest prediction.Tick, m *wire.Snapshot) {
	ran := time.Duration(tick) * match.TickPeriod
	f.down.note(now.Sub(f.began)-ran, int(max(tick, newest)-newest), int(m.Span))
	f.findLosses(now, tick, newest, int(m.Span))
	if left := f.sent.Get(tick + prediction.Tick(m.Spare)); m.Heard && left != nil && tick > newest {
		f.up.note(ran-left.at, max(left.packet-f.reported, 0), int((m.Received-f.received)%protocol.ReceivedCounts))
		f.reported, f.received = max(f.reported, left.packet), m.Received
	}
}

// findLosses notes each run of lost snapshots that repeats could have bridged.
func (f *flow) findLosses(now time.Time, tick, newest prediction.Tick, span int) {
	for range min(max(tick, newest)-newest, 2*overtakenTicks) {
		if f.heard>>overtakenTicks&1 == 0 {
			f.missed++
		} else if lost := (f.missed + span - 1) / span; lost > 0 {
			if f.missed = 0; lost <= protocol.MaxRepeats {
				f.repeatUntil[lost-1] = now.Add(lossMemory)
			}
		}
		f.heard <<= 1
	}
	f.heard |= (1<<span - 1) << (max(tick, newest) - tick)
}
