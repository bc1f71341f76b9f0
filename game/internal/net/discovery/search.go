package discovery

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"hypersomnia/netproto/enet"
)

// Search describes one look for servers.
type Search struct {
	Favourites []string         // as typed
	LAN        []netip.AddrPort // from LAN, or none
	Wait       time.Duration    // for answers; a second suits
}

// Listing is one line of the join screen.
type Listing struct {
	Address   string // what to join
	Favourite bool
	Ping      time.Duration
	// Problem, unless empty, says in a few words why the server can't be joined.
	Problem string
	Status  // zero without an answer
}

// Run returns the favourites in their order, answering or not, then the other
// servers on the local network by name. It blocks for about s.Wait.
func (s Search) Run(ctx context.Context) ([]Listing, error) {
	listings := make([]Listing, len(s.Favourites))
	addrs := make([]netip.AddrPort, len(s.Favourites))
	var lookups sync.WaitGroup
	for i, typed := range s.Favourites {
		lookups.Go(func() { addrs[i], listings[i] = lookUp(ctx, typed) })
	}
	lookups.Wait()

	targets := slices.DeleteFunc(slices.Concat(addrs, s.LAN), func(a netip.AddrPort) bool { return !a.IsValid() })
	replies, err := enet.QueryStatus(ctx, targets, s.Wait)
	var nearby []Listing
	for _, reply := range replies {
		heard, ok := read(reply)
		if !ok {
			continue
		}
		for i := range listings {
			if addrs[i] == reply.Addr {
				listings[i].Status, listings[i].Ping, listings[i].Problem = heard.Status, heard.Ping, heard.Problem
			}
		}
		nearby = append(nearby, heard)
	}
	slices.SortFunc(nearby, func(a, b Listing) int { return strings.Compare(a.Name+"\n"+a.Address, b.Name+"\n"+b.Address) })
	for _, heard := range nearby {
		if !slices.ContainsFunc(listings, func(l Listing) bool { return l.Instance == heard.Instance }) {
			listings = append(listings, heard)
		}
	}
	return listings, err
}

func lookUp(ctx context.Context, typed string) (netip.AddrPort, Listing) {
	listing := Listing{Address: typed, Favourite: true, Problem: "no answer"}
	address, err := ParseAddress(typed)
	if err != nil {
		listing.Problem = "not an address"
		return netip.AddrPort{}, listing
	}
	addr, err := address.Resolve(ctx)
	if err != nil {
		listing.Problem = "unknown host"
	}
	return addr, listing
}

func read(reply enet.Status) (Listing, bool) {
	status, err := ReadStatus(reply.Data)
	return Listing{Address: reply.Addr.String(), Ping: reply.RoundTrip, Problem: status.Problem(), Status: status}, err == nil
}
