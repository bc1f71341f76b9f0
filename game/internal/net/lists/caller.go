package lists

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"
)

const (
	// resendEvery is how often a player repeats what it is waiting on.
	resendEvery = 200 * time.Millisecond
	// A player sends so many times before it gives up on the list, and before it gives up on a direct path.
	// They are counts and not times, so that a stalled machine gives up no sooner.
	maxAsks    = 20
	maxPunches = 8
	// maxCandidates bounds the addresses that are punched at.
	maxCandidates = maxLocal + 4
)

// Path is the way that a player's datagrams take to a server.
type Path string

// The paths.
const (
	Direct Path = "direct"
	Relay  Path = "relay"
)

// Caller finds a player's path to the server of an invite. One goroutine owns it.
type Caller struct {
	Invite Invite
	// List is the list's UDP address.
	List   netip.AddrPort
	Socket Socket
	// SendNear sends a datagram that expires just beyond the player's own NAT.
	SendNear func(to netip.AddrPort, datagram []byte)
	// Wait reads the socket for at most so long, and passes what arrives to Hear.
	Wait func(time.Duration)
	// RelayOnly leaves a direct path untried.
	RelayOnly bool

	decoder Decoder
	call    call
}

// call is what has been learnt in one search for a path.
type call struct {
	token      Token
	cookie     [24]byte
	challenged bool
	server     netip.AddrPort // as the list sees it
	candidates []netip.AddrPort
	direct     netip.AddrPort
	judged     bool
	refusal    Refusal
}

// Find returns the address to connect to from the same socket: the server's, or the list's if that relays.
func (c *Caller) Find(ctx context.Context) (netip.AddrPort, Path, error) {
	c.call = call{token: newToken()}
	err := c.find(ctx)
	switch {
	case ctx.Err() != nil:
		return netip.AddrPort{}, "", context.Cause(ctx)
	case c.call.direct.IsValid():
		return c.call.direct, Direct, nil
	case c.call.refusal != RefusalNone:
		return netip.AddrPort{}, "", RefusedError{c.call.refusal}
	case err != nil:
		return netip.AddrPort{}, "", err
	default:
		return c.List, Relay, nil
	}
}

func (c *Caller) find(ctx context.Context) error {
	call := &c.call
	knock := func(want Want) {
		send(c.Socket, c.List, &Knock{Token: call.token, Cookie: call.cookie, Code: c.Invite.Code, Want: want})
	}
	settled := func() bool { return call.judged || call.direct.IsValid() }
	if !c.repeat(ctx, maxAsks, func() { send(c.Socket, c.List, &Hello{Token: call.token}) }, func() bool { return call.challenged }) {
		return silentList(c.Invite.List, c.List)
	}
	if !c.RelayOnly {
		if !c.repeat(ctx, maxAsks, func() { knock(WantAddress) }, func() bool { return settled() || call.server.IsValid() }) {
			return silentList(c.Invite.List, c.List)
		}
		// Some NATs remember a datagram that nobody asked for, and then move the flow that would answer it to another
		// port. So the player's NAT is opened before the server punches, with a datagram that never reaches the server's.
		introduce := func() {
			c.SendNear(call.server, AppendDatagram(nil, &Punch{Token: call.token}))
			knock(WantIntroduction)
		}
		if !c.repeat(ctx, maxAsks, introduce, func() bool { return settled() || len(call.candidates) > 0 }) {
			return errors.New("the server does not answer its list: it has stopped, or lost its connection")
		}
		punch := func() {
			knock(WantIntroduction) // each knock has the server punch again
			for _, addr := range call.candidates {
				send(c.Socket, addr, &Punch{Token: call.token})
			}
		}
		c.repeat(ctx, maxPunches, punch, settled)
	}
	if !c.repeat(ctx, maxAsks, func() { knock(WantRelay) }, settled) {
		return silentList(c.Invite.List, c.List)
	}
	return nil
}

// repeat sends at most so many times, until done, and reports whether it is.
func (c *Caller) repeat(ctx context.Context, times int, send func(), done func() bool) bool {
	const slice = 5 * time.Millisecond
	for ; times > 0 && !done() && ctx.Err() == nil; times-- {
		send()
		for until := time.Now().Add(resendEvery); !done() && time.Now().Before(until); {
			c.Wait(slice)
		}
	}
	return done()
}

// Hear takes a datagram, and reports whether it is a message of this package.
func (c *Caller) Hear(from netip.AddrPort, datagram []byte) bool {
	call := &c.call
	fromList := func(token Token) bool { return from == c.List && token == call.token }
	switch m := c.decoder.DecodeDatagram(datagram).(type) {
	case nil:
		return false
	case *Challenge:
		if fromList(m.Token) {
			call.cookie, call.challenged = m.Cookie, true
		}
	case *Verdict:
		if fromList(m.Token) {
			call.refusal, call.judged = m.Refusal, true
		}
	case *Route:
		if fromList(m.Token) && !m.Introduced {
			call.server = m.Server.AddrPort()
		} else if fromList(m.Token) {
			call.consider(m.Server.AddrPort())
			for _, local := range m.Local {
				call.consider(local.AddrPort())
			}
		}
	case *Punch:
		switch {
		case m.Token != call.token || c.RelayOnly:
		case !m.Reply:
			// A NAT that picks a new port for each destination shows the player another than it showed the list.
			if call.consider(from) {
				send(c.Socket, from, &Punch{Token: call.token})
			}
		case !call.direct.IsValid():
			call.direct = from
		}
	}
	return true
}

// consider adds an address to punch at, and reports whether it is new.
func (c *call) consider(addr netip.AddrPort) bool {
	if len(c.candidates) == maxCandidates || slices.Contains(c.candidates, addr) {
		return false
	}
	c.candidates = append(c.candidates, addr)
	return true
}
