package link_test

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

// rig is a server and a client on one of the transports.
type rig struct {
	t              *testing.T
	encrypted      bool
	server, client *end
	target         netip.AddrPort
	shaper         link.Shaper
	network        *link.Network // or relay
	relay          *link.Relay
	now            func() time.Time
	nap            time.Duration
}

// end is a host and what it has reported.
type end struct {
	link.Host
	t    *testing.T
	peer link.Peer
	open bool
	got  [link.Channels][][]byte
	ends []link.Reason
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// transport says what a rig runs on. Unless virtual, it is UDP behind a relay, with the ENet library at each end that is not in Go.
type transport struct{ virtual, goServer, goClient, encrypted bool }

var transports = map[string]transport{
	"virtual":           {virtual: true},
	"virtual,encrypted": {virtual: true, encrypted: true},
	"library":           {},
	"library,encrypted": {encrypted: true},
	"go,encrypted":      {goServer: true, goClient: true, encrypted: true},
	"go-client":         {goClient: true},
	"go-server":         {goServer: true},
}

func newRig(t *testing.T, on transport) *rig {
	virtual, encrypted := on.virtual, on.encrypted
	r := &rig{t: t, encrypted: encrypted, server: &end{t: t}, client: &end{t: t}}
	if virtual {
		r.network = link.NewNetwork(1)
		r.server.Host, r.client.Host = r.network.NewHost(), r.network.NewHost()
		r.target, r.shaper, r.now = r.server.Addr(), r.network, r.network.Now
	} else {
		loopback := netip.MustParseAddrPort("127.0.0.1:0")
		r.server.Host = must(enet.Listen(enet.Config{Addr: loopback, Accept: 2, InGo: on.goServer}))
		r.client.Host = must(enet.Listen(enet.Config{Addr: loopback, InGo: on.goClient}))
		r.relay = must(link.NewRelay(r.server.Addr(), 1))
		t.Cleanup(r.relay.Close)
		r.target, r.shaper, r.now, r.nap = r.relay.Addr(), r.relay, time.Now, time.Millisecond
	}
	for _, e := range []*end{r.server, r.client} {
		if encrypted {
			e.Host = secure.New(e.Host, secure.Config{Identity: secure.NewIdentity(), Protocol: "test", Now: r.now})
		}
	}
	t.Cleanup(func() {
		r.shaper.SetDefaultPath(link.Path{})
		closed := make(chan struct{})
		go func() { // on ENet each side waits for the other's acknowledgement
			r.server.Close()
			close(closed)
		}()
		if virtual {
			<-closed
		}
		r.client.Close()
		<-closed
	})
	return r
}

func (r *rig) dial() { r.client.peer = must(r.client.Connect(r.target)) }

func (r *rig) connect() {
	r.dial()
	r.until(func() bool { return r.server.open && r.client.open })
}

func (r *rig) run(d time.Duration) {
	deadline := r.now().Add(d)
	r.until(func() bool { return !r.now().Before(deadline) })
}

func (r *rig) until(done func() bool) {
	r.t.Helper()
	for deadline := r.now().Add(time.Minute); ; {
		r.server.drain()
		r.client.drain()
		switch {
		case done():
			return
		case r.now().After(deadline):
			r.t.Fatalf("gave up waiting; endings: server %v, client %v", r.server.ends, r.client.ends)
		case r.network != nil:
			r.network.Advance(time.Millisecond)
		default:
			time.Sleep(r.nap)
		}
	}
}

func (e *end) drain() {
	for event, ok := e.Poll(0); ok; event, ok = e.Poll(0) {
		switch event.Kind {
		case link.Connected:
			e.peer, e.open = event.Peer, true
		case link.Received:
			e.got[event.Channel] = append(e.got[event.Channel], bytes.Clone(event.Data))
		case link.Disconnected:
			e.open, e.ends = false, append(e.ends, event.Reason)
		}
	}
}

func (e *end) send(channel link.Channel, message []byte) {
	if err := e.Send(e.peer, channel, message); err != nil {
		e.t.Fatal(err)
	}
}

func (e *end) stats() link.Stats { return e.Stats(e.peer) }
