package enet

import (
	"net/netip"
	"sync"

	"hypersomnia/netproto/internal/inbox"
	"hypersomnia/netproto/link"
)

// Tunnel carries one peer's datagrams some other way than straight over UDP,
// such as through a WebRTC data channel or a relay. It is safe for concurrent use.
type Tunnel struct {
	host *Host
	addr netip.AddrPort
	send func(datagram []byte)
}

// Tunnel opens a tunnel, in place of any other to that address. Whoever connects
// through it is known by the address, and is subject to the host's limits like
// any caller. The host's owner calls send, which must not block or keep the datagram.
func (h *Host) Tunnel(addr netip.AddrPort, send func(datagram []byte)) *Tunnel {
	t := &Tunnel{host: h, addr: addr, send: send}
	h.tunnels.mu.Lock()
	defer h.tunnels.mu.Unlock()
	h.tunnels.open[addr] = t
	return t
}

// Deliver hands the host a copy of a datagram that has come through the tunnel.
func (t *Tunnel) Deliver(datagram []byte) {
	if len(datagram) > 0 && t.host.tunnels.find(t.addr) == t {
		t.host.tunnels.Put(t.addr, datagram[:min(len(datagram), link.MaxDatagram+1)])
		t.host.wake()
	}
}

// Close ends the tunnel, and the connections through it.
func (t *Tunnel) Close() {
	all := t.host.tunnels
	all.mu.Lock()
	if all.open[t.addr] == t {
		delete(all.open, t.addr)
		all.Put(t.addr, nil)
	}
	all.mu.Unlock()
	t.host.wake()
}

// tunnels is the link.Socket that a host's tunnels make together.
type tunnels struct {
	*inbox.Inbox
	mu   sync.Mutex
	open map[netip.AddrPort]*Tunnel
}

func newTunnels() *tunnels { return &tunnels{Inbox: inbox.New(), open: map[netip.AddrPort]*Tunnel{}} }

func (s *tunnels) find(addr netip.AddrPort) *Tunnel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[addr]
}

func (s *tunnels) Send(to netip.AddrPort, datagram []byte) {
	if t := s.find(to); t != nil {
		t.send(datagram)
	}
}

func (s *tunnels) Addr() netip.AddrPort { return netip.AddrPort{} }

func (s *tunnels) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.open)
}
