//go:build cgo && linux

package enet

/*
#cgo CFLAGS: -std=gnu11
#cgo LDFLAGS: -lenet
#cgo noescape glue_poll
#cgo nocallback glue_poll
#cgo noescape glue_send
#cgo nocallback glue_send
#cgo noescape glue_send_datagram
#cgo nocallback glue_send_datagram
#include "glue.h"
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"time"
	"unsafe"

	"hypersomnia/netproto/link"
)

// maxWaitingBytes bounds what one peer's unfinished or out-of-order messages hold.
const maxWaitingBytes = link.MaxQueued + link.MaxReliable

// library is a speaker on the ENet library.
type library struct {
	glue     *C.glue
	addr     netip.AddrPort
	stray    func(from netip.AddrPort, datagram []byte)
	bySlot   []connection
	slots    map[link.Peer]int
	lastPeer link.Peer
	ended    []link.Event // Disconnected events that Poll has yet to return
	message  []byte
}

// connection is a peer that the application knows of.
type connection struct {
	peer link.Peer // zero: none
	addr netip.AddrPort
	open bool
}

func openDefault(addr netip.AddrPort, config link.EndpointConfig) (speaker, port, error) {
	glue, err := C.glue_create(C.glue_config{
		ip: ipToC(addr), port: C.uint16_t(addr.Port()),
		slots: C.uint32_t(config.Callers), per_address: C.uint32_t(config.PerAddress), channels: C.uint32_t(link.Channels),
		safe_datagram: link.SafeDatagram, probes: link.Probes, probe_ms: milliseconds(link.ProbeInterval),
		max_datagram: link.MaxDatagram, max_message: link.MaxReliable, max_waiting: maxWaitingBytes,
		max_stray: maxStray, socket_bytes: socketBytes, header_bytes: link.HeaderBytes, datagram_rate: C.uint32_t(config.DatagramRate),
		connect_ms: milliseconds(link.ConnectTimeout), silence_ms: milliseconds(link.SilenceTimeout),
		linger_ms: milliseconds(link.LingerTimeout), ping_ms: milliseconds(link.PingInterval),
	})
	if glue == nil {
		if err == nil {
			err = errors.New("ENet could not open a socket")
		}
		return nil, nil, err
	}
	return &library{
		glue: glue, addr: addrFromC(ipToC(addr), glue.host.address.port), stray: config.Stray,
		bySlot: make([]connection, config.Callers), slots: map[link.Peer]int{}, message: make([]byte, link.MaxReliable),
	}, libraryPort{glue}, nil
}

// libraryPort is the library's socket.
type libraryPort struct{ glue *C.glue }

func (p libraryPort) Wait(d time.Duration) { C.glue_wait(p.glue, milliseconds(d)) }
func (p libraryPort) Wake()                { C.glue_wake(p.glue) }

func (p libraryPort) Send(to netip.AddrPort, datagram []byte) {
	C.glue_send_datagram(p.glue, ipToC(to), C.uint16_t(to.Port()), (*C.uint8_t)(unsafe.SliceData(datagram)), C.size_t(len(datagram)))
}

func (p libraryPort) SetHops(hops int) int { return int(C.glue_set_hops(p.glue, C.int(hops))) }

func ipToC(addr netip.AddrPort) C.uint32_t {
	ip := addr.Addr().As4()
	return C.uint32_t(binary.NativeEndian.Uint32(ip[:]))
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

func (h *library) Addr() netip.AddrPort { return h.addr }

func (h *library) Connect(to netip.AddrPort) (link.Peer, error) {
	slot := int(C.glue_connect(h.glue, ipToC(to), C.uint16_t(to.Port())))
	if slot < 0 {
		return 0, link.ErrNoRoom
	}
	return h.add(slot, connection{addr: to}), nil
}

func (h *library) add(slot int, c connection) link.Peer {
	h.lastPeer++
	c.peer = h.lastPeer
	h.bySlot[slot], h.slots[c.peer] = c, slot
	return c.peer
}

// remove forgets a connection and queues its last event.
func (h *library) remove(slot int, reason link.Reason) {
	c := h.bySlot[slot]
	h.bySlot[slot] = connection{}
	delete(h.slots, c.peer)
	h.ended = append(h.ended, link.Event{Kind: link.Disconnected, Peer: c.peer, Addr: c.addr, Reason: reason})
}

// Poll never waits. Host does that, on the port.
func (h *library) Poll(time.Duration) (link.Event, bool) {
	for range maxSkips {
		if len(h.ended) > 0 {
			event := h.ended[0]
			h.ended = slices.Delete(h.ended, 0, 1)
			return event, true
		}
		raw := C.glue_poll(h.glue, (*C.uint8_t)(&h.message[0]))
		if raw.kind == C.GLUE_NONE {
			break
		}
		if event, ok := h.translate(raw); ok {
			return event, true
		}
	}
	return link.Event{}, false
}

func (h *library) translate(raw C.glue_event) (link.Event, bool) {
	slot := int(raw.slot)
	c := &h.bySlot[slot]
	switch {
	case raw.kind == C.GLUE_STRAY:
		h.stray(addrFromC(raw.ip, raw.port), h.message[:raw.length:raw.length])
	case raw.kind == C.GLUE_CONNECT:
		if c.peer == 0 {
			h.add(slot, connection{addr: addrFromC(raw.ip, raw.port)})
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

func (h *library) Send(to link.Peer, channel link.Channel, message []byte) error {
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

func (h *library) slot(i int) *C.glue_slot { return &unsafe.Slice(h.glue.slots, len(h.bySlot))[i] }

func (h *library) Flush() { C.glue_flush(h.glue) }

// Disconnect sends the reason plus one, because ENet reports its own timeouts as zero.
func (h *library) Disconnect(peer link.Peer, reason link.Reason) {
	if slot, ok := h.slots[peer]; ok {
		C.glue_disconnect(h.glue, C.uint32_t(slot), C.uint32_t(reason)+1)
		h.remove(slot, reason)
	}
}

func (h *library) Stats(peer link.Peer) link.Stats {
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

func (h *library) Busy() bool { return C.glue_busy(h.glue) != 0 }

func (h *library) Dropped() link.Dropped {
	return link.Dropped{Flooded: uint64(h.glue.counts.flooded), Connects: uint64(h.glue.counts.connects)}
}

func (h *library) Close() {
	C.glue_destroy(h.glue)
	clear(h.slots)
}
