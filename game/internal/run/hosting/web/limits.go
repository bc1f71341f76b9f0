package web

import (
	"hash/maphash"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"hypersomnia/netproto/rtc"
)

const (
	maxConnections = 1024
	// maxFromAddress leaves a roomful of browsers a few connections each.
	maxFromAddress = 64

	// An address has a budget of points, enough for a roomful of players to load the game at once.
	// A request costs one, and more for an offer or a large file. Downloads share the uplink with the match.
	budgetPoints, pointsPerSecond = 1500, 10
	offerPoints                   = 10
	bytesPerPoint                 = 128 << 10
)

// budgets takes the same memory however many addresses there are. Two that share a bucket by chance share its points.
type budgets struct {
	seed    maphash.Seed
	buckets [1024]*rate.Limiter
}

func newBudgets() *budgets {
	b := &budgets{seed: maphash.MakeSeed()}
	for i := range b.buckets {
		b.buckets[i] = rate.NewLimiter(pointsPerSecond, budgetPoints)
	}
	return b
}

func (b *budgets) spend(from netip.Addr, points int, now time.Time) bool {
	return b.buckets[maphash.Comparable(b.seed, rtc.Neighbourhood(from))%uint64(len(b.buckets))].AllowN(now, points)
}

func (s *Server) cost(r *http.Request, name string) int {
	if r.Method == http.MethodPost {
		return offerPoints
	}
	return 1 + int(sizeOf(s.options.Files, name)/bytesPerPoint)
}

// LimitConnections returns a hook for http.Server.ConnState, which closes each connection that is one too many, in all or from its address.
func LimitConnections(isProxy func(netip.Addr) bool, dropped func()) func(net.Conn, http.ConnState) {
	var mu sync.Mutex
	total, byAddress := 0, map[netip.Prefix]int{}
	return func(conn net.Conn, state http.ConnState) {
		from := peerAddress(conn.RemoteAddr().String())
		key := rtc.Neighbourhood(from)
		mu.Lock()
		defer mu.Unlock()
		switch state {
		case http.StateNew:
			total++
			if byAddress[key]++; total > maxConnections || byAddress[key] > maxFromAddress && !isProxy(from) {
				dropped()
				_ = conn.Close() // StateClosed follows
			}
		case http.StateClosed:
			total--
			if byAddress[key]--; byAddress[key] == 0 {
				delete(byAddress, key)
			}
		}
	}
}
