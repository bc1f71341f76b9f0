package link

import (
	"net/netip"
	"time"
)

type connectionState uint8

const (
	dialling  connectionState = iota // waiting for kindAccept
	accepting                        // waiting for kindAccept's acknowledgement
	open
	draining // hung up here; delivering what is queued
	closing  // waiting for kindDisconnect's acknowledgement
	gone
)

// connection is one end of a connection. This file has its life; sending.go and receiving.go have its traffic.
type connection struct {
	host     *Endpoint
	peer     Peer
	remote   netip.AddrPort
	id       uint32 // see terms
	dialled  bool
	state    connectionState
	deadline time.Duration // of dialling, accepting, silence or lingering
	reason   Reason        // for hanging up
	stats    Stats

	slot, remoteSlot      uint16
	sessionIn, sessionOut uint8

	secondStart time.Duration
	thisSecond  int // datagrams received

	sender
	receiver
}

func newConnection(host *Endpoint, remote netip.AddrPort, id uint32) *connection {
	return &connection{
		host: host, peer: host.lastPeer, slot: host.lastSlot, remote: remote, remoteSlot: noSlot, id: id,
		deadline: host.now + ConnectTimeout, stats: Stats{RoundTrip: initialRoundTrip},
		sender: sender{datagramBytes: SafeDatagram, datagram: make([]byte, stampedHeaderBytes, MaxDatagram)},
	}
}

func (c *connection) dial() {
	c.dialled, c.state = true, dialling
	proposed := terms{
		slot: c.slot, toCaller: noSession, fromCaller: noSession, maxDatagram: MaxDatagram, channels: uint32(Channels),
		throttle: [3]uint32{5000, 2, 2}, id: c.id, // ENet's defaults
	}
	call := c.queueControl(kindConnect)
	call.command = appendUint32s(proposed.appendTo(call.command), 0)
}

func (c *connection) accept(proposed terms) {
	c.state = accepting
	session := uint8(c.id) & sessionMask
	c.agree(proposed, session, session)
	settled := terms{
		slot: c.slot, toCaller: session, fromCaller: session, maxDatagram: uint32(c.agreedBytes), channels: uint32(Channels),
		throttle: proposed.throttle, id: c.id,
	}
	answer := c.queueControl(kindAccept)
	answer.command = settled.appendTo(answer.command)
}

func (c *connection) agree(t terms, sessionIn, sessionOut uint8) {
	c.remoteSlot, c.sessionIn, c.sessionOut = t.slot, sessionIn&sessionMask, sessionOut&sessionMask
	c.agreedBytes = int(min(max(t.maxDatagram, SafeDatagram), MaxDatagram))
}

// accepted takes the answer to our call, which stands for the call's acknowledgement.
func (c *connection) accepted(settled terms) {
	calls := &c.streams[controlStream]
	if settled.id != c.id || !settled.usable() || calls.sent == 0 {
		return
	}
	if call := calls.queue[0]; call.sentAt == call.firstSentAt { // or it is unclear which try was answered
		c.measure(c.host.now - call.sentAt)
	}
	c.settle(calls, 0)
	c.agree(settled, settled.toCaller, settled.fromCaller)
	c.establish()
}

func (c *connection) establish() {
	c.state, c.deadline, c.lastAck = open, c.host.now+SilenceTimeout, c.host.now
	c.host.report(c, Event{Kind: Connected})
}

func (c *connection) hangUp(reason Reason) {
	switch c.state {
	case dialling:
		c.end(reason)
	case open:
		c.state, c.reason, c.deadline = draining, reason, c.host.now+LingerTimeout
		c.host.report(c, Event{Kind: Disconnected, Reason: reason})
	}
}

// sayGoodbye sends the reason plus one, because the library reports its own timeouts as zero.
func (c *connection) sayGoodbye() {
	c.state = closing
	goodbye := c.queueControl(kindDisconnect)
	goodbye.command = appendUint32s(goodbye.command, uint32(c.reason)+1)
}

// hearGoodbye acknowledges nothing else, since a departing ENet stops reading at any other acknowledgement.
func (c *connection) hearGoodbye(h header, cmd command) {
	if cmd.wantsAck() && c.state != dialling {
		c.datagram = c.datagram[:stampedHeaderBytes]
		c.acknowledge(h, cmd)
		c.dispatch()
	}
	if cmd.reason() == 0 {
		c.giveUp()
	} else {
		c.end(Reason(cmd.reason() - 1))
	}
}

// abandon sends what the window allows and a goodbye, once.
func (c *connection) abandon() {
	if c.state == open {
		c.reason = Shutdown
	}
	c.transmit()
	if c.state == open || c.state == draining {
		c.sayGoodbye()
		c.transmit()
	}
	c.end(c.reason)
}

// cutOff ends a connection whose socket has closed. A caller is taken to have
// left, and our own call to have failed, so that it is worth another try.
func (c *connection) cutOff() {
	if !c.dialled && c.state == open {
		c.end(Left)
	}
	c.giveUp()
}

func (c *connection) giveUp() {
	switch c.state {
	case dialling:
		c.end(NoAnswer)
	case accepting:
		c.host.dropped.Connects++
	}
	c.end(TimedOut)
}

// end forgets the connection, and reports that if the application knows of it.
func (c *connection) end(reason Reason) {
	switch c.state {
	case gone:
		return
	case dialling, open:
		c.host.report(c, Event{Kind: Disconnected, Reason: reason})
	}
	c.state = gone
	delete(c.host.bySlot, c.slot)
	delete(c.host.byPeer, c.peer)
}
