package enet

/*
#cgo CFLAGS: -std=gnu11
#cgo LDFLAGS: -lenet
#cgo noescape glue_poll
#cgo nocallback glue_poll
#cgo noescape glue_send
#cgo nocallback glue_send
#include "glue.h"
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"
	"unsafe"

	"hypersomnia/netproto/link"
)

const (
	// spareSlots are for telling callers that there is no room: a full ENet host stays silent.
	spareSlots = 8
	maxPeers   = C.ENET_PROTOCOL_MAXIMUM_PEER_ID - spareSlots
	// timerSlice bounds one wait, during which ENet retransmits nothing.
	timerSlice = 20 * time.Millisecond
	// closeLinger is how long Close waits for its goodbyes to be acknowledged.
	closeLinger = 500 * time.Millisecond
	// maxWaitingBytes bounds what one peer's unfinished or out-of-order messages hold.
	maxWaitingBytes = link.MaxQueued + link.MaxReliable
	// maxSkips bounds the events that one Poll passes over.
	maxSkips = 256

	// MaxStatus is the size of the largest status, in bytes.
	MaxStatus = queryBytes - statusHeaderBytes

	queryBytes        = C.GLUE_STATUS_QUERY
	statusHeaderBytes = C.GLUE_STATUS_HEADER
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
}

// Counts tallies the datagrams that never reached ENet.
type Counts struct {
	Malformed      uint64 // oversized, truncated, or of no connection
	Flooded        uint64 // over Config.DatagramRate
	StatusAnswered uint64
	StatusRefused  uint64 // too short or too frequent
	Connects       uint64 // calls that were ignored, never finished, or found no room
}

// Host is a link.Host on a UDP socket. One goroutine owns it.
type Host struct {
	glue     *C.glue
	config   Config
	addr     netip.AddrPort
	bySlot   []connection
	slots    map[link.Peer]int
	lastPeer link.Peer
	ended    []link.Event // Disconnected events that Poll has yet to return
	message  []byte
}

// connection is a peer that the application knows of.
type connection struct {
	peer          link.Peer // zero: none
	addr          netip.AddrPort
	dialled, open bool
}

// Listen binds a socket.
func Listen(config Config) (*Host, error) {
	if !config.Addr.IsValid() {
		config.Addr = netip.AddrPortFrom(netip.IPv4Unspecified(), 0)
	}
	ip, err := ipToC(config.Addr)
	if err != nil {
		return nil, fmt.Errorf("listen on %w", err)
	}
	if config.Accept < 0 || config.Accept > maxPeers || config.PerAddress < 0 || config.DatagramRate < 0 {
		return nil, fmt.Errorf("listen on %s: limits must not be negative, nor Accept over %d", config.Addr, maxPeers)
	}
	slots, perAddress := config.Accept+spareSlots, config.Accept+spareSlots
	if config.PerAddress > 0 {
		perAddress = min(config.PerAddress+spareSlots/2, slots)
	}
	glue, err := C.glue_create(C.glue_config{
		ip: ip, port: C.uint16_t(config.Addr.Port()),
		slots: C.uint32_t(slots), per_address: C.uint32_t(perAddress), channels: C.uint32_t(link.Channels),
		safe_datagram: link.SafeDatagram, probes: link.Probes, probe_ms: milliseconds(link.ProbeInterval),
		max_datagram: link.MaxDatagram, max_message: link.MaxReliable, max_waiting: maxWaitingBytes,
		header_bytes: link.HeaderBytes, datagram_rate: C.uint32_t(config.DatagramRate),
		connect_ms: milliseconds(link.ConnectTimeout), silence_ms: milliseconds(link.SilenceTimeout),
		linger_ms: milliseconds(link.LingerTimeout), ping_ms: milliseconds(link.PingInterval),
	})
	if glue == nil {
		if err == nil {
			err = errors.New("ENet could not open a socket")
		}
		return nil, fmt.Errorf("listen on %s: %w", config.Addr, err)
	}
	return &Host{
		glue: glue, config: config, addr: addrFromC(ip, glue.host.address.port),
		bySlot: make([]connection, slots), slots: map[link.Peer]int{}, message: make([]byte, link.MaxReliable),
	}, nil
}

func ipToC(addr netip.AddrPort) (C.uint32_t, error) {
	if !addr.Addr().Unmap().Is4() {
		return 0, fmt.Errorf("%s: ENet speaks only IPv4", addr)
	}
	ip := addr.Addr().As4()
	return C.uint32_t(binary.NativeEndian.Uint32(ip[:])), nil
}

func addrFromC(ip C.uint32_t, port C.uint16_t) netip.AddrPort {
	var octets [4]byte
	binary.NativeEndian.PutUint32(octets[:], uint32(ip))
	return netip.AddrPortFrom(netip.AddrFrom4(octets), uint16(port))
}

// milliseconds rounds up, since waiting less than asked would make callers spin.
func milliseconds(d time.Duration) C.uint32_t {
	return C.uint32_t((min(max(d, 0), time.Hour) + time.Millisecond - 1) / time.Millisecond)
}

// Addr implements link.Host.
func (h *Host) Addr() netip.AddrPort { return h.addr }

// Connect implements link.Host.
func (h *Host) Connect(to netip.AddrPort) (link.Peer, error) {
	if h.glue == nil {
		return 0, link.ErrClosed
	}
	ip, err := ipToC(to)
	if err != nil {
		return 0, fmt.Errorf("connect to %w", err)
	}
	slot := int(C.glue_connect(h.glue, ip, C.uint16_t(to.Port())))
	if slot < 0 {
		return 0, link.ErrNoRoom
	}
	return h.add(slot, connection{addr: to, dialled: true}), nil
}

func (h *Host) add(slot int, c connection) link.Peer {
	h.lastPeer++
	c.peer = h.lastPeer
	h.bySlot[slot], h.slots[c.peer] = c, slot
	return c.peer
}

// remove forgets a connection and queues its last event.
func (h *Host) remove(slot int, reason link.Reason) {
	c := h.bySlot[slot]
	h.bySlot[slot] = connection{}
	delete(h.slots, c.peer)
	h.ended = append(h.ended, link.Event{Kind: link.Disconnected, Peer: c.peer, Addr: c.addr, Reason: reason})
}

// Poll implements link.Host. It waits in whole milliseconds.
func (h *Host) Poll(wait time.Duration) (link.Event, bool) {
	deadline := time.Now().Add(wait)
	for skips := 0; h.glue != nil && skips < maxSkips; wait = time.Until(deadline) {
		if len(h.ended) > 0 {
			event := h.ended[0]
			h.ended = slices.Delete(h.ended, 0, 1)
			return event, true
		}
		raw := C.glue_poll(h.glue, (*C.uint8_t)(&h.message[0]))
		if raw.kind == C.GLUE_NONE {
			if wait <= 0 {
				break
			}
			if wait > timerSlice && C.glue_busy(h.glue) != 0 {
				wait = timerSlice
			}
			C.glue_wait(h.glue, milliseconds(wait))
			continue
		}
		if event, ok := h.translate(raw); ok {
			return event, true
		}
		skips++
	}
	return link.Event{}, false
}

func (h *Host) translate(raw C.glue_event) (link.Event, bool) {
	slot := int(raw.slot)
	c := &h.bySlot[slot]
	switch {
	case raw.kind == C.GLUE_CONNECT:
		if c.peer == 0 && !h.accept(slot, addrFromC(raw.ip, raw.port)) {
			break
		}
		c.open = true
		return link.Event{Kind: link.Connected, Peer: c.peer, Addr: c.addr}, true
	case c.peer == 0:
	case raw.kind == C.GLUE_RECEIVE:
		data := h.message[:raw.length:raw.length]
		return link.Event{Kind: link.Received, Peer: c.peer, Addr: c.addr, Channel: link.Channel(raw.channel), Data: data}, true
	case raw.reason > 0:
		h.remove(slot, link.Reason(raw.reason-1))
	case c.open:
		h.remove(slot, link.TimedOut)
	default:
		h.remove(slot, link.NoAnswer)
	}
	return link.Event{}, false
}

func (h *Host) accept(slot int, from netip.AddrPort) bool {
	callers, neighbours := 0, 0
	for _, c := range h.bySlot {
		if c.peer != 0 && !c.dialled {
			callers++
			if c.addr.Addr() == from.Addr() {
				neighbours++
			}
		}
	}
	switch {
	case callers >= h.config.Accept:
		h.hangUp(slot, link.Full)
	case h.config.PerAddress > 0 && neighbours >= h.config.PerAddress:
		h.hangUp(slot, link.TooManyConnections)
	default:
		h.add(slot, connection{addr: from})
		return true
	}
	h.glue.counts.connects++
	return false
}

// hangUp sends the reason plus one, because ENet reports its own timeouts as zero.
func (h *Host) hangUp(slot int, reason link.Reason) {
	C.glue_disconnect(h.glue, C.uint32_t(slot), C.uint32_t(reason)+1)
}

// Send implements link.Host.
func (h *Host) Send(to link.Peer, channel link.Channel, message []byte) error {
	slot, ok := h.slots[to]
	var reliable C.int
	if channel != link.Unreliable {
		reliable = 1
	}
	switch {
	case !ok:
		return link.ErrNotConnected
	case len(message) > channel.Limit():
		return link.ErrTooLarge
	case reliable != 0 && int(h.slot(slot).queued)+len(message) > link.MaxQueued:
		return link.ErrBacklog
	}
	data := (*C.uint8_t)(unsafe.SliceData(message))
	if C.glue_send(h.glue, C.uint32_t(slot), C.uint8_t(channel), reliable, data, C.size_t(len(message))) != 0 {
		return link.ErrNotConnected
	}
	return nil
}

func (h *Host) slot(i int) *C.glue_slot { return &unsafe.Slice(h.glue.slots, len(h.bySlot))[i] }

// Flush implements link.Host.
func (h *Host) Flush() {
	if h.glue != nil {
		C.glue_flush(h.glue)
	}
}

// Disconnect implements link.Host.
func (h *Host) Disconnect(peer link.Peer, reason link.Reason) {
	if slot, ok := h.slots[peer]; ok {
		h.hangUp(slot, reason)
		h.remove(slot, reason)
	}
}

// Stats implements link.Host.
func (h *Host) Stats(peer link.Peer) link.Stats {
	i, ok := h.slots[peer]
	if !ok {
		return link.Stats{}
	}
	slot, roundTrip := h.slot(i), unsafe.Slice(h.glue.host.peers, len(h.bySlot))[i].roundTripTime
	return link.Stats{
		SentBytes: uint64(slot.sent), ReceivedBytes: uint64(slot.received),
		QueuedBytes: int(slot.queued), RoundTrip: time.Duration(roundTrip) * time.Millisecond,
	}
}

// Counts returns the tallies so far, or zero after Close.
func (h *Host) Counts() Counts {
	if h.glue == nil {
		return Counts{}
	}
	c := h.glue.counts
	return Counts{uint64(c.malformed), uint64(c.flooded), uint64(c.status_answered), uint64(c.status_refused), uint64(c.connects)}
}

// SetStatus sets what QueryStatus gets from this host, at most MaxStatus bytes.
// While it is empty, queries go unanswered.
func (h *Host) SetStatus(status []byte) error {
	switch {
	case h.glue == nil:
		return link.ErrClosed
	case len(status) > MaxStatus:
		return fmt.Errorf("a status of %d bytes is over the limit of %d", len(status), MaxStatus)
	}
	C.glue_set_status(h.glue, (*C.uint8_t)(unsafe.SliceData(status)), C.size_t(len(status)))
	return nil
}

// Close implements link.Host. It waits up to half a second for queued data and
// goodbyes to be acknowledged.
func (h *Host) Close() {
	if h.glue == nil {
		return
	}
	h.config.Accept = 0
	for peer := range h.slots {
		h.Disconnect(peer, link.Shutdown)
	}
	for deadline := time.Now().Add(closeLinger); C.glue_busy(h.glue) != 0 && time.Now().Before(deadline); {
		h.Poll(time.Millisecond)
	}
	C.glue_destroy(h.glue)
	h.glue = nil
}
