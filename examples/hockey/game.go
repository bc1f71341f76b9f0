package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"time"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
	"hypersomnia/prediction"
)

// pollInterval is how often the hosts are polled.
const pollInterval = time.Millisecond

// game is whatever part of a game runs in this process.
type game struct {
	hosts      []link.Host
	virtual    *link.Network // nil over ENet
	server     *prediction.Server[*Table, Input, link.Peer]
	pollServer func(time.Time) // nil if the server is elsewhere
	players    []*player
	about      string
}

// player is a client with whoever controls it.
type player struct {
	*prediction.Client[*Table, Input]
	poll func(time.Time, Input) error
	held Input
	luck *rand.Rand // of the bot; nil once a person plays
}

// overVirtualLink returns a server with two bots, each on a link with those conditions.
func overVirtualLink(bad link.Conditions, seed uint64) (*game, error) {
	g := &game{virtual: link.NewNetwork(seed), about: fmt.Sprintf("round trip %v, jitter %v, loss %.3g%%", 2*bad.Delay, bad.Jitter, 100*bad.Loss)}
	g.virtual.SetDefaultPath(link.Both(bad))
	g.hosts = append(g.hosts, g.virtual.NewHost())
	g.server, g.pollServer = serve(g.hosts[0])
	for i := range uint64(2) {
		if err := g.add(g.virtual.NewHost(), g.hosts[0].Addr(), rand.New(rand.NewPCG(seed, i))); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// overENet returns one person's end of a game at an address, with its server if they host it.
func overENet(address string, hosting bool) (*game, error) {
	resolved, err := net.ResolveUDPAddr("udp4", address)
	if err != nil {
		return nil, err
	}
	ip := netip.IPv4Unspecified()
	if resolved.IP != nil {
		ip = resolved.AddrPort().Addr().Unmap()
	}
	g, server := &game{about: "playing at " + address}, netip.AddrPortFrom(ip, uint16(resolved.Port))
	if hosting {
		host, err := enet.Listen(enet.Config{Addr: server, Accept: 4})
		if err != nil {
			return nil, err
		}
		g.hosts, server = append(g.hosts, host), host.Addr()
		g.server, g.pollServer = serve(host)
	}
	local := netip.IPv4Unspecified()
	if ip.IsUnspecified() || ip.IsLoopback() {
		local = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	if ip.IsUnspecified() {
		server = netip.AddrPortFrom(local, server.Port())
	}
	host, err := enet.Listen(enet.Config{Addr: netip.AddrPortFrom(local, 0)})
	if err != nil {
		return nil, err
	}
	return g, g.add(host, server, nil)
}

func (g *game) add(host link.Host, server netip.AddrPort, luck *rand.Rand) error {
	client, poll, err := join(host, server)
	g.hosts, g.players = append(g.hosts, host), append(g.players, &player{Client: client, poll: poll, luck: luck})
	return err
}

// advance lets everybody act, some time after they last did.
func (g *game) advance(passed time.Duration) error {
	now := time.Now()
	if g.virtual != nil {
		g.virtual.Advance(passed)
		now = g.virtual.Now()
	}
	if g.pollServer != nil {
		g.pollServer(now)
	}
	for _, p := range g.players {
		if p.luck != nil && p.Player >= 0 {
			p.held = bot(p.Predicted(), p.Player, p.luck)
		}
		if err := p.poll(now, p.held); err != nil {
			return fmt.Errorf("the connection has ended: %w", err)
		}
	}
	return nil
}

// check plays on virtual time. It fails unless every client keeps up, and its
// confirmed table is the server's at that tick, with no repair.
func (g *game) check(duration time.Duration, out io.Writer) error {
	truth := []Table{*NewTable()}
	for range duration / pollInterval {
		if err := g.advance(pollInterval); err != nil {
			return err
		}
		if table, tick := g.server.World(); int(tick) == len(truth) {
			truth = append(truth, *table)
		}
	}
	last := len(truth) - 1
	report := fmt.Sprintf("%s\nserver: tick %d, score %v\n", g.about, last, truth[last].Score)
	for _, p := range g.players {
		table, tick := p.Confirmed()
		if p.Player < 0 || int(tick) < last-2*second {
			return fmt.Errorf("a client has only reached tick %d of %d", tick, last)
		}
		if *table != truth[tick] || p.Repairs > 0 {
			return fmt.Errorf("player %d disagrees with the server: %d repairs, and at tick %d %v against %v", p.Player, p.Repairs, tick, *table, truth[tick])
		}
		report += fmt.Sprintf("player %d: agrees at tick %d, after %d rollbacks\n", p.Player, tick, p.Rollbacks)
	}
	_, err := io.WriteString(out, report)
	return err
}

func (g *game) close() {
	for _, host := range g.hosts {
		host.Close()
	}
}
