package enet

import (
	"fmt"
	"net/netip"
	"sync"
	"time"

	"hypersomnia/netproto/link"
)

const (
	// spareSlots are for telling callers that there is no room: a full ENet host stays silent.
	spareSlots = 8
	// maxPeers is what the protocol's 12 bits for a connection leave.
	maxPeers = 1<<12 - 1 - spareSlots
	// timerSlice bounds one wait, during which nothing is retransmitted.
	timerSlice = 20 * time.Millisecond
	// closeLinger is how long Close waits for its goodbyes to be acknowledged.
	closeLinger = 500 * time.Millisecond
	// maxSkips bounds the events and stray datagrams that one Poll passes over.
	maxSkips = 256
	// maxStray is the most that is read of a datagram, in bytes.
	maxStray    = 2040
	socketBytes = 2 << 20
)

// Config describes a Host.
type Config struct {
	// Addr is the IPv4 address to bind. Port 0 picks a free port, and the zero
	// value binds every interface.
	Addr netip.AddrPort
	// Accept is how many callers may be connected at once. Further ones are told
	// link.Full. A client leaves it zero.
	Accept int
	// PerAddress, unless zero, limits the callers from one IP address.
	PerAddress int
	// DatagramRate, unless zero, limits the datagrams a second from one peer.
	// The rest are dropped unread.
	DatagramRate int
	// InGo chooses link.Endpoint even where the ENet library is linked.
	InGo bool
}

// Counts tallies the datagrams that never reached a connection.
type Counts struct {
	Malformed      uint64 // oversized, truncated, or of no connection
	Flooded        uint64 // over Config.DatagramRate
	StatusAnswered uint64
	StatusRefused  uint64 // too short or too frequent
	Connects       uint64 // calls that were ignored, never finished, or found no room
	Diverted       uint64 // taken by a handler; see Host.Divert
}

// speaker speaks the protocol: the library, or a link.Endpoint.
type speaker interface {
	link.Host
	Busy() bool
	Dropped() link.Dropped
}

// port is the UDP socket beneath a speaker.
type port interface {
	// Wait returns when a datagram has arrived, the time has passed, or Wake is called.
	Wait(time.Duration)
	// Wake and Send may be called from any goroutine, until the speaker is closed.
	Wake()
	Send(to netip.AddrPort, datagram []byte)
	// SetHops sets the time to live of what is sent, and returns the old one. It returns 0 if it can't.
	SetHops(int) int
}

// The speakers of a Host. A Peer's lowest bit says whose it is.
const (
	direct = iota
	tunnelled
)

// Host is a link.Host on a UDP socket. One goroutine owns it, but any may call
// SendDatagram and Tunnel.
type Host struct {
	config   Config
	addr     netip.AddrPort
	speakers [2]speaker
	turn     int                      // the speaker to poll first
	peers    map[link.Peer]netip.Addr // that the application knows of; the address is zero for those we dialled
	tunnels  *tunnels
	handlers []func(from netip.AddrPort, datagram []byte) bool
	status   statusDesk
	counts   Counts

	closing sync.RWMutex // held to use port from another goroutine
	port    port         // nil once closed
}

// Listen binds a socket.
func Listen(config Config) (*Host, error) {
	if !config.Addr.IsValid() {
		config.Addr = netip.AddrPortFrom(netip.IPv4Unspecified(), 0)
	}
	var err error
	if config.Addr, err = toIPv4(config.Addr); err != nil {
		return nil, fmt.Errorf("listen on %w", err)
	}
	if config.Accept < 0 || config.Accept > maxPeers || config.PerAddress < 0 || config.DatagramRate < 0 {
		return nil, fmt.Errorf("listen on %s: limits must not be negative, nor Accept over %d", config.Addr, maxPeers)
	}
	h := &Host{config: config, peers: map[link.Peer]netip.Addr{}, tunnels: newTunnels()}
	limits := link.EndpointConfig{Callers: config.Accept + spareSlots, DatagramRate: config.DatagramRate, Stray: h.stray}
	if limits.PerAddress = limits.Callers; config.PerAddress > 0 {
		limits.PerAddress = min(config.PerAddress+spareSlots/2, limits.Callers)
	}
	open := openDefault
	if config.InGo {
		open = openInGo
	}
	if h.speakers[direct], h.port, err = open(config.Addr, limits); err != nil {
		return nil, fmt.Errorf("listen on %s: %w", config.Addr, err)
	}
	// What comes through a tunnel is never a status query or a handler's.
	limits.Stray = func(netip.AddrPort, []byte) { h.counts.Malformed++ }
	h.speakers[tunnelled], h.addr = link.NewEndpoint(h.tunnels, limits), h.speakers[direct].Addr()
	return h, nil
}

func toIPv4(addr netip.AddrPort) (netip.AddrPort, error) {
	if !addr.Addr().Unmap().Is4() {
		return addr, fmt.Errorf("%s: ENet speaks only IPv4", addr)
	}
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port()), nil
}

// Addr implements link.Host.
func (h *Host) Addr() netip.AddrPort { return h.addr }

// Connect implements link.Host. If there is a Tunnel to the address, it goes that way.
func (h *Host) Connect(to netip.AddrPort) (peer link.Peer, err error) {
	if h.port == nil {
		return 0, link.ErrClosed
	}
	way := tunnelled
	if h.tunnels.find(to) == nil {
		way = direct
		if to, err = toIPv4(to); err != nil {
			return 0, fmt.Errorf("connect to %w", err)
		}
	}
	if peer, err = h.speakers[way].Connect(to); err != nil {
		return 0, err
	}
	peer = peer<<1 | link.Peer(way)
	h.peers[peer] = netip.Addr{}
	return peer, nil
}

// Poll implements link.Host. It may wait in whole milliseconds.
func (h *Host) Poll(wait time.Duration) (link.Event, bool) {
	deadline := time.Now().Add(wait)
	for skips := 0; h.port != nil && skips < maxSkips; wait = time.Until(deadline) {
		event, ok := h.next()
		switch {
		case ok && h.admit(event):
			return event, true
		case ok:
			skips++
		case wait <= 0:
			return link.Event{}, false
		case h.busy():
			h.port.Wait(min(wait, timerSlice))
		default:
			h.port.Wait(wait)
		}
	}
	return link.Event{}, false
}

// next polls the speakers in turn, so that neither can starve the other.
func (h *Host) next() (link.Event, bool) {
	for range h.speakers {
		h.turn ^= 1
		if event, ok := h.speakers[h.turn].Poll(0); ok {
			event.Peer = event.Peer<<1 | link.Peer(h.turn)
			return event, true
		}
	}
	return link.Event{}, false
}

func (h *Host) busy() bool { return h.speakers[direct].Busy() || h.speakers[tunnelled].Busy() }

// admit keeps the limits on callers, and reports whether the application should see an event.
func (h *Host) admit(event link.Event) bool {
	_, known := h.peers[event.Peer]
	if event.Kind == link.Disconnected {
		delete(h.peers, event.Peer)
	}
	if known || event.Kind != link.Connected {
		return known
	}
	callers, neighbours := 0, 0
	for _, addr := range h.peers {
		if addr.IsValid() {
			callers++
		}
		if addr == event.Addr.Addr() {
			neighbours++
		}
	}
	switch {
	case callers >= h.config.Accept:
		h.Disconnect(event.Peer, link.Full)
	case h.config.PerAddress > 0 && neighbours >= h.config.PerAddress:
		h.Disconnect(event.Peer, link.TooManyConnections)
	default:
		h.peers[event.Peer] = event.Addr.Addr()
		return true
	}
	h.counts.Connects++
	return false
}

// Send implements link.Host.
func (h *Host) Send(to link.Peer, channel link.Channel, message []byte) error {
	return h.speakers[to&1].Send(to>>1, channel, message)
}

// Flush implements link.Host.
func (h *Host) Flush() {
	if h.port != nil {
		h.speakers[direct].Flush()
		h.speakers[tunnelled].Flush()
	}
}

// Disconnect implements link.Host.
func (h *Host) Disconnect(peer link.Peer, reason link.Reason) {
	h.speakers[peer&1].Disconnect(peer>>1, reason)
}

// Stats implements link.Host. For a peer in a Tunnel, it counts each datagram as if it were sent by itself.
func (h *Host) Stats(peer link.Peer) link.Stats { return h.speakers[peer&1].Stats(peer >> 1) }

// Counts returns the tallies so far, or zero after Close.
func (h *Host) Counts() Counts {
	if h.port == nil {
		return Counts{}
	}
	counts := h.counts
	counts.Flooded += h.tunnels.Overflow()
	for _, s := range h.speakers {
		dropped := s.Dropped()
		counts.Flooded += dropped.Flooded
		counts.Connects += dropped.Connects
	}
	return counts
}

// Divert lets another protocol share the socket. During Poll, each datagram that
// belongs to no connection is offered to the handlers in turn, until one reports
// that it was its own. A datagram is cut to 2,040 bytes, and is valid only during
// the call. One that starts with FF FF is never taken for a connection's.
func (h *Host) Divert(handler func(from netip.AddrPort, datagram []byte) bool) {
	h.handlers = append(h.handlers, handler)
}

func (h *Host) stray(from netip.AddrPort, datagram []byte) {
	if from.Port() == 0 {
		h.counts.Malformed++
		return
	}
	if isQuery(datagram) {
		h.answerStatus(from, datagram)
		return
	}
	for _, handle := range h.handlers {
		if handle(from, datagram) {
			h.counts.Diverted++
			return
		}
	}
	h.counts.Malformed++
}

// SendDatagram sends from the host's socket, outside any connection. After
// Close, or to an address that is not IPv4, the datagram is lost.
func (h *Host) SendDatagram(to netip.AddrPort, datagram []byte) {
	h.closing.RLock()
	defer h.closing.RUnlock()
	if to, err := toIPv4(to); err == nil && h.port != nil {
		h.port.Send(to, datagram)
	}
}

// SendDatagramWithin is SendDatagram for one that expires at the router so many hops away. That can open
// a NAT without reaching the far side's. Only the owner may call it, and only while nothing else is being sent.
func (h *Host) SendDatagramWithin(hops int, to netip.AddrPort, datagram []byte) {
	if h.port == nil {
		return
	}
	if usual := h.port.SetHops(hops); usual > 0 {
		h.SendDatagram(to, datagram)
		h.port.SetHops(usual)
	}
}

func (h *Host) wake() {
	h.closing.RLock()
	defer h.closing.RUnlock()
	if h.port != nil {
		h.port.Wake()
	}
}

// Close implements link.Host. It waits up to half a second for queued data and
// goodbyes to be acknowledged.
func (h *Host) Close() {
	if h.port == nil {
		return
	}
	h.config.Accept = 0
	for peer := range h.peers {
		h.Disconnect(peer, link.Shutdown)
	}
	for deadline := time.Now().Add(closeLinger); h.busy() && time.Now().Before(deadline); {
		h.Poll(time.Millisecond)
	}
	h.speakers[tunnelled].Close()
	h.closing.Lock()
	defer h.closing.Unlock()
	h.speakers[direct].Close()
	h.port = nil
}
