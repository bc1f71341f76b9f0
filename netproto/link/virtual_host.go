package link

import (
	"net/netip"
	"slices"
	"time"
)

// virtualHost is a Host on a Network.
type virtualHost struct {
	network     *Network
	addr        netip.AddrPort
	inbox       schedule[*datagram]
	connections []*connection // in order of creation, which keeps runs repeatable
	byID        map[uint32]*connection
	finished    map[uint32]bool // so that a late commandConnect cannot reuse a Peer
	events      []Event
	polled      int    // events already returned
	eventData   []byte // backs the Data of events
	closed      bool
}

func (h *virtualHost) Addr() netip.AddrPort { return h.addr }

func (h *virtualHost) Connect(to netip.AddrPort) (Peer, error) {
	if h.closed {
		return 0, ErrClosed
	}
	h.network.lastConn++
	c := h.add(h.network.lastConn, to, dialling)
	c.queue(command{kind: commandConnect, channel: control})
	return Peer(c.id), nil
}

func (h *virtualHost) add(id uint32, remote netip.AddrPort, state connectionState) *connection {
	c := &connection{
		host: h, id: id, remote: remote, state: state, dialled: state == dialling,
		deadline: h.network.now + ConnectTimeout, stats: Stats{RoundTrip: initialRoundTrip},
	}
	h.connections = append(h.connections, c)
	h.byID[id] = c
	return c
}

func (h *virtualHost) Poll(time.Duration) (Event, bool) {
	if h.closed {
		return Event{}, false
	}
	if h.polled == len(h.events) {
		h.events, h.polled, h.eventData = h.events[:0], 0, h.eventData[:0]
		h.receive()
	}
	if len(h.events) == 0 {
		h.expire()
		h.Flush()
	}
	if len(h.events) == 0 {
		return Event{}, false
	}
	h.polled++
	return h.events[h.polled-1], true
}

// receive reads arrived datagrams until one of them yields an event.
func (h *virtualHost) receive() {
	for len(h.events) == 0 {
		d, ok := h.inbox.due(h.network.now)
		if !ok {
			return
		}
		c := h.byID[d.connection]
		if c == nil && d.commands[0].kind == commandConnect && !h.finished[d.connection] {
			c = h.add(d.connection, d.from, accepting)
			c.queue(command{kind: commandAccept, channel: control})
		}
		if c != nil {
			c.receive(d)
		}
		d.seen = true
		if d.copies--; d.copies == 0 {
			h.network.recycle(d)
		}
	}
}

func (h *virtualHost) expire() {
	h.connections = slices.DeleteFunc(h.connections, func(c *connection) bool {
		switch {
		case h.network.now < c.deadline:
		case c.state == dialling:
			c.end(NoAnswer)
		default:
			c.end(TimedOut)
		}
		if c.state != gone {
			return false
		}
		delete(h.byID, c.id)
		if h.finished == nil {
			h.finished = map[uint32]bool{}
		}
		h.finished[c.id] = c.dialled || c.lastAck > 0
		return true
	})
}

func (h *virtualHost) report(c *connection, event Event) {
	event.Peer, event.Addr = Peer(c.id), c.remote
	if event.Kind == Received {
		start := len(h.eventData)
		h.eventData = append(h.eventData, event.Data...)
		event.Data = slices.Clip(h.eventData[start:])
	}
	h.events = append(h.events, event)
}

func (h *virtualHost) Send(to Peer, channel Channel, message []byte) error {
	c := h.byID[uint32(to)]
	switch {
	case c == nil || c.state != open:
		return ErrNotConnected
	case len(message) > channel.Limit():
		return ErrTooLarge
	case channel != Unreliable && c.stats.QueuedBytes+len(message) > MaxQueued:
		return ErrBacklog
	}
	c.queueMessage(channel, message)
	return nil
}

func (h *virtualHost) Flush() {
	for _, c := range h.connections {
		if c.state != gone {
			c.transmit()
		}
	}
}

func (h *virtualHost) Disconnect(peer Peer, reason Reason) {
	unread := slices.DeleteFunc(h.events[h.polled:], func(e Event) bool { return e.Peer == peer && e.Kind != Disconnected })
	h.events = h.events[:h.polled+len(unread)]
	switch c := h.byID[uint32(peer)]; {
	case c == nil:
	case c.state == dialling:
		c.end(reason)
	case c.state == open:
		c.state, c.reason, c.deadline = draining, reason, h.network.now+LingerTimeout
		h.report(c, Event{Kind: Disconnected, Reason: reason})
	}
}

func (h *virtualHost) Stats(peer Peer) Stats {
	if c := h.byID[uint32(peer)]; c != nil && c.state == open {
		return c.stats
	}
	return Stats{}
}

// Close cannot wait for acknowledgements, so it sends everything once.
func (h *virtualHost) Close() {
	for _, c := range h.connections {
		if c.state == open {
			c.reason = Shutdown
		}
		if c.state >= open && c.state != gone {
			c.transmit()
			c.pack(h.network.clone(&command{kind: commandDisconnect, channel: control, reason: c.reason}))
			c.dispatch()
		}
	}
	h.closed, h.connections = true, nil
	clear(h.byID)
	delete(h.network.hosts, h.addr)
}
