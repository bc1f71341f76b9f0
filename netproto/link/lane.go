package link

import (
	"cmp"
	"math"
	"math/rand/v2"
	"net/netip"
	"time"
)

const defaultQueueBytes = 64 << 10

// paths holds a Shaper's settings, and what each client's path is doing.
type paths struct {
	byClient map[netip.AddrPort]Path
	fallback Path
	lanes    map[netip.AddrPort]*lanes
}

type lanes struct{ up, down lane }

func (p *paths) set(client netip.AddrPort, path Path) {
	if p.byClient == nil {
		p.byClient = map[netip.AddrPort]Path{}
	}
	p.byClient[client] = path
}

func (p *paths) traffic() map[netip.AddrPort]Traffic {
	all := make(map[netip.AddrPort]Traffic, len(p.lanes))
	for client, l := range p.lanes {
		all[client] = Traffic{l.up.flow, l.down.flow}
	}
	return all
}

func (p *paths) lane(client netip.AddrPort, up bool) (*lane, Conditions) {
	path, own := p.byClient[client]
	if !own {
		path = p.fallback
	}
	l := p.lanes[client]
	if l == nil {
		if l = new(lanes); p.lanes == nil {
			p.lanes = map[netip.AddrPort]*lanes{}
		}
		p.lanes[client] = l
	}
	if up {
		return &l.up, path.Up
	}
	return &l.down, path.Down
}

// lane is one direction of one client's path. A datagram is lost or not, waits its turn in the queue, and then travels.
type lane struct {
	flow Flow

	fading   bool // in a burst of loss
	lookedAt time.Duration

	queue       schedule[int] // sizes, by when they leave
	queuedBytes int
	freeAt      time.Duration // when the Bandwidth has sent all that waits
	playhead    playhead
}

// carry draws the fate of a datagram with this UDP payload: when each copy of it arrives, if any does.
func (l *lane) carry(c *Conditions, rng *rand.Rand, now time.Duration, payload int) (arrivals [2]time.Duration, copies int) {
	size := payload + HeaderBytes
	l.flow.Datagrams++
	l.flow.Bytes += uint64(size)
	l.flow.Largest = max(l.flow.Largest, payload)
	if c.Outage || c.MaxDatagram > 0 && size > c.MaxDatagram || l.loses(c, rng, now) || l.overflows(c, now, size) {
		l.flow.Dropped++
		return arrivals, 0
	}
	if copies = 1; chance(rng, c.Duplicate) {
		copies = 2
	}
	leaves := l.enqueue(c, now, size)
	for i := range copies {
		arrivals[i] = leaves + c.transit(rng)
	}
	l.flow.Transit += arrivals[0] - now
	return arrivals, copies
}

func chance(rng *rand.Rand, p float64) bool { return p > 0 && rng.Float64() < p }

func (l *lane) loses(c *Conditions, rng *rand.Rand, now time.Duration) bool {
	loss := c.Loss
	if c.Burst > 0 && loss > 0 && loss < 1 {
		// Gilbert's two states, in continuous time, so a burst is as long at any packet rate.
		memory := math.Exp(-float64(now-l.lookedAt) / (float64(c.Burst) * (1 - loss)))
		if loss *= 1 - memory; l.fading {
			loss += memory
		}
	}
	l.fading, l.lookedAt = chance(rng, loss), now
	return l.fading || c.Trace != nil && chance(rng, c.Trace.spell(now).Loss)
}

func (l *lane) overflows(c *Conditions, now time.Duration, size int) bool {
	for left, ok := l.queue.due(now); ok; left, ok = l.queue.due(now) {
		l.queuedBytes -= left
	}
	return (c.Bandwidth > 0 || c.Trace != nil) && l.queuedBytes > 0 && l.queuedBytes+size > cmp.Or(c.Queue, defaultQueueBytes)
}

// enqueue returns when a datagram leaves the queue.
func (l *lane) enqueue(c *Conditions, now time.Duration, size int) time.Duration {
	leaves := now
	if c.Bandwidth > 0 {
		l.freeAt = max(l.freeAt, now) + time.Duration(size)*8*time.Second/time.Duration(c.Bandwidth)
		leaves = l.freeAt
	}
	if c.Trace != nil {
		leaves = l.playhead.pass(c.Trace, leaves, size)
	}
	if leaves > now {
		l.queue.add(leaves, size)
		l.queuedBytes += size
	}
	return leaves
}

// transit draws how long one datagram travels.
func (c *Conditions) transit(rng *rand.Rand) time.Duration {
	if c.Jitter <= 0 {
		return max(c.Delay, 0)
	}
	return max(c.Delay-c.Jitter+time.Duration(rng.Int64N(int64(2*c.Jitter)+1)), 0)
}
