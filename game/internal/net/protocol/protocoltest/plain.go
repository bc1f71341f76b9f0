// Package protocoltest has hosts for fuzz targets, whose every input starts a session of its own.
package protocoltest

import (
	"net/netip"
	"sync"
	"time"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

var identities = sync.OnceValue(func() (all [8]secure.Identity) {
	for i := range all {
		all[i] = secure.IdentityFromSeed([32]byte{byte(i)})
	}
	return all
})

// Plain makes hosts that know each other's keys without a handshake, and encrypt nothing.
// That would be most of an input's time, and netproto/secure has its own targets.
type Plain struct {
	*link.Network
	keys map[netip.AddrPort]secure.PublicKey
}

// NewPlain returns an empty virtual network.
func NewPlain() *Plain { return &Plain{link.NewNetwork(1), map[netip.AddrPort]secure.PublicKey{}} }

// Host adds a host with one of eight keys.
func (p *Plain) Host(key byte) protocol.Host {
	h := &host{p.NewHost(), p, identities()[key], map[link.Peer]secure.PublicKey{}}
	p.keys[h.Addr()] = h.id.Public()
	return h
}

type host struct {
	link.Host
	all   *Plain
	id    secure.Identity
	peers map[link.Peer]secure.PublicKey
}

func (h *host) Identity() secure.Identity { return h.id }

func (h *host) Remote(peer link.Peer) (secure.Remote, bool) {
	key, ok := h.peers[peer]
	return secure.Remote{Key: key}, ok
}

func (h *host) Poll(wait time.Duration) (link.Event, bool) {
	event, ok := h.Host.Poll(wait)
	if ok && event.Kind == link.Connected {
		h.peers[event.Peer] = h.all.keys[event.Addr]
	}
	return event, ok
}
