package link

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"
)

const (
	// timerSlice bounds one wait, during which nothing is retransmitted.
	timerSlice = 20 * time.Millisecond
	// maxBatch bounds the datagrams that one Poll reads, so that junk cannot hold up its caller.
	maxBatch = 256
)

// Socket is a source of datagrams for an [Endpoint]. It may lose, repeat and reorder them.
type Socket interface {
	// Send must not block, or keep the datagram.
	Send(to netip.AddrPort, datagram []byte)
	// Receive returns a datagram if one has arrived. It is valid until the next
	// call. A nil datagram says that the way to this address has closed.
	Receive() (from netip.AddrPort, datagram []byte, ok bool)
	// Wait returns when a datagram has arrived or the time has passed, or sooner.
	Wait(time.Duration)
	Addr() netip.AddrPort
	Close()
}

// EndpointConfig describes an Endpoint. The zero value suits a client.
type EndpointConfig struct {
	// Callers limits the connections that others have opened or are opening, and
	// PerAddress, unless zero, those from one IP address. Further callers get no answer.
	Callers, PerAddress int
	// DatagramRate, unless zero, limits the datagrams a second from one peer.
	DatagramRate int
	// Stray, if set, is given each datagram that is malformed or of no connection.
	Stray func(from netip.AddrPort, datagram []byte)
}

// Dropped counts what an Endpoint has ignored.
type Dropped struct {
	Flooded  uint64 // datagrams over EndpointConfig.DatagramRate
	Connects uint64 // calls that found no room or were never finished
}

// Endpoint is a Host, written in Go, that speaks ENet's protocol over any Socket.
// Its peers may run the ENet library, without compression or checksums.
type Endpoint struct {
	socket  Socket
	config  EndpointConfig
	clock   func() time.Duration
	now     time.Duration // as of the present call
	dropped Dropped
	closed  bool

	connections []*connection // oldest first, which keeps runs repeatable
	bySlot      map[uint16]*connection
	byPeer      map[Peer]*connection
	lastPeer    Peer
	lastSlot    uint16
	lastID      uint32

	events    []Event
	polled    int    // events already returned
	eventData []byte // backs the Data of events
	parcels   pool[outgoing]
}

// NewEndpoint takes a socket over.
func NewEndpoint(socket Socket, config EndpointConfig) *Endpoint {
	started := time.Now()
	return newEndpoint(socket, config, func() time.Duration { return time.Since(started) }, rand.Uint32())
}

func newEndpoint(socket Socket, config EndpointConfig, clock func() time.Duration, seed uint32) *Endpoint {
	return &Endpoint{
		socket: socket, config: config, clock: clock, lastID: seed,
		bySlot: map[uint16]*connection{}, byPeer: map[Peer]*connection{},
	}
}

// Addr implements Host.
func (e *Endpoint) Addr() netip.AddrPort { return e.socket.Addr() }

// Dropped returns the counts so far.
func (e *Endpoint) Dropped() Dropped { return e.dropped }

// Busy reports whether any connection is left, even one that is only saying goodbye.
func (e *Endpoint) Busy() bool { return len(e.connections) > 0 }

// Connect implements Host.
func (e *Endpoint) Connect(to netip.AddrPort) (Peer, error) {
	switch {
	case e.closed:
		return 0, ErrClosed
	case len(e.bySlot) == noSlot:
		return 0, ErrNoRoom
	}
	e.now = e.clock()
	e.lastID++
	c := e.add(to, e.lastID)
	c.dial()
	return c.peer, nil
}

// add gives out slots in turn, so that a late datagram of one connection is not taken for the next one's.
func (e *Endpoint) add(remote netip.AddrPort, id uint32) *connection {
	for taken := true; taken; _, taken = e.bySlot[e.lastSlot] {
		e.lastSlot = (e.lastSlot + 1) % noSlot
	}
	e.lastPeer++
	c := newConnection(e, remote, id)
	e.connections = append(e.connections, c)
	e.bySlot[c.slot], e.byPeer[c.peer] = c, c
	return c
}

// Poll implements Host. It may return early with no event.
func (e *Endpoint) Poll(wait time.Duration) (Event, bool) {
	if e.closed {
		return Event{}, false
	}
	if e.polled == len(e.events) {
		e.events, e.polled, e.eventData = e.events[:0], 0, e.eventData[:0]
		e.now = e.clock()
		for deadline := e.now + wait; e.serve() && e.now < deadline; e.now = e.clock() {
			if wait = deadline - e.now; e.Busy() {
				wait = min(wait, timerSlice)
			}
			e.socket.Wait(wait)
		}
	}
	if len(e.events) == 0 {
		return Event{}, false
	}
	e.polled++
	return e.events[e.polled-1], true
}

// serve reads datagrams until one yields an event, and failing that does what
// is due. It reports whether there is nothing to do but wait.
func (e *Endpoint) serve() (idle bool) {
	for range maxBatch {
		from, datagram, ok := e.socket.Receive()
		if idle = !ok; idle {
			break
		}
		if e.receive(from, datagram); len(e.events) > 0 {
			return false
		}
	}
	ended := false
	for _, c := range e.connections {
		if e.now >= c.deadline {
			c.giveUp()
		}
		c.transmit()
		ended = ended || c.state == gone
	}
	if ended {
		e.forgetEnded()
	}
	return idle && len(e.events) == 0
}

func (e *Endpoint) forgetEnded() {
	e.connections = slices.DeleteFunc(e.connections, func(c *connection) bool { return c.state == gone })
}

func (e *Endpoint) receive(from netip.AddrPort, datagram []byte) {
	if datagram == nil {
		for _, c := range e.connections {
			if c.remote == from {
				c.cutOff()
			}
		}
		return
	}
	h, body, ok := parseDatagram(datagram)
	c := e.bySlot[h.slot]
	switch {
	case ok && h.slot == noSlot && command(body).kind() == kindConnect && command(body).terms().usable():
		e.answer(from, command(body).terms())
	case !ok || c == nil || c.remote != from || c.state != dialling && h.session != c.sessionIn:
		if e.config.Stray != nil {
			e.config.Stray(from, datagram)
		}
	default:
		c.stats.ReceivedBytes += uint64(len(datagram) + HeaderBytes)
		if e.now-c.secondStart >= time.Second {
			c.secondStart, c.thisSecond = e.now, 0
		}
		if c.thisSecond++; e.config.DatagramRate > 0 && c.thisSecond > e.config.DatagramRate {
			e.dropped.Flooded++
			return
		}
		c.receive(h, body)
	}
}

// answer takes a call if there is room. Callers with forged addresses never
// finish connecting, so when they fill the host, the oldest gives way.
func (e *Endpoint) answer(from netip.AddrPort, proposed terms) {
	e.forgetEnded()
	var oldest *connection
	callers, neighbours := 0, 0
	for _, c := range e.connections {
		if c.dialled {
			continue
		}
		if c.remote == from && c.id == proposed.id {
			return
		}
		if callers++; c.remote.Addr() == from.Addr() {
			neighbours++
		}
		if oldest == nil && c.state == accepting {
			oldest = c
		}
	}
	full := callers >= e.config.Callers || len(e.bySlot) == noSlot
	if full && oldest != nil {
		oldest.giveUp()
		if full = false; oldest.remote.Addr() == from.Addr() {
			neighbours--
		}
	}
	if full || e.config.PerAddress > 0 && neighbours >= e.config.PerAddress {
		e.dropped.Connects++
		return
	}
	e.add(from, proposed.id).accept(proposed)
}

func (e *Endpoint) report(c *connection, event Event) {
	event.Peer, event.Addr = c.peer, c.remote
	if event.Kind == Received {
		start := len(e.eventData)
		e.eventData = append(e.eventData, event.Data...)
		event.Data = slices.Clip(e.eventData[start:])
	}
	e.events = append(e.events, event)
}

// Send implements Host.
func (e *Endpoint) Send(to Peer, channel Channel, message []byte) error {
	c := e.byPeer[to]
	switch {
	case c == nil || c.state != open:
		return ErrNotConnected
	case len(message) > channel.Limit():
		return ErrTooLarge
	case channel == Unreliable:
		c.queueUnreliable(message)
	case c.stats.QueuedBytes+len(message) > MaxQueued:
		return ErrBacklog
	default:
		c.queueReliable(channel, message)
	}
	return nil
}

// Flush implements Host.
func (e *Endpoint) Flush() {
	e.now = e.clock()
	for _, c := range e.connections {
		c.transmit()
	}
}

// Disconnect implements Host.
func (e *Endpoint) Disconnect(peer Peer, reason Reason) {
	unread := slices.DeleteFunc(e.events[e.polled:], func(event Event) bool { return event.Peer == peer && event.Kind != Disconnected })
	e.events = e.events[:e.polled+len(unread)]
	if c := e.byPeer[peer]; c != nil {
		e.now = e.clock()
		c.hangUp(reason)
	}
}

// Stats implements Host.
func (e *Endpoint) Stats(peer Peer) Stats {
	if c := e.byPeer[peer]; c != nil && c.state == open {
		return c.stats
	}
	return Stats{}
}

// Close implements Host. It sends queued data and goodbyes once, and does not
// wait. To be surer, first call Disconnect, and Poll while the endpoint is Busy.
func (e *Endpoint) Close() {
	if e.closed {
		return
	}
	e.now = e.clock()
	for _, c := range e.connections {
		c.abandon()
	}
	e.closed, e.connections = true, nil
	e.socket.Close()
}
