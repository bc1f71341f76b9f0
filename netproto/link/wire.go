package link

import "encoding/binary"

// This file is the layout of ENet's datagrams. Numbers are big-endian.
//
// A datagram starts with 16 bits: two flags, a session of two bits, and the
// receiver's number for the connection. If anything in it wants an
// acknowledgement, 16 bits of the sender's clock follow. Then come the commands.
const (
	flagStamped    = 1 << 15
	flagCompressed = 1 << 14
	sessionShift   = 12
	sessionMask    = 3
	// noSlot is the connection number of a caller that has been given none yet.
	noSlot = 1<<sessionShift - 1

	shortHeaderBytes   = 2
	stampedHeaderBytes = 4
)

// A command starts with its kind and flags, its channel, and 16 bits of sequence number.
const (
	flagWantsAck    = 1 << 7
	flagUnsequenced = 1 << 6
	kindMask        = 15

	// controlChannel carries the commands by which a connection manages itself.
	controlChannel = 0xff
	// probeChannel marks a probe of the path, and its acknowledgement.
	probeChannel = 0xfe
	// minFragmentBytes bounds how many fragments a message may claim to have.
	minFragmentBytes = 512
)

// The kinds of command, and what follows their first four bytes. Fields have 16 bits unless marked.
const (
	kindAck                = iota + 1 // sequence, stamp
	kindConnect                       // terms, 32 unused bits
	kindAccept                        // terms
	kindDisconnect                    // reason (32)
	kindPing                          //
	kindReliable                      // length, data
	kindSequenced                     // number, length, data
	kindFragment                      // first sequence, length, count (32), index (32), total (32), offset (32), data
	kindUnsequenced                   // number, length, data
	kindBandwidth                     // ignored
	kindThrottle                      // ignored
	kindUnreliableFragment            // number, then as kindFragment
)

// layouts gives each kind's size without data, and where its length is if it has data.
var layouts = [kindMask + 1]struct{ size, lengthAt int }{
	kindAck: {8, 0}, kindConnect: {48, 0}, kindAccept: {44, 0}, kindDisconnect: {8, 0}, kindPing: {4, 0},
	kindReliable: {6, 4}, kindSequenced: {8, 6}, kindFragment: {24, 6}, kindUnsequenced: {8, 6},
	kindBandwidth: {12, 0}, kindThrottle: {16, 0}, kindUnreliableFragment: {24, 6},
}

// header is the start of a datagram.
type header struct {
	slot    uint16
	session uint8
	stamped bool
	stamp   uint16 // milliseconds
}

// parseDatagram returns a datagram's header and commands, if all of it is well formed.
func parseDatagram(datagram []byte) (h header, body []byte, ok bool) {
	if len(datagram) <= stampedHeaderBytes || len(datagram) > MaxDatagram {
		return h, nil, false
	}
	bits := binary.BigEndian.Uint16(datagram)
	h = header{slot: bits & noSlot, session: uint8(bits>>sessionShift) & sessionMask, stamped: bits&flagStamped != 0}
	body = datagram[shortHeaderBytes:]
	if h.stamped {
		h.stamp, body = binary.BigEndian.Uint16(body), datagram[stampedHeaderBytes:]
	}
	for rest := body; len(rest) > 0; {
		cmd := firstCommand(rest)
		if cmd == nil || cmd.wantsAck() && !h.stamped || cmd.isFragment() && !cmd.fragment().fits(len(cmd.data())) {
			return h, nil, false
		}
		rest = rest[len(cmd):]
	}
	return h, body, bits&flagCompressed == 0
}

// command is the bytes of one whole command.
type command []byte

// firstCommand returns nil if body starts with an unknown or cut-off command.
func firstCommand(body []byte) command {
	layout := layouts[body[0]&kindMask]
	size := layout.size
	if size == 0 || size > len(body) {
		return nil
	}
	if layout.lengthAt > 0 {
		size += int(binary.BigEndian.Uint16(body[layout.lengthAt:]))
	}
	if size > len(body) {
		return nil
	}
	return body[:size]
}

func (c command) kind() uint8         { return c[0] & kindMask }
func (c command) wantsAck() bool      { return c[0]&flagWantsAck != 0 }
func (c command) channel() uint8      { return c[1] }
func (c command) sequence() uint16    { return c.uint16(2) }
func (c command) number() uint16      { return c.uint16(4) }
func (c command) echoedStamp() uint16 { return c.uint16(6) }
func (c command) reason() uint32      { return c.uint32(4) }
func (c command) data() []byte        { return c[layouts[c.kind()].size:] }

func (c command) uint16(at int) uint16 { return binary.BigEndian.Uint16(c[at:]) }
func (c command) uint32(at int) uint32 { return binary.BigEndian.Uint32(c[at:]) }

func (c command) isFragment() bool {
	return c.kind() == kindFragment || c.kind() == kindUnreliableFragment
}

// appendCommand starts a command, with as many of its 16-bit fields as are given.
func appendCommand(out []byte, kindAndFlags, channel uint8, sequence uint16, fields ...uint16) command {
	out = binary.BigEndian.AppendUint16(append(out, kindAndFlags, channel), sequence)
	for _, field := range fields {
		out = binary.BigEndian.AppendUint16(out, field)
	}
	return out
}

func appendUint32s(out []byte, fields ...uint32) command {
	for _, field := range fields {
		out = binary.BigEndian.AppendUint32(out, field)
	}
	return out
}

// fragment says where a piece belongs in its message.
type fragment struct{ count, index, total, offset uint32 }

func (c command) fragment() fragment {
	return fragment{c.uint32(8), c.uint32(12), c.uint32(16), c.uint32(20)}
}

func (f fragment) fits(length int) bool {
	return f.total <= MaxReliable && f.count <= f.total/minFragmentBytes+1 && f.index < f.count &&
		f.offset <= f.total && uint32(length) <= f.total-f.offset
}

// appendFragment adds the piece of a message with this index, when it is cut into pieces of size bytes.
func appendFragment(out []byte, kindAndFlags, channel uint8, sequence, number uint16, message []byte, index, size int) command {
	piece := message[index*size : min((index+1)*size, len(message))]
	out = appendCommand(out, kindAndFlags, channel, sequence, number, uint16(len(piece)))
	out = appendUint32s(out, uint32((len(message)+size-1)/size), uint32(index), uint32(len(message)), uint32(index*size))
	return append(out, piece...)
}

// terms are what a caller proposes in kindConnect, and the called host settles in kindAccept.
type terms struct {
	slot uint16 // the sender's number for the connection
	// The sessions tell a slot's connection from its last one. The caller proposes none.
	toCaller, fromCaller uint8
	maxDatagram          uint32
	channels             uint32
	throttle             [3]uint32 // unused here, but ENet wants it echoed
	id                   uint32    // the caller's choice; tells a repeated kindConnect from a new one
}

const noSession = 0xff

func (c command) terms() terms {
	return terms{
		slot: c.uint16(4), toCaller: c[6], fromCaller: c[7], maxDatagram: c.uint32(8), channels: c.uint32(16),
		throttle: [3]uint32{c.uint32(28), c.uint32(32), c.uint32(36)}, id: c.uint32(40),
	}
}

func (t terms) usable() bool { return t.slot < noSlot && t.channels >= uint32(Channels) }

// appendTo finishes a kindAccept. The two zeros say that bandwidth is not limited.
func (t terms) appendTo(out []byte) command {
	out = append(binary.BigEndian.AppendUint16(out, t.slot), t.toCaller, t.fromCaller)
	return appendUint32s(out, t.maxDatagram, windowBytes, t.channels, 0, 0, t.throttle[0], t.throttle[1], t.throttle[2], t.id)
}
