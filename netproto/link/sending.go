package link

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
)

const (
	// windowBytes of one channel's data may be in flight.
	windowBytes = 64 << 10
	// maxAhead is how many commands may follow a channel's oldest unacknowledged one. The receiver has to hold them all.
	maxAhead         = 512
	initialRoundTrip = 500 * time.Millisecond
	// maxBackoff caps the doubling of the retransmission timeout, so that a link recovers soon after an outage.
	maxBackoff = time.Second
	// stallTimeout is how long data may stay unacknowledged while the peer is still heard.
	stallTimeout = 30 * time.Second

	// controlStream is the index of the control channel among sender.streams. Each Channel's is one more than its number.
	controlStream = 0
)

// sender is the sending half of a connection.
type sender struct {
	streams    [1 + Channels]outStream
	unsettled  int    // commands in all streams
	unreliable []byte // commands that wait for the next transmit

	lastUnsequenced uint16
	lastFragmented  uint16 // counts fragmented unreliable messages since their channel's last reliable command

	datagram []byte // being filled; it starts with room for the longer header
	stamped  bool

	datagramBytes, agreedBytes int // the present limit, and the one after a probe has crossed
	probes                     int
	nextProbe                  time.Duration

	measured  bool
	variation time.Duration // of the round trip
	lastAck   time.Duration
}

// outStream holds one channel's reliable commands, from the oldest unacknowledged one on.
type outStream struct {
	queue  []*outgoing
	sent   int    // of queue, at least once
	flying int    // bytes of data sent and not acknowledged
	last   uint16 // sequence number
}

type outgoing struct {
	command
	firstSentAt, sentAt, timeout time.Duration
	acknowledged                 bool
}

// queue adds an empty command to a stream, under the next sequence number.
func (c *connection) queue(s *outStream) *outgoing {
	o := c.host.parcels.get()
	*o = outgoing{command: o.command[:0]}
	s.last++
	s.queue = append(s.queue, o)
	c.unsettled++
	return o
}

// queueControl starts a command, for the caller to finish.
func (c *connection) queueControl(kind uint8) *outgoing {
	s := &c.streams[controlStream]
	o := c.queue(s)
	o.command = appendCommand(o.command, kind|flagWantsAck, controlChannel, s.last)
	return o
}

// fragmentBytes is the largest message that is sent whole, and the size of the pieces of a larger one.
func (c *connection) fragmentBytes() int {
	return c.datagramBytes - stampedHeaderBytes - layouts[kindFragment].size
}

func (c *connection) queueReliable(channel Channel, message []byte) {
	s, size := &c.streams[1+channel], c.fragmentBytes()
	c.stats.QueuedBytes += len(message)
	if len(message) <= size {
		o := c.queue(s)
		o.command = append(appendCommand(o.command, kindReliable|flagWantsAck, uint8(channel), s.last, uint16(len(message))), message...)
		return
	}
	for i, first := 0, s.last+1; i*size < len(message); i++ {
		o := c.queue(s)
		o.command = appendFragment(o.command, kindFragment|flagWantsAck, uint8(channel), s.last, first, message, i, size)
	}
}

func (c *connection) queueUnreliable(message []byte) {
	switch size := c.fragmentBytes(); {
	case len(message) <= size:
		c.lastUnsequenced++
		c.unreliable = appendCommand(c.unreliable, kindUnsequenced|flagUnsequenced, uint8(Unreliable), 0, c.lastUnsequenced, uint16(len(message)))
		c.unreliable = append(c.unreliable, message...)
	case c.lastFragmented == math.MaxUint16:
		// The protocol lets these numbers start again only after a reliable command.
		c.lastFragmented = 0
		c.queueReliable(Unreliable, message)
	default:
		c.lastFragmented++
		for i := 0; i*size < len(message); i++ {
			c.unreliable = appendFragment(c.unreliable, kindUnreliableFragment, uint8(Unreliable), c.streams[1+Unreliable].last, c.lastFragmented, message, i, size)
		}
	}
}

// transmit sends everything that is due. Acknowledgements are in the datagram
// already, ahead of the rest: ENet reads nothing before that of its kindAccept.
func (c *connection) transmit() {
	now := c.host.now
	switch {
	case c.state == gone:
		return
	case c.unsettled > 0:
	case c.state == draining && len(c.unreliable) == 0:
		c.sayGoodbye()
	case c.state == open && now-c.lastAck >= PingInterval:
		c.queueControl(kindPing)
	}
	for i := 0; i < len(c.streams) && c.unsettled > 0; i++ {
		s := &c.streams[i]
		if s.sent > 0 && now-s.queue[0].firstSentAt >= stallTimeout {
			c.giveUp()
			return
		}
		c.transmitStream(s)
	}
	for rest := c.unreliable; len(rest) > 0; {
		cmd := firstCommand(rest)
		c.pack(cmd)
		rest = rest[len(cmd):]
	}
	c.unreliable = c.unreliable[:0]
	c.dispatch()
	if c.state == open && c.datagramBytes < c.agreedBytes && c.probes < Probes && now >= c.nextProbe {
		c.probe()
	}
}

func (c *connection) transmitStream(s *outStream) {
	now, timeout := c.host.now, max(c.stats.RoundTrip+4*c.variation, time.Millisecond)
	for _, o := range s.queue[:s.sent] {
		if !o.acknowledged && now-o.sentAt >= o.timeout {
			o.sentAt, o.timeout = now, min(2*o.timeout, max(timeout, maxBackoff))
			c.pack(o.command)
		}
	}
	for ; s.sent < min(len(s.queue), maxAhead) && s.flying+len(s.queue[s.sent].data()) <= windowBytes; s.sent++ {
		o := s.queue[s.sent]
		o.firstSentAt, o.sentAt, o.timeout = now, now, timeout
		s.flying += len(o.data())
		c.pack(o.command)
	}
}

// probe asks for the acknowledgement of a full-size datagram, outside every stream so that its loss holds nothing up.
func (c *connection) probe() {
	c.nextProbe = c.host.now + ProbeInterval<<c.probes
	c.probes++
	c.datagram, c.stamped = appendCommand(c.datagram, kindPing|flagWantsAck, probeChannel, 0), true
	filling := c.agreedBytes - len(c.datagram) - layouts[kindUnsequenced].size
	c.datagram = appendCommand(c.datagram, kindUnsequenced|flagUnsequenced, probeChannel, 0, 0, uint16(filling))
	clear(c.datagram[len(c.datagram):c.agreedBytes])
	c.datagram = c.datagram[:c.agreedBytes]
	c.dispatch()
}

func (c *connection) acknowledge(h header, cmd command) {
	var ack [8]byte
	c.pack(appendCommand(ack[:0], kindAck, cmd.channel(), cmd.sequence(), cmd.sequence(), h.stamp))
}

func (c *connection) pack(cmd command) {
	if len(c.datagram)+len(cmd) > c.datagramBytes {
		c.dispatch()
	}
	c.datagram, c.stamped = append(c.datagram, cmd...), c.stamped || cmd.wantsAck()
}

func (c *connection) dispatch() {
	datagram, bits := c.datagram, uint16(c.sessionOut)<<sessionShift|c.remoteSlot
	switch {
	case len(datagram) == stampedHeaderBytes:
		return
	case c.stamped:
		bits |= flagStamped
		binary.BigEndian.PutUint16(datagram[shortHeaderBytes:], stamp(c.host.now))
	default:
		datagram = datagram[stampedHeaderBytes-shortHeaderBytes:]
	}
	binary.BigEndian.PutUint16(datagram, bits)
	c.stats.SentBytes += uint64(len(datagram) + HeaderBytes)
	c.host.socket.Send(c.remote, datagram)
	c.datagram, c.stamped = c.datagram[:stampedHeaderBytes], false
}

func stamp(at time.Duration) uint16 { return uint16(at / time.Millisecond) }

func (c *connection) takeAck(ack command) {
	// The stamp says which try was answered, to the millisecond.
	roundTrip := time.Duration(stamp(c.host.now)-ack.echoedStamp()) * time.Millisecond
	if ack.channel() == probeChannel && c.probes > 0 && c.datagramBytes < c.agreedBytes {
		c.datagramBytes = c.agreedBytes
		c.measure(roundTrip)
	}
	index := ack.channel() + 1 // controlChannel wraps round to controlStream
	if int(index) >= len(c.streams) || c.streams[index].sent == 0 {
		return
	}
	s := &c.streams[index]
	i := int(ack.number() - s.queue[0].sequence())
	if i >= s.sent || s.queue[i].acknowledged {
		return
	}
	o := s.queue[i]
	c.measure(min(roundTrip, c.host.now-o.firstSentAt))
	kind := o.kind()
	c.settle(s, i)
	switch kind {
	case kindAccept:
		c.establish()
	case kindDisconnect:
		c.end(c.reason)
	}
}

// settle marks a command as delivered, and lets go of those that no longer wait for an earlier one.
func (c *connection) settle(s *outStream, i int) {
	size := len(s.queue[i].data())
	s.queue[i].acknowledged, c.lastAck = true, c.host.now
	s.flying -= size
	c.stats.QueuedBytes -= size
	done := 0
	for ; done < s.sent && s.queue[done].acknowledged; done++ {
		c.host.parcels.put(s.queue[done])
	}
	s.queue = slices.Delete(s.queue, 0, done)
	s.sent -= done
	c.unsettled -= done
}

// measure smooths the round trip as TCP does (RFC 6298).
func (c *connection) measure(sample time.Duration) {
	if !c.measured {
		c.measured, c.stats.RoundTrip, c.variation = true, sample, sample/2
		return
	}
	difference := sample - c.stats.RoundTrip
	c.variation += (difference.Abs() - c.variation) / 4
	c.stats.RoundTrip += difference / 8
}
