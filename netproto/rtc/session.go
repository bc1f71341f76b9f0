//go:build !js

package rtc

import (
	"crypto/rand"
	"encoding/binary"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5/packetio"
)

const (
	// maxAddresses bounds those that one session exchanges datagrams with.
	maxAddresses = 2 * maxCandidates
	// addressBytes of IPv4 address and port go before each datagram in a session's buffer.
	addressBytes = 6
)

// session is one caller's share of the host's socket. To pion it is a socket of its own.
type session struct {
	server             *Server
	username, password string // for ICE
	from, relay        netip.Addr
	received           *packetio.Buffer
	readBuffer         [addressBytes + 2048]byte

	// Guarded by the server's lock:
	addresses   []netip.AddrPort
	talkedTo    netip.AddrPort // where DTLS was last sent
	moved       bool           // DTLS was sent to more than one IP address
	forgotten   bool
	secondStart time.Time
	thisSecond  int // datagrams received
}

func newSession(server *Server, call Call) *session {
	s := &session{server: server, username: rand.Text(), password: rand.Text(), from: call.From, relay: call.Relay, received: packetio.NewBuffer()}
	s.username = s.username[:12] // it is in every check, and need only be unique
	s.received.SetLimitSize(maxBuffered)
	return s
}

// divert takes the datagrams of sessions: checks that prove a session's password, and whatever else comes from their senders.
func (s *Server) divert(from netip.AddrPort, datagram []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.byAddress[from]
	if session == nil {
		if session = s.authenticate(datagram); session == nil || !session.claim(from) {
			return false
		}
	}
	if now := time.Now(); now.Sub(session.secondStart) >= time.Second {
		session.secondStart, session.thisSecond = now, 0
	}
	if session.thisSecond++; s.config.DatagramRate > 0 && session.thisSecond > s.config.DatagramRate {
		s.counts.Flooded++
		return true
	}
	ip := from.Addr().As4()
	packet := append(binary.BigEndian.AppendUint16(append(s.scratch[:0], ip[:]...), from.Port()), datagram...)
	_, _ = session.received.Write(packet, nil) // a full buffer is a loss
	s.scratch = packet
	return true
}

func (s *Server) authenticate(datagram []byte) *session {
	if len(s.byUsername) == 0 || !stun.IsMessage(datagram) {
		return nil
	}
	var message stun.Message
	var username stun.Username
	if stun.Decode(datagram, &message) != nil || username.GetFrom(&message) != nil {
		return nil
	}
	ours, _, _ := strings.Cut(username.String(), ":")
	if session := s.byUsername[ours]; session != nil && stun.NewShortTermIntegrity(session.password).Check(&message) == nil {
		return session
	}
	return nil
}

// claim reports whether an address is, or now becomes, this session's. It never takes another's. The caller holds the lock.
func (s *session) claim(addr netip.AddrPort) bool {
	if owner := s.server.byAddress[addr]; owner != nil || s.forgotten || len(s.addresses) == maxAddresses {
		return owner == s
	}
	s.server.byAddress[addr], s.addresses = s, append(s.addresses, addr)
	return true
}

// realAddress returns where the handshake was answered from. ICE-lite takes a caller's word for a change
// of address, so after one, only the offer's address is sure to be the caller's.
func (s *session) realAddress() netip.AddrPort {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	if s.from.IsValid() && (s.moved || s.talkedTo.Addr() == s.relay) {
		return netip.AddrPortFrom(s.from, s.talkedTo.Port())
	}
	return s.talkedTo
}

func (s *session) ReadFrom(p []byte) (int, net.Addr, error) {
	n, _, err := s.received.Read(s.readBuffer[:], nil)
	if err != nil {
		return 0, nil, err
	}
	from := netip.AddrPortFrom(netip.AddrFrom4([4]byte(s.readBuffer[:])), binary.BigEndian.Uint16(s.readBuffer[4:]))
	return copy(p, s.readBuffer[addressBytes:n]), net.UDPAddrFromAddrPort(from), nil
}

func (s *session) WriteTo(p []byte, addr net.Addr) (int, error) {
	to := addr.(*net.UDPAddr).AddrPort()
	to = netip.AddrPortFrom(to.Addr().Unmap(), to.Port())
	s.server.mu.Lock()
	ours := s.claim(to)
	if ours && !stun.IsMessage(p) {
		s.moved = s.moved || s.talkedTo.IsValid() && s.talkedTo.Addr() != to.Addr()
		s.talkedTo = to
	}
	s.server.mu.Unlock()
	if ours {
		s.server.host.SendDatagram(to, p)
	}
	return len(p), nil
}

// LocalAddr is a placeholder, since an answer's candidates come from its Call.
func (s *session) LocalAddr() net.Addr {
	return &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(s.server.host.Addr().Port())}
}

func (s *session) Close() error                      { return s.received.Close() }
func (s *session) SetDeadline(t time.Time) error     { return s.received.SetReadDeadline(t) }
func (s *session) SetReadDeadline(t time.Time) error { return s.received.SetReadDeadline(t) }
func (s *session) SetWriteDeadline(time.Time) error  { return nil }

// sessionMux is how pion is handed a socket.
type sessionMux struct{ *session }

func (m sessionMux) GetConn(string, net.Addr) (net.PacketConn, error) { return m.session, nil }
func (m sessionMux) GetListenAddresses() []net.Addr                   { return []net.Addr{m.LocalAddr()} }
func (m sessionMux) RemoveConnByUfrag(string)                         {}
