package protocol

import (
	"fmt"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

const (
	// PieceBytes is how much of a state or a map goes in one message, and so in one datagram.
	PieceBytes = 1120
	// MatchBits masks a match's number in the messages of every tick.
	MatchBits = 7
	// SnapshotTickBits and InputTickBits are how much of its tick each message carries.
	SnapshotTickBits, InputTickBits = 11, 16
)

// Version names the messages and the rules. Peers that differ in it part during the handshake.
func Version() string {
	return fmt.Sprintf("hypersomnia %016x ruleset %d", wire.SchemaHash, rules.Latest)
}

// Host is what a server or a client needs of a secure.Host.
type Host interface {
	link.Host
	Identity() secure.Identity
	Remote(link.Peer) (secure.Remote, bool)
}

// Secure wraps a host for a server or a client of this version.
func Secure(host link.Host, identity secure.Identity, now func() time.Time) *secure.Host {
	return secure.New(host, secure.Config{Identity: identity, Protocol: Version(), Now: now})
}

// Unwrap returns the tick nearest to another that ends in the given low bits.
func Unwrap(low uint16, bits int, near rules.Tick) rules.Tick {
	unused := 32 - bits
	ahead := int32((uint32(low)-uint32(near))<<unused) >> unused
	return rules.Tick(max(int64(near)+int64(ahead), 0))
}

// Sender encodes messages into a buffer that it reuses.
type Sender struct {
	Host   link.Host
	packet []byte
}

// Send queues a message. It panics on one that can't be encoded, since whatever
// comes from outside is brought within the message's bounds first.
func (s *Sender) Send(to link.Peer, channel link.Channel, m wire.Message) error {
	var err error
	if s.packet, err = wire.AppendPacket(s.packet[:0], m); err != nil {
		panic(fmt.Sprintf("protocol: encoding %T: %v", m, err))
	}
	return s.Host.Send(to, channel, s.packet)
}
