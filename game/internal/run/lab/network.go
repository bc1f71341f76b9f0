package lab

import (
	"net/netip"
	"time"

	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
)

type shaper interface {
	link.Shaper
	Traffic() map[netip.AddrPort]link.Traffic
}

// network is a transport, with the server's host on it.
type network struct {
	shaper
	server  link.Host
	address netip.AddrPort // for clients to dial

	virtual *link.Network // one of these is nil
	relay   *link.Relay
}

func loopback() netip.AddrPort { return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), 0) }

func newNetwork(transport Transport, seed uint64) (*network, error) {
	if transport == Virtual {
		virtual := link.NewNetwork(seed)
		host := virtual.NewHost()
		return &network{shaper: virtual, server: host, address: host.Addr(), virtual: virtual}, nil
	}
	// A client that rejoins may still have its old connection.
	host, err := enet.Listen(enet.Config{Addr: loopback(), Accept: 2 * rules.MaxPlayers})
	if err != nil {
		return nil, err
	}
	relay, err := link.NewRelay(host.Addr(), seed)
	if err != nil {
		host.Close()
		return nil, err
	}
	return &network{shaper: relay, server: host, address: relay.Addr(), relay: relay}, nil
}

func (n *network) newHost() (link.Host, error) {
	if n.virtual != nil {
		return n.virtual.NewHost(), nil
	}
	return enet.Listen(enet.Config{Addr: loopback()})
}

func (n *network) advance(d time.Duration) {
	if n.virtual != nil {
		n.virtual.Advance(d)
	}
}
