package link

import "slices"

const (
	// maxEarlyBytes bounds what a peer's out-of-order commands hold, each counted with earlyOverhead.
	maxEarlyBytes = MaxQueued + MaxReliable
	earlyOverhead = 64
	// unsequencedWindow is how far an unreliable message may be overtaken and still be told from a repeat.
	unsequencedWindow = 1024
)

// receiver is the receiving half of a connection.
type receiver struct {
	inStreams  [Channels]inStream
	earlyBytes int

	newestUnsequenced uint16
	seenUnsequenced   [unsequencedWindow / 64]uint64

	// A fragmented unreliable message is dropped if a later one is complete first.
	newestSequenced uint32
	assemblies      [4]assembly
}

// inStream puts one channel's reliable commands in order.
type inStream struct {
	last    uint16 // sequence number delivered
	early   map[uint16]command
	message []byte // fragments so far
}

// assembly collects the fragments of one unreliable message.
type assembly struct {
	order   uint32
	missing uint8 // a bit for each fragment
	message []byte
}

func (c *connection) receive(h header, body []byte) {
	for len(body) > 0 && c.state != gone {
		cmd := firstCommand(body)
		body = body[len(cmd):]
		if c.take(h, cmd) && cmd.wantsAck() {
			c.acknowledge(h, cmd)
		}
	}
	if c.state == open {
		c.deadline = c.host.now + SilenceTimeout
	}
}

// take acts on a command, and reports whether the peer need not send it again.
func (c *connection) take(h header, cmd command) bool {
	switch kind := cmd.kind(); {
	case kind == kindDisconnect:
		c.hearGoodbye(h, cmd)
		return false
	case c.state == dialling:
		if kind == kindAccept {
			c.accepted(cmd.terms())
		}
		return c.state == open
	case kind == kindAck:
		c.takeAck(cmd)
		return false
	case c.state == accepting:
		return false
	case kind == kindReliable || kind == kindFragment:
		return cmd.channel() < uint8(Channels) && c.takeReliable(cmd)
	case cmd.channel() != uint8(Unreliable): // pings, probes, and settings that we ignore
	case kind == kindUnsequenced:
		c.takeUnsequenced(cmd)
	case kind == kindSequenced || kind == kindUnreliableFragment:
		c.takeSequenced(cmd)
	}
	return true
}

func (c *connection) takeReliable(cmd command) bool {
	s := &c.inStreams[cmd.channel()]
	switch ahead := int16(cmd.sequence() - s.last); {
	case ahead <= 0 || s.early[cmd.sequence()] != nil:
		return true
	case ahead > 1:
		if c.earlyBytes+len(cmd)+earlyOverhead > maxEarlyBytes {
			return false
		}
		if s.early == nil {
			s.early = map[uint16]command{}
		}
		s.early[cmd.sequence()] = slices.Clone(cmd)
		c.earlyBytes += len(cmd) + earlyOverhead
		return true
	}
	for c.takeInOrder(s, cmd); s.early[s.last+1] != nil; c.takeInOrder(s, cmd) {
		cmd = s.early[s.last+1]
		delete(s.early, s.last+1)
		c.earlyBytes -= len(cmd) + earlyOverhead
	}
	return true
}

func (c *connection) takeInOrder(s *inStream, cmd command) {
	s.last++
	if cmd.kind() == kindReliable {
		c.deliver(Channel(cmd.channel()), cmd.data())
		return
	}
	f := cmd.fragment()
	if int(f.offset) != len(s.message) {
		c.hangUp(BadData)
		return
	}
	if s.message = append(s.message, cmd.data()...); len(s.message) == int(f.total) {
		c.deliver(Channel(cmd.channel()), s.message)
		s.message = s.message[:0]
	}
}

func (c *connection) takeUnsequenced(cmd command) {
	number := cmd.number()
	ahead := int(int16(number - c.newestUnsequenced))
	if ahead <= -unsequencedWindow {
		return
	}
	for i := range min(ahead, unsequencedWindow) {
		word, bit := c.seenBit(number - uint16(i))
		*word &^= bit
	}
	if ahead > 0 {
		c.newestUnsequenced = number
	}
	if word, bit := c.seenBit(number); *word&bit == 0 {
		*word |= bit
		c.deliver(Unreliable, cmd.data())
	}
}

func (r *receiver) seenBit(number uint16) (word *uint64, bit uint64) {
	return &r.seenUnsequenced[number%unsequencedWindow/64], 1 << (number % 64)
}

func (c *connection) takeSequenced(cmd command) {
	order, message := uint32(cmd.sequence())<<16|uint32(cmd.number()), cmd.data()
	if int32(order-c.newestSequenced) <= 0 {
		return
	}
	if cmd.isFragment() {
		f, a := cmd.fragment(), &c.assemblies[order%uint32(len(c.assemblies))]
		if f.total > MaxUnreliable {
			return
		}
		if a.order != order || len(a.message) != int(f.total) {
			*a = assembly{order: order, missing: 1<<f.count - 1, message: append(a.message[:0], make([]byte, f.total)...)}
		}
		copy(a.message[f.offset:], message)
		if a.missing &^= 1 << f.index; a.missing != 0 {
			return
		}
		message = a.message
	}
	c.newestSequenced = order
	c.deliver(Unreliable, message)
}

func (c *connection) deliver(channel Channel, message []byte) {
	if c.state == open && len(message) <= channel.Limit() {
		c.host.report(c, Event{Kind: Received, Channel: channel, Data: message})
	}
}
