package link

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	relayMaxClients  = 1024
	relayMaxInFlight = 1 << 15 // datagrams; more are dropped, as by a full router
	relayReadBytes   = 1 << 16
	relaySocketBytes = 1 << 21
)

// Relay forwards UDP between clients and one server on loopback, late, lossily
// and out of order. It sits below the transport, so retransmission is exercised
// for real. It is safe for concurrent use.
type Relay struct {
	front   *net.UDPConn
	server  netip.AddrPort
	started time.Time
	wake    chan struct{}
	done    chan struct{}
	workers sync.WaitGroup

	mu       sync.Mutex
	rng      *rand.Rand
	paths    paths
	clients  map[netip.AddrPort]*relayClient
	inFlight schedule[*parcel]
	parcels  pool[parcel]
	closed   bool
}

// relayClient has a socket of its own, so the server can tell clients apart.
type relayClient struct {
	addr netip.AddrPort
	back *net.UDPConn
}

type parcel struct {
	via  *net.UDPConn
	to   netip.AddrPort
	data []byte
}

// NewRelay starts a relay to a loopback server. Clients connect to its Addr.
func NewRelay(server netip.AddrPort, seed uint64) (*Relay, error) {
	if !server.Addr().IsLoopback() {
		return nil, fmt.Errorf("relay to %s: not a loopback address", server)
	}
	front, err := listenLoopback()
	if err != nil {
		return nil, fmt.Errorf("relay to %s: %w", server, err)
	}
	r := &Relay{
		front: front, server: server, started: time.Now(),
		wake: make(chan struct{}, 1), done: make(chan struct{}),
		rng: rand.New(rand.NewPCG(seed, 0)), clients: map[netip.AddrPort]*relayClient{},
	}
	r.workers.Go(func() { readAll(front, r.fromClient) })
	r.workers.Go(r.deliver)
	return r, nil
}

func listenLoopback() (*net.UDPConn, error) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err == nil {
		_ = conn.SetReadBuffer(relaySocketBytes) // a smaller buffer only adds loss under load
	}
	return conn, err
}

// Addr returns the address for clients to connect to.
func (r *Relay) Addr() netip.AddrPort { return r.front.LocalAddr().(*net.UDPAddr).AddrPort() }

// SetPath sets the conditions of the client bound to an address. A client bound
// to every interface is known by its loopback address.
func (r *Relay) SetPath(client netip.AddrPort, path Path) {
	if client.Addr().IsUnspecified() {
		client = netip.AddrPortFrom(r.Addr().Addr(), client.Port())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.paths.set(client, path)
}

// SetDefaultPath sets the conditions of clients with no path of their own.
func (r *Relay) SetDefaultPath(path Path) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.paths.fallback = path
}

// Traffic returns the counts so far, by client.
func (r *Relay) Traffic() map[netip.AddrPort]Traffic {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.paths.traffic()
}

// Close stops the relay, dropping what is in flight.
func (r *Relay) Close() {
	r.mu.Lock()
	if !r.closed {
		r.closed = true
		close(r.done)
		_ = r.front.Close()
		for _, c := range r.clients {
			_ = c.back.Close()
		}
	}
	r.mu.Unlock()
	r.workers.Wait()
}

func readAll(conn *net.UDPConn, handle func(from netip.AddrPort, data []byte)) {
	buffer := make([]byte, relayReadBytes)
	for {
		n, from, err := conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			handle(from, buffer[:n])
		}
	}
}

func (r *Relay) fromClient(from netip.AddrPort, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.clients[from]
	if c == nil {
		if c = r.admit(from); c == nil {
			return
		}
	}
	r.forward(from, true, parcel{c.back, r.server, data})
}

func (r *Relay) admit(addr netip.AddrPort) *relayClient {
	if r.closed || len(r.clients) == relayMaxClients {
		return nil
	}
	back, err := listenLoopback()
	if err != nil {
		return nil // out of sockets: to the client, a loss
	}
	c := &relayClient{addr: addr, back: back}
	r.clients[addr] = c
	r.workers.Go(func() {
		readAll(back, func(_ netip.AddrPort, data []byte) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.forward(c.addr, false, parcel{r.front, c.addr, data})
		})
	})
	return c
}

// forward decides a datagram's fate. The caller holds the lock.
func (r *Relay) forward(client netip.AddrPort, up bool, p parcel) {
	lane, conditions := r.paths.lane(client, up)
	conditions.Outage = conditions.Outage || r.inFlight.len() >= relayMaxInFlight
	arrivals, copies := lane.carry(&conditions, r.rng, time.Since(r.started), len(p.data))
	for _, at := range arrivals[:copies] {
		held := r.parcels.get()
		*held = parcel{p.via, p.to, append(held.data[:0], p.data...)}
		r.inFlight.add(at, held)
		if r.inFlight.next() == at {
			select {
			case r.wake <- struct{}{}:
			default:
			}
		}
	}
}

func (r *Relay) deliver() {
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for {
		select {
		case <-r.done:
			return
		case <-r.wake:
		case <-timer.C:
		}
		timer.Reset(r.sendDue())
	}
}

// sendDue sends what has arrived, and returns how long it is until the next.
func (r *Relay) sendDue() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	for {
		p, ok := r.inFlight.due(time.Since(r.started))
		if !ok {
			break
		}
		_, _ = p.via.WriteToUDPAddrPort(p.data, p.to) // a failed write is a loss
		r.parcels.put(p)
	}
	if r.inFlight.len() == 0 {
		return time.Hour
	}
	return r.inFlight.next() - time.Since(r.started)
}
