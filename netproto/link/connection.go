package link

import (
	"net/netip"
	"slices"
	"time"
)

const (
	windowBytes      = 64 << 10
	initialRoundTrip = 500 * time.Millisecond
	// maxBackoff caps the doubling of the retransmission timeout, as package enet does.
	maxBackoff = time.Second
)

type connectionState uint8

const (
	dialling  connectionState = iota // waiting for commandAccept
	accepting                        // waiting for commandAccept's acknowledgement
	open
	draining // hung up here; delivering what is queued
	closing  // waiting for commandDisconnect's acknowledgement
	gone
)

// connection is one end of a modelled ENet connection. Its id is unique in the
// network, and serves both ends as the Peer.
type connection struct {
	host    *virtualHost
	id      uint32
	remote  netip.AddrPort
	dialled bool
	state   connectionState
	reason  Reason
	stats   Stats

	deadline  time.Duration // of dialling, accepting, silence or lingering
	lastAck   time.Duration
	variation time.Duration // of the round trip

	acks       []*command
	unreliable []*command
	waiting    []*command // reliable, held back by the window
	inFlight   []*command
	flying     int // bytes of data in inFlight
	streams    [control + 1]stream
	building   *datagram
}

// stream is the sequencing of one reliable channel.
type stream struct {
	nextOut, nextIn uint32
	early           []*command // arrived ahead of nextIn, in order
	message         []byte     // fragments so far
}

func (c *connection) queue(cmd command) {
	queue := &c.waiting
	switch cmd.kind {
	case commandAcknowledge:
		queue = &c.acks
	case commandUnreliable:
		queue = &c.unreliable
	default:
		cmd.sequence = c.streams[cmd.channel].nextOut
		c.streams[cmd.channel].nextOut++
		c.stats.QueuedBytes += len(cmd.data)
	}
	*queue = append(*queue, c.host.network.clone(&cmd))
}

func (c *connection) queueMessage(channel Channel, message []byte) {
	switch {
	case channel == Unreliable:
		c.queue(command{kind: commandUnreliable, data: message})
	case len(message) <= fragmentBytes:
		c.queue(command{kind: commandReliable, channel: channel, data: message})
	default:
		for len(message) > 0 {
			n := min(len(message), fragmentBytes)
			c.queue(command{kind: commandFragment, channel: channel, data: message[:n], more: n < len(message)})
			message = message[n:]
		}
	}
}

// transmit sends everything that is due.
func (c *connection) transmit() {
	network := c.host.network
	idle := len(c.waiting)+len(c.inFlight) == 0
	switch {
	case idle && c.state == draining:
		c.state = closing
		c.queue(command{kind: commandDisconnect, channel: control, reason: c.reason})
	case idle && c.state == open && network.now-c.lastAck >= PingInterval:
		c.queue(command{kind: commandPing, channel: control})
	}

	c.acks = c.packAll(c.acks)
	timeout := max(c.stats.RoundTrip+4*c.variation, time.Millisecond)
	for _, cmd := range c.inFlight {
		if network.now-cmd.sentAt >= cmd.timeout {
			cmd.sentAt, cmd.timeout = network.now, min(2*cmd.timeout, max(timeout, maxBackoff))
			c.pack(network.clone(cmd))
		}
	}
	admitted := 0
	for _, cmd := range c.waiting {
		if c.flying+len(cmd.data) > windowBytes {
			break
		}
		admitted++
		cmd.sentAt, cmd.timeout = network.now, timeout
		c.flying += len(cmd.data)
		c.inFlight = append(c.inFlight, cmd)
		c.pack(network.clone(cmd))
	}
	c.waiting = slices.Delete(c.waiting, 0, admitted)
	c.unreliable = c.packAll(c.unreliable)
	c.dispatch()
}

// packAll returns the queue emptied.
func (c *connection) packAll(queue []*command) []*command {
	for _, cmd := range queue {
		c.pack(cmd)
	}
	return queue[:0]
}

func (c *connection) pack(cmd *command) {
	if c.building != nil && !c.building.fits(cmd) {
		c.dispatch()
	}
	if c.building == nil {
		c.building = c.host.network.datagrams.get()
		c.building.from, c.building.connection = c.host.addr, c.id
	}
	c.building.add(cmd)
}

func (c *connection) dispatch() {
	if c.building == nil {
		return
	}
	c.stats.SentBytes += uint64(c.building.size() + HeaderBytes)
	c.host.network.carry(c, c.building)
	c.building = nil
}

func (c *connection) receive(d *datagram) {
	c.stats.ReceivedBytes += uint64(d.size() + HeaderBytes)
	if c.state == open {
		c.deadline = c.host.network.now + SilenceTimeout
	}
	for _, cmd := range d.commands {
		switch {
		case c.state == gone:
			return
		case cmd.kind == commandAcknowledge:
			c.acknowledged(cmd)
		case cmd.kind == commandUnreliable:
			if !d.seen {
				c.deliver(Unreliable, cmd.data)
			}
		case cmd.kind == commandDisconnect:
			c.acknowledge(cmd)
			c.transmit()
			c.end(cmd.reason)
		case cmd.channel == control:
			c.acknowledge(cmd)
			if cmd.kind == commandAccept && c.state == dialling {
				c.establish()
			}
		case c.state >= open:
			c.acknowledge(cmd)
			c.sequence(cmd)
		}
	}
}

func (c *connection) acknowledge(cmd *command) {
	c.queue(command{kind: commandAcknowledge, channel: cmd.channel, sequence: cmd.sequence, sentAt: cmd.sentAt})
}

func (c *connection) acknowledged(ack *command) {
	network := c.host.network
	i := slices.IndexFunc(c.inFlight, func(cmd *command) bool {
		return cmd.channel == ack.channel && cmd.sequence == ack.sequence
	})
	if i < 0 {
		return
	}
	cmd := c.inFlight[i]
	c.inFlight = slices.Delete(c.inFlight, i, i+1)
	c.flying -= len(cmd.data)
	c.stats.QueuedBytes -= len(cmd.data)
	c.lastAck = network.now

	sample := network.now - ack.sentAt
	if cmd.kind == commandConnect || cmd.kind == commandAccept {
		c.stats.RoundTrip, c.variation = sample, sample/2
	} else {
		difference := sample - c.stats.RoundTrip
		c.variation += (difference.Abs() - c.variation) / 4
		c.stats.RoundTrip += difference / 8
	}
	switch {
	case cmd.kind == commandAccept && c.state == accepting:
		c.establish()
	case cmd.kind == commandDisconnect:
		c.state = gone
	}
	network.commands.put(cmd)
}

// sequence files a reliable command, and delivers whatever is then in order.
func (c *connection) sequence(cmd *command) {
	s := &c.streams[cmd.channel]
	i, held := slices.BinarySearchFunc(s.early, cmd.sequence, func(e *command, sequence uint32) int {
		return int(int32(e.sequence - sequence))
	})
	if held || cmd.sequence < s.nextIn {
		return
	}
	s.early = slices.Insert(s.early, i, c.host.network.clone(cmd))
	ready := 0
	for _, next := range s.early {
		if next.sequence != s.nextIn {
			break
		}
		ready++
		s.nextIn++
		s.message = append(s.message, next.data...)
		if !next.more {
			c.deliver(next.channel, s.message)
			s.message = s.message[:0]
		}
		c.host.network.commands.put(next)
	}
	s.early = slices.Delete(s.early, 0, ready)
}

func (c *connection) deliver(channel Channel, message []byte) {
	if c.state == open {
		c.host.report(c, Event{Kind: Received, Channel: channel, Data: message})
	}
}

func (c *connection) establish() {
	c.state, c.deadline = open, c.host.network.now+SilenceTimeout
	c.host.report(c, Event{Kind: Connected})
}

// end forgets the connection, and reports that if the application knows of it.
func (c *connection) end(reason Reason) {
	if c.state == dialling || c.state == open {
		c.host.report(c, Event{Kind: Disconnected, Reason: reason})
	}
	c.state = gone
}
