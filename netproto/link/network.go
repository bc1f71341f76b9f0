package link

import (
	"math/rand/v2"
	"net/netip"
	"time"
)

// Network is a simulated internet on virtual time. Its hosts speak a model of
// ENet's protocol, with the same header sizes, fragments, window, retransmission
// and timeouts, so delays and byte counts come out as they would on a socket.
// The same seed and the same calls give the same run.
//
// One goroutine owns a Network and all of its hosts.
type Network struct {
	rng       *rand.Rand
	now       time.Duration
	hosts     map[netip.AddrPort]*virtualHost
	paths     paths
	lastHost  uint32
	lastConn  uint32
	datagrams pool[datagram]
	commands  pool[command]
}

// NewNetwork returns a network with perfect paths.
func NewNetwork(seed uint64) *Network {
	return &Network{rng: rand.New(rand.NewPCG(seed, 0)), hosts: map[netip.AddrPort]*virtualHost{}}
}

// NewHost adds a host at an address of its own. It can both connect and accept.
func (n *Network) NewHost() Host {
	n.lastHost++
	ip := netip.AddrFrom4([4]byte{10, byte(n.lastHost >> 16), byte(n.lastHost >> 8), byte(n.lastHost)})
	h := &virtualHost{network: n, addr: netip.AddrPortFrom(ip, 1), byID: map[uint32]*connection{}}
	n.hosts[h.addr] = h
	return h
}

// Now returns the virtual time, which starts at the Unix epoch.
func (n *Network) Now() time.Time { return time.Unix(0, 0).Add(n.now) }

// Advance moves virtual time on. Hosts notice what has arrived when polled.
func (n *Network) Advance(d time.Duration) { n.now += d }

// SetPath sets the conditions of the connections that client opens.
func (n *Network) SetPath(client netip.AddrPort, path Path) { n.paths.set(client, path) }

// SetDefaultPath sets the conditions of clients with no path of their own.
func (n *Network) SetDefaultPath(path Path) { n.paths.fallback = path }

// carry puts a datagram on the path of its connection, and takes it over.
func (n *Network) carry(c *connection, d *datagram) {
	conditions := n.paths.of(c.remote).Down
	if c.dialled {
		conditions = n.paths.of(d.from).Up
	}
	to := n.hosts[c.remote]
	if to != nil {
		d.copies = conditions.copies(n.rng, d.size())
	}
	if d.copies == 0 {
		n.recycle(d)
		return
	}
	for range d.copies {
		to.inbox.add(n.now+conditions.transit(n.rng), d)
	}
}

func (n *Network) recycle(d *datagram) {
	for _, cmd := range d.commands {
		n.commands.put(cmd)
	}
	*d = datagram{commands: d.commands[:0]}
	n.datagrams.put(d)
}

// clone returns a pooled copy of cmd that owns its data.
func (n *Network) clone(cmd *command) *command {
	fresh := n.commands.get()
	*fresh, fresh.data = *cmd, fresh.data[:0]
	fresh.data = append(fresh.data, cmd.data...)
	return fresh
}
