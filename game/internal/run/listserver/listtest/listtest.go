// Package listtest starts lists, and simulated servers that announce to them, on loopback.
package listtest

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"testing"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/netproto/secure"
)

// Start runs a list until the test ends. Options that are zero get a free port and the default limits.
func Start(t testing.TB, o listserver.Options) (*listserver.List, lists.URL) {
	t.Helper()
	if !o.Addr.IsValid() {
		o.Addr = netip.MustParseAddrPort("127.0.0.1:0")
	}
	if o.Limits == (listserver.Limits{}) {
		o.Limits = listserver.DefaultLimits()
	}
	list, err := listserver.Start(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(list.Close)
	url, err := lists.ParseURL(list.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	return list, url
}

// Socket is a UDP socket that stands in for a game's.
type Socket struct{ *net.UDPConn }

// Listen opens a Socket on a loopback address, until the test ends.
func Listen(t testing.TB, ip string) Socket {
	t.Helper()
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.ParseIP(ip)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return Socket{conn}
}

// Addr returns where the socket is bound.
func (s Socket) Addr() netip.AddrPort { return s.LocalAddr().(*net.UDPAddr).AddrPort() }

// SendDatagram implements lists.Socket.
func (s Socket) SendDatagram(to netip.AddrPort, data []byte) { _, _ = s.WriteToUDPAddrPort(data, to) }

// Next returns the next datagram, or nil if none comes within wait.
func (s Socket) Next(wait time.Duration) (from netip.AddrPort, datagram []byte) {
	buffer := make([]byte, 1500)
	_ = s.SetReadDeadline(time.Now().Add(wait))
	n, from, err := s.ReadFromUDPAddrPort(buffer)
	if err != nil {
		return from, nil
	}
	return from, buffer[:n]
}

// Status returns that of an open server of this release.
func Status(name string) discovery.Status {
	return discovery.Status{
		Protocol: discovery.Protocol(), Release: protocol.Release, Instance: discovery.Tag(rand.Uint64()),
		Name: name, Map: "town", Mode: "deathmatch", MaxPlayers: 16,
	}
}

// Simulate announces a server that has no match, until the test ends. Unless it has a Place, it gets a new key.
func Simulate(t testing.TB, socket Socket, s lists.Server, status discovery.Status) *lists.Announcer {
	if s.Socket == nil {
		s.Socket = socket
	}
	if s.Place == "" {
		s.Identity = secure.NewIdentity()
	}
	announcer := lists.Announce(s)
	announcer.SetStatus(status.Bytes())
	t.Cleanup(announcer.Close)
	go func() {
		buffer := make([]byte, 1500)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err == nil {
				announcer.Hear(from, buffer[:n])
			}
		}
	}()
	return announcer
}

// Until waits for a condition, and fails the test after a minute.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// Invite waits until a server's first list has taken it.
func Invite(t testing.TB, standings func() []lists.Standing) lists.Invite {
	t.Helper()
	Until(t, "the server is announced", func() bool { return standings()[0].Announced })
	return standings()[0].Invite
}
