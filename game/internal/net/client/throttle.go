package client

import (
	"slices"
	"time"

	"hypersomnia/game/internal/net/protocol"
)

const (
	// span is the time of which a throttle keeps one figure: the least delay, which jitter doesn't raise.
	span = 250 * time.Millisecond
	// longestStride is in spans. Growth is looked for over three strides of one span, of two and of four.
	longestStride = 4
	// growth in each of three strides shows a queue. A longer route raises the delay only once.
	growth = 12 * time.Millisecond
	// longQueue takes the rate to its least at once, so that the queue drains.
	longQueue = 150 * time.Millisecond
	// probeRise is how much delay a probe may cause, in two spans running.
	probeRise = 35 * time.Millisecond
	// heavyLoss, in each of three half seconds running, shows a queue that is full.
	heavyLoss = 0.15
	// fullQueue is the least delay of one: a link too thin for the game takes that long over a single large packet.
	fullQueue = 350 * time.Millisecond
	// A throttle waits between these before it probes, and twice as long after each probe that fails.
	leastPatience, mostPatience = 4 * time.Second, 32 * time.Second
)

// throttle chooses the send rate of one direction. A link that is given more than it can carry shows it in
// one of two ways: the delay keeps growing or, once its queue is full, a share is lost. Then the rate drops a
// step. Later the throttle probes: it climbs back slowly, so that a link that is still thin hardly queues.
//
// It needs no synchronised clocks, since it looks only at how the delay changes.
type throttle struct {
	rate   int // packets a second
	steady int // the step to fall back on, which is rate itself outside a probe
	most   int

	spans  []linkSpan // since the last drop, oldest first
	open   linkSpan
	closes time.Time

	probeAt  time.Time
	patience time.Duration
	floor    time.Duration // the least delay of this probe
	provedAt time.Time     // when a probe that has reached its step has succeeded
	// ownLoss is what the link lost even at the least rate, and so not for being overloaded.
	ownLoss float64
	forLoss bool // the last drop
}

type linkSpan struct {
	delay         time.Duration
	sent, arrived int
}

func newThrottle(most int) throttle {
	return throttle{rate: most, steady: most, most: most, patience: leastPatience}
}

// note takes one packet's delay, plus any constant, and what was sent and what arrived since the last note.
func (t *throttle) note(delay time.Duration, sent, arrived int) {
	if t.open.arrived == 0 || delay < t.open.delay {
		t.open.delay = delay
	}
	t.open.sent += sent
	t.open.arrived += arrived
}

// forget drops what was measured, and what will be until a time.
func (t *throttle) forget(until time.Time) {
	t.spans, t.open, t.closes = t.spans[:0], linkSpan{}, until
}

// update is called every tick, with how long a change of rate takes to show. It reports whether the rate dropped.
func (t *throttle) update(now time.Time, roundTrip, echo time.Duration) (dropped bool) {
	if now.Before(t.closes) {
		return false
	}
	closed := t.open
	t.open, t.closes = linkSpan{}, now.Add(span)
	if closed.arrived == 0 { // an outage says nothing of the link's width
		t.spans = t.spans[:0]
		return false
	}
	t.spans = append(slices.Delete(t.spans, 0, max(len(t.spans)-3*longestStride, 0)), closed)
	overflows, grown := roundTrip > fullQueue && t.sustainedLoss() >= t.ownLoss+heavyLoss, t.grown()
	unhelped := t.forLoss && !t.probing() && len(t.spans) >= 2*longestStride && lossOf(t.spans) >= heavyLoss/2
	switch {
	case unhelped && t.rate == protocol.LeastRate:
		// On a lossy link more packets are better.
		t.rate, t.steady, t.ownLoss, t.forLoss = t.most, t.most, max(t.ownLoss, lossOf(t.spans)), false
		t.forget(now.Add(echo))
	case overflows || unhelped || grown > 0 || t.probing() && t.risen():
		t.forLoss = grown == 0 && (overflows || unhelped)
		return t.drop(now, echo, grown > longQueue)
	case t.steady < t.most && !now.Before(t.probeAt) && (t.probing() || t.drained()):
		t.probe(now, echo, closed.delay)
	case len(t.spans) > 3*longestStride && lossOf(t.spans) < t.ownLoss/4:
		t.ownLoss = 0
	}
	return false
}

func (t *throttle) probing() bool { return t.rate != t.steady }

func (t *throttle) drop(now time.Time, echo time.Duration, far bool) (dropped bool) {
	before := t.rate
	switch {
	case t.probing():
		t.patience = min(2*t.patience, mostPatience)
	case t.steady > protocol.HalfRate && !far:
		t.steady = protocol.HalfRate
	default:
		t.steady = protocol.LeastRate
	}
	t.rate, t.probeAt = t.steady, now.Add(echo+t.patience)
	t.forget(now.Add(echo))
	return t.rate < before
}

// probe adds one packet a second in each span, and holds the next step until that has had time to show.
func (t *throttle) probe(now time.Time, echo, delay time.Duration) {
	if !t.probing() || delay < t.floor {
		t.floor = delay
	}
	step := protocol.FullRate
	if t.steady < protocol.HalfRate {
		step = protocol.HalfRate
	}
	if t.rate < step {
		t.rate, t.provedAt = t.rate+1, now.Add(echo+4*span)
	} else if !now.Before(t.provedAt) {
		t.steady, t.patience, t.forLoss = step, leastPatience, false
	}
}

// ago returns a span, counting back from the newest.
func (t *throttle) ago(n int) linkSpan { return t.spans[len(t.spans)-1-n] }

// grown returns by how much the delay has kept growing, or 0.
func (t *throttle) grown() time.Duration {
	for stride := 1; stride <= longestStride && 3*stride < len(t.spans); stride *= 2 {
		grew := func(i int) time.Duration { return t.ago(i*stride).delay - t.ago((i+1)*stride).delay }
		if min(grew(0), grew(1), grew(2)) > growth {
			return grew(0) + grew(1) + grew(2)
		}
	}
	return 0
}

// drained reports whether the delay has stopped falling.
func (t *throttle) drained() bool {
	return len(t.spans) > longestStride && t.ago(longestStride).delay-t.ago(0).delay <= growth
}

func (t *throttle) risen() bool {
	return len(t.spans) >= 2 && min(t.ago(0).delay, t.ago(1).delay) > t.floor+probeRise
}

// sustainedLoss returns the least loss of the last three half seconds, so one burst counts for nothing.
func (t *throttle) sustainedLoss() float64 {
	if len(t.spans) < 6 {
		return 0
	}
	last := t.spans[len(t.spans)-6:]
	return min(lossOf(last[:2]), lossOf(last[2:4]), lossOf(last[4:]))
}

func lossOf(spans []linkSpan) float64 {
	var sent, arrived int
	for _, s := range spans {
		sent, arrived = sent+s.sent, arrived+s.arrived
	}
	return 1 - float64(arrived)/float64(max(sent, arrived))
}
