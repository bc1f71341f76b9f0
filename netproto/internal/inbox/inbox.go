// Package inbox hands datagrams from the goroutines that receive them to the one that owns a host.
package inbox

import (
	"net/netip"
	"sync"
	"time"
)

// capacity is how many datagrams may wait. More are dropped, as by a full socket.
const capacity = 4096

// Inbox has the Receive and Wait of a link.Socket. Put and Wake may be called from any goroutine.
type Inbox struct {
	arrived chan struct{}
	timer   *time.Timer

	mu       sync.Mutex
	filling  batch
	overflow uint64

	reading batch // owned by the reader
	next    int
}

type batch struct {
	entries []entry
	data    []byte
}

type entry struct {
	from       netip.AddrPort
	start, end int
	closed     bool
}

// New returns an empty inbox.
func New() *Inbox {
	return &Inbox{arrived: make(chan struct{}, 1), timer: time.NewTimer(time.Hour)}
}

// Put copies a datagram in. A nil one, which says that the way to its sender has closed, is never dropped.
func (b *Inbox) Put(from netip.AddrPort, datagram []byte) {
	b.mu.Lock()
	if f := &b.filling; len(f.entries) < capacity || datagram == nil {
		f.entries = append(f.entries, entry{from, len(f.data), len(f.data) + len(datagram), datagram == nil})
		f.data = append(f.data, datagram...)
	} else {
		b.overflow++
	}
	b.mu.Unlock()
	b.Wake()
}

// Overflow counts the datagrams that found the inbox full.
func (b *Inbox) Overflow() uint64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.overflow
}

// Wake ends the present or the next Wait.
func (b *Inbox) Wake() {
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

// Wait returns after a Put or a Wake, or once the time has passed.
func (b *Inbox) Wait(d time.Duration) {
	if b.next < len(b.reading.entries) {
		return
	}
	b.timer.Reset(d)
	defer b.timer.Stop()
	select {
	case <-b.arrived:
	case <-b.timer.C:
	}
}

// Receive returns the oldest datagram, which is valid until the next call.
func (b *Inbox) Receive() (from netip.AddrPort, datagram []byte, ok bool) {
	if b.next == len(b.reading.entries) {
		b.mu.Lock()
		b.reading, b.filling, b.next = b.filling, batch{b.reading.entries[:0], b.reading.data[:0]}, 0
		b.mu.Unlock()
		if len(b.reading.entries) == 0 {
			return from, nil, false
		}
	}
	e := b.reading.entries[b.next]
	b.next++
	switch {
	case e.closed:
		return e.from, nil, true
	case e.start == e.end:
		return e.from, []byte{}, true
	default:
		return e.from, b.reading.data[e.start:e.end], true
	}
}
