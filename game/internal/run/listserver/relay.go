package listserver

import (
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/rtc"
)

// path is one player's way through the relay, to one server.
type path struct {
	from   netip.Prefix
	server lists.Code
	bytes  *rate.Limiter
	// heard is when the player last sent. A server alone can't keep a path open.
	heard time.Time
	// closed, if set, frees what else the path holds.
	closed func()
}

// relay keeps the quotas, which players and browsers share.
type relay struct {
	limit     int
	bytes     *rate.Limiter
	paths     map[*path]netip.AddrPort // with its key in players, unless it is a browser's
	players   map[netip.AddrPort]*path
	byAddress tally[netip.Prefix]
	byServer  tally[lists.Code]
}

func newRelay(limits Limits) *relay {
	bytesASecond := limits.RelayMbit * 1_000_000 / 8
	return &relay{
		limit: limits.Relayed, bytes: rate.NewLimiter(rate.Limit(bytesASecond), bytesASecond),
		paths: map[*path]netip.AddrPort{}, players: map[netip.AddrPort]*path{}, byAddress: tally[netip.Prefix]{}, byServer: tally[lists.Code]{},
	}
}

func (r *relay) open(player netip.Addr, server lists.Code, now time.Time) (*path, lists.Refusal) {
	from := rtc.Neighbourhood(player)
	switch {
	case r.limit == 0:
		return nil, lists.RefusalNoRelay
	case len(r.paths) >= r.limit || r.byServer[server] >= relayedPerServer:
		return nil, lists.RefusalRelayFull
	case r.byAddress[from] >= relayedPerAddress:
		return nil, lists.RefusalTooManyRelayed
	}
	p := &path{from: from, server: server, bytes: rate.NewLimiter(playerByteRate, playerByteBurst), heard: now}
	r.paths[p] = netip.AddrPort{}
	r.byAddress.add(from, 1)
	r.byServer.add(server, 1)
	return p, lists.RefusalNone
}

// openForPlayer has the datagrams from an address forwarded to a server. Asking again doesn't renew the quota.
func (r *relay) openForPlayer(player netip.AddrPort, server lists.Code, now time.Time) lists.Refusal {
	old := r.players[player]
	r.close(old)
	p, refusal := r.open(player.Addr(), server, now)
	if p != nil {
		r.paths[p], r.players[player] = player, p
		if old != nil {
			p.bytes = old.bytes
		}
	}
	return refusal
}

// close does nothing for a path that is nil or closed.
func (r *relay) close(p *path) {
	player, open := r.paths[p]
	if !open {
		return
	}
	delete(r.paths, p)
	delete(r.players, player)
	r.byAddress.add(p.from, -1)
	r.byServer.add(p.server, -1)
	if p.closed != nil {
		p.closed()
	}
}

func (r *relay) expire(heardBefore time.Time) {
	for p := range r.paths {
		if p.heard.Before(heardBefore) {
			r.close(p)
		}
	}
}

// spend takes a datagram and its headers out of the quotas, and reports whether they had room for it.
func (l *List) spend(p *path, size int, now time.Time) bool {
	size += link.HeaderBytes
	if !p.bytes.AllowN(now, size) || !l.relay.bytes.AllowN(now, size) {
		l.metrics.drop(overQuota)
		return false
	}
	l.metrics.relayedBytes.Add(float64(size))
	return true
}
