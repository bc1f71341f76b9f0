package link

import (
	"net/netip"
	"time"
)

// Conditions describe one direction of a path. The zero value is perfect.
type Conditions struct {
	// Each datagram takes Delay, give or take up to Jitter, so jitter reorders.
	Delay, Jitter time.Duration
	// Loss and Duplicate are chances for each datagram, from 0 to 1.
	Loss, Duplicate float64
	// Outage drops everything.
	Outage bool
	// MaxDatagram, unless zero, drops datagrams larger than this with their
	// UDP and IP headers.
	MaxDatagram int

	// Burst, unless zero, gathers the Loss into spells of this mean length, in which everything is dropped.
	Burst time.Duration
	// Bandwidth, unless zero, is in bits a second, with UDP and IP headers.
	Bandwidth int
	// Trace, unless nil, plays a measured link as well.
	Trace *Trace
	// Queue is how many bytes may wait for the Bandwidth or the Trace. More are dropped. Zero means 64 KiB.
	Queue int
}

// Path holds the conditions between one client and its server.
type Path struct {
	Up   Conditions // from the client
	Down Conditions // to the client
}

// Both returns a path with the same conditions each way.
func Both(c Conditions) Path { return Path{Up: c, Down: c} }

// Shaper is what Network and Relay share: paths that change while in use.
type Shaper interface {
	// SetPath sets the conditions of the client bound to an address.
	SetPath(client netip.AddrPort, path Path)
	// SetDefaultPath sets the conditions of clients with no path of their own.
	SetDefaultPath(path Path)
}

// Flow counts one direction of a client's path, before any impairment.
type Flow struct {
	Datagrams uint64
	Bytes     uint64 // with UDP and IP headers
	Dropped   uint64 // datagrams
	Largest   int    // UDP payload
	// Transit is the time that the datagrams take to arrive, summed over those that are not dropped.
	Transit time.Duration
}

// Traffic is what a Network or a Relay has been handed by and for one client.
type Traffic struct{ Up, Down Flow }
