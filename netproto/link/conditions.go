package link

import (
	"math/rand/v2"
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

// copies draws how many times a datagram with this UDP payload arrives.
func (c Conditions) copies(rng *rand.Rand, payload int) int {
	switch {
	case c.Outage, c.MaxDatagram > 0 && payload+HeaderBytes > c.MaxDatagram:
		return 0
	case c.Loss > 0 && rng.Float64() < c.Loss:
		return 0
	case c.Duplicate > 0 && rng.Float64() < c.Duplicate:
		return 2
	default:
		return 1
	}
}

// transit draws how long one datagram takes.
func (c Conditions) transit(rng *rand.Rand) time.Duration {
	if c.Jitter <= 0 {
		return max(c.Delay, 0)
	}
	return max(c.Delay-c.Jitter+time.Duration(rng.Int64N(int64(2*c.Jitter)+1)), 0)
}

// paths holds a Shaper's settings.
type paths struct {
	byClient map[netip.AddrPort]Path
	fallback Path
}

func (p *paths) set(client netip.AddrPort, path Path) {
	if p.byClient == nil {
		p.byClient = map[netip.AddrPort]Path{}
	}
	p.byClient[client] = path
}

func (p *paths) of(client netip.AddrPort) Path {
	if path, ok := p.byClient[client]; ok {
		return path
	}
	return p.fallback
}
