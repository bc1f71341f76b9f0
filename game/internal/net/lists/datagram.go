package lists

import (
	"bytes"
	"crypto/rand"
	"net/netip"
	"time"

	"hypersomnia/netproto/secure"
)

const (
	// Prefix starts every datagram of this package. No datagram of ENet, STUN or TURN starts so.
	Prefix = "\xff\xffHL"
	// Interval is how often a server announces itself. It is below the 30 s for which NATs keep an idle mapping.
	Interval = 15 * time.Second
	// RelayIdle is how long a relayed player may be silent before the path is forgotten.
	RelayIdle = 30 * time.Second

	maxLocal         = 4
	announcementSign = "hypersomnia list announcement"
)

// Socket sends datagrams from the game's own port. Any goroutine may call it.
type Socket interface {
	SendDatagram(to netip.AddrPort, data []byte)
}

// Token is a random number that somebody off the path can't guess.
type Token = [8]byte

func newToken() (t Token) {
	_, _ = rand.Read(t[:]) // documented never to fail
	return t
}

// AppendDatagram encodes a message, which must be within its bounds.
func AppendDatagram(dst []byte, m Message) []byte {
	dst, err := AppendPacket(append(dst, Prefix...), m)
	if err != nil {
		panic("lists: " + err.Error())
	}
	return dst
}

// DecodeDatagram returns nil for anything but a message. The message is valid until the next call.
func (d *Decoder) DecodeDatagram(data []byte) Message {
	packet, ok := bytes.CutPrefix(data, []byte(Prefix))
	if !ok {
		return nil
	}
	m, err := d.DecodePacket(packet)
	if err != nil {
		return nil
	}
	return m
}

func send(s Socket, to netip.AddrPort, m Message) { s.SendDatagram(to, AppendDatagram(nil, m)) }

// EndpointOf converts an IPv4 address.
func EndpointOf(addr netip.AddrPort) Endpoint { return Endpoint{addr.Addr().As4(), addr.Port()} }

// AddrPort converts it back.
func (m Endpoint) AddrPort() netip.AddrPort { return netip.AddrPortFrom(netip.AddrFrom4(m.IP), m.Port) }

// Sign fills in the key and the signature.
func (m *Announcement) Sign(id secure.Identity) {
	m.Key = id.Public()
	m.Signature = id.Sign(announcementSign, m.signed())
}

// Verify reports whether the announcement's key signed it.
func (m *Announcement) Verify() bool {
	return secure.PublicKey(m.Key).Verify(announcementSign, m.signed(), m.Signature)
}

func (m *Announcement) signed() []byte {
	unsigned := *m
	unsigned.Signature = secure.Signature{}
	return AppendDatagram(nil, &unsigned)
}

// Code returns the name under which the announcement asks to be known.
func (m *Announcement) Code() Code { return newCode(secure.PublicKey(m.Key).Fingerprint(), m.Tag) }

// RefusedError is a list's refusal of a server or a player.
type RefusedError struct{ Refusal Refusal }

func (e RefusedError) Error() string {
	switch e.Refusal {
	case RefusalListFull:
		return "the list is full"
	case RefusalTooManyServers:
		return "the list has too many servers from this address"
	case RefusalBadStatus:
		return "the list can't read this server's status, so one of them must update"
	case RefusalNoSuchServer:
		return "the list knows no such server: it has stopped, or the invite is mistyped"
	case RefusalRelayFull:
		return "there is no direct path, and the list's relay is full"
	case RefusalTooManyRelayed:
		return "there is no direct path, and the list relays too many players from your address"
	case RefusalNoRelay:
		return "there is no direct path, and the list has no relay"
	default:
		return "the list has refused"
	}
}
