package link

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"
)

// Network is a simulated internet on virtual time. Its hosts are [Endpoint]s,
// so delays and byte counts come out as they would on a socket. The same seed
// and the same calls give the same run.
//
// One goroutine owns a Network and all of its hosts.
type Network struct {
	rng      *rand.Rand
	now      time.Duration
	sockets  map[netip.AddrPort]*virtualSocket
	paths    paths
	lastHost uint32
	packets  pool[packet]
}

// packet is a datagram on its way.
type packet struct {
	from netip.AddrPort
	data []byte
}

// NewNetwork returns a network with perfect paths.
func NewNetwork(seed uint64) *Network {
	return &Network{rng: rand.New(rand.NewPCG(seed, 0)), sockets: map[netip.AddrPort]*virtualSocket{}}
}

// NewHost adds a host at an address of its own. It can both connect and accept.
func (n *Network) NewHost() Host {
	n.lastHost++
	ip := netip.AddrFrom4([4]byte{10, byte(n.lastHost >> 16), byte(n.lastHost >> 8), byte(n.lastHost)})
	s := &virtualSocket{network: n, addr: netip.AddrPortFrom(ip, 1)}
	n.sockets[s.addr] = s
	return &virtualHost{newEndpoint(s, EndpointConfig{Callers: noSlot}, func() time.Duration { return n.now }, 0), s}
}

// Now returns the virtual time, which starts at the Unix epoch.
func (n *Network) Now() time.Time { return time.Unix(0, 0).Add(n.now) }

// Advance moves virtual time on. Hosts notice what has arrived when polled.
func (n *Network) Advance(d time.Duration) { n.now += d }

// SetPath sets the conditions of the connections that client opens.
func (n *Network) SetPath(client netip.AddrPort, path Path) { n.paths.set(client, path) }

// SetDefaultPath sets the conditions of clients with no path of their own.
func (n *Network) SetDefaultPath(path Path) { n.paths.fallback = path }

// Traffic returns the counts so far, by client.
func (n *Network) Traffic() map[netip.AddrPort]Traffic { return n.paths.traffic() }

// virtualHost is an Endpoint that never waits, and tells its socket which way is up.
type virtualHost struct {
	*Endpoint
	socket *virtualSocket
}

func (h *virtualHost) Poll(time.Duration) (Event, bool) { return h.Endpoint.Poll(0) }

func (h *virtualHost) Connect(to netip.AddrPort) (Peer, error) {
	if !slices.Contains(h.socket.servers, to) {
		h.socket.servers = append(h.socket.servers, to)
	}
	return h.Endpoint.Connect(to)
}

// virtualSocket is a Socket on a Network.
type virtualSocket struct {
	network *Network
	addr    netip.AddrPort
	servers []netip.AddrPort // that its host has called
	inbox   schedule[*packet]
	read    *packet // what Receive last returned
}

func (s *virtualSocket) Send(to netip.AddrPort, datagram []byte) {
	n := s.network
	receiver := n.sockets[to]
	if receiver == nil {
		return
	}
	client, up := to, slices.Contains(s.servers, to)
	if up {
		client = s.addr
	}
	lane, conditions := n.paths.lane(client, up)
	arrivals, copies := lane.carry(&conditions, n.rng, n.now, len(datagram))
	for _, at := range arrivals[:copies] {
		p := n.packets.get()
		*p = packet{s.addr, append(p.data[:0], datagram...)}
		receiver.inbox.add(at, p)
	}
}

func (s *virtualSocket) Receive() (netip.AddrPort, []byte, bool) {
	p, ok := s.inbox.due(s.network.now)
	if !ok {
		return netip.AddrPort{}, nil, false
	}
	if s.read != nil {
		s.network.packets.put(s.read)
	}
	s.read = p
	return p.from, p.data, true
}

func (s *virtualSocket) Wait(time.Duration)   {}
func (s *virtualSocket) Addr() netip.AddrPort { return s.addr }
func (s *virtualSocket) Close()               { delete(s.network.sockets, s.addr) }
