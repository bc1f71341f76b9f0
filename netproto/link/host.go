package link

import (
	"errors"
	"net/netip"
	"time"
)

// Limits that every Host keeps.
const (
	// MaxDatagram is the largest UDP payload sent or accepted, in bytes.
	MaxDatagram = 1200
	// SafeDatagram is the UDP payload that every IPv4 path carries. A connection
	// keeps to it until a probe of MaxDatagram bytes has been acknowledged.
	SafeDatagram = 576 - HeaderBytes
	// Probes is how many are sent at most. The gap starts at ProbeInterval, and doubles.
	Probes        = 8
	ProbeInterval = 250 * time.Millisecond
	// MaxUnreliable is the largest Unreliable message: what fits one full datagram.
	MaxUnreliable = 1172
	// MaxReliable is the largest Reliable or Bulk message.
	MaxReliable = 64 << 10
	// MaxQueued is the most unacknowledged bytes held for one peer.
	MaxQueued = 1 << 20
	// HeaderBytes is what UDP and IPv4 add to every datagram.
	HeaderBytes = 28

	// ConnectTimeout is how long Connect waits for an answer.
	ConnectTimeout = 4 * time.Second
	// SilenceTimeout is how long a connected peer may stay unheard.
	SilenceTimeout = 10 * time.Second
	// LingerTimeout is how long Disconnect keeps trying to deliver queued data.
	LingerTimeout = 3 * time.Second
	// PingInterval is how often an idle connection is probed.
	PingInterval = time.Second
)

// Errors from a Host.
var (
	ErrNotConnected = errors.New("peer is not connected")
	ErrTooLarge     = errors.New("message is too large for its channel")
	ErrBacklog      = errors.New("too much unacknowledged data is queued for the peer")
	ErrNoRoom       = errors.New("host has no room for another peer")
	ErrClosed       = errors.New("host is closed")
)

// Peer names one connection of one Host. It is never zero and never reused.
type Peer uint32

// Channel is a delivery guarantee. A loss on one channel never delays another.
type Channel uint8

// The channels.
const (
	// Unreliable messages may be lost or reordered, but never arrive twice.
	Unreliable Channel = iota
	// Reliable messages arrive once and in order.
	Reliable
	// Bulk is like Reliable, for transfers that must not hold it up.
	Bulk
	// Channels counts the channels.
	Channels
)

// Limit returns the size of the largest message that the channel carries.
func (c Channel) Limit() int {
	switch c {
	case Unreliable:
		return MaxUnreliable
	case Reliable, Bulk:
		return MaxReliable
	default:
		return -1
	}
}

// EventKind says what an Event reports.
type EventKind uint8

// The kinds of Event.
const (
	Connected EventKind = iota + 1
	Received
	Disconnected
)

// Event is one thing that happened to a peer. Every Peer that Connect returned
// or Connected announced ends with exactly one Disconnected, whoever hung up.
type Event struct {
	Kind    EventKind
	Peer    Peer
	Channel Channel        // of Received
	Data    []byte         // of Received; valid until the next Poll
	Addr    netip.AddrPort // the peer's address
	Reason  Reason         // of Disconnected
}

// Stats describes one connection.
type Stats struct {
	// SentBytes and ReceivedBytes count everything on the wire: UDP and IP
	// headers, acknowledgements and retransmissions included.
	SentBytes, ReceivedBytes uint64
	// QueuedBytes counts reliable data that is not yet acknowledged.
	QueuedBytes int
	// RoundTrip is smoothed over acknowledgements, of which an otherwise idle
	// connection has one each PingInterval.
	RoundTrip time.Duration
}

// Host is one end of any number of connections. One goroutine owns it.
type Host interface {
	// Connect starts a connection. Connected or Disconnected follows.
	Connect(to netip.AddrPort) (Peer, error)
	// Poll sends what is due and returns the next event, waiting at most wait
	// for one. A host on virtual time never waits.
	Poll(wait time.Duration) (Event, bool)
	// Send copies a message into the peer's queue.
	Send(to Peer, channel Channel, message []byte) error
	// Flush sends what is queued now, sharing datagrams where it can.
	Flush()
	// Disconnect hangs up once queued data is delivered. Nothing more is
	// received from the peer, and its Disconnected event follows at once.
	Disconnect(peer Peer, reason Reason)
	// Stats returns zero for a peer that is gone.
	Stats(peer Peer) Stats
	// Addr returns the address that the host is bound to.
	Addr() netip.AddrPort
	// Close tells the remaining peers Shutdown and frees the host.
	Close()
}
