package directory

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/enet"
)

// maxPinged of a list's servers, the fullest, are asked directly. The others' pings are estimated.
const maxPinged = 256

// Search describes one look for servers.
type Search struct {
	Lists []lists.URL
	// Favourites and Recent are addresses or invites, as typed.
	Favourites, Recent []string
	// LAN is from discovery.LAN, or none.
	LAN []netip.AddrPort
	// Wait is for servers' answers. A second suits.
	Wait time.Duration
}

// Result is what a Search has found.
type Result struct {
	Servers []Server
	// Lists has one report for each that was asked.
	Lists []ListReport
}

// ListReport says how a list answered. It has neither servers nor an error until it is Done.
type ListReport struct {
	URL     lists.URL
	Done    bool
	Servers int
	Err     error
}

// Run asks all sources at once, and returns when each has answered or failed. A slow one holds up
// no other: progress, unless nil, is given what is known each time that grows, one call at a time.
func (s Search) Run(ctx context.Context, progress func(Result)) Result {
	var (
		mu      sync.Mutex
		asking  sync.WaitGroup
		reports = make([]ListReport, len(s.Lists))
		// found has a place for each source, in the order in which their addresses are preferred.
		found = make([][]Server, len(s.Favourites)+1+len(s.Recent)+len(s.Lists))
		next  int
	)
	result := func() Result { return Result{merge(slices.Concat(found...)), slices.Clone(reports)} }
	ask := func(source func(tell func([]Server))) {
		place := &found[next]
		next++
		asking.Go(func() {
			source(func(servers []Server) {
				mu.Lock()
				defer mu.Unlock()
				if *place = slices.Clone(servers); progress != nil {
					progress(result())
				}
			})
		})
	}
	for i, list := range s.Lists {
		reports[i].URL = list
	}
	for _, typed := range s.Favourites {
		ask(func(tell func([]Server)) { s.askSaved(ctx, typed, Favourite, tell) })
	}
	ask(func(tell func([]Server)) { tell(s.query(ctx, s.LAN, Local)) })
	for _, typed := range s.Recent {
		ask(func(tell func([]Server)) { s.askSaved(ctx, typed, Recent, tell) })
	}
	for i, list := range s.Lists {
		ask(func(tell func([]Server)) {
			listing, err := list.Servers(ctx)
			mu.Lock()
			reports[i] = ListReport{list, true, len(listing.Servers), err}
			mu.Unlock()
			s.measure(ctx, list, listing, Listed, tell)
		})
	}
	asking.Wait()
	return result()
}

// query asks servers for their status.
func (s Search) query(ctx context.Context, addrs []netip.AddrPort, source Source) (servers []Server) {
	if len(addrs) == 0 {
		return nil
	}
	replies, _ := enet.QueryStatus(ctx, addrs, s.Wait) // with no socket, nobody answers
	for _, reply := range replies {
		if status, err := discovery.ReadStatus(reply.Data); err == nil {
			servers = append(servers, Server{Status: status, Addresses: []string{reply.Addr.String()}, Sources: source, Ping: max(reply.RoundTrip, 1)})
		}
	}
	return servers
}

// askSaved tells of one server, whether it answers or not.
func (s Search) askSaved(ctx context.Context, typed string, source Source, tell func([]Server)) {
	tellOne := func(server Server) {
		server.Addresses, server.Sources = []string{typed}, source
		tell([]Server{server})
	}
	tellOne(Server{Silence: "asking…"})
	if invite, err := lists.ParseInvite(typed); err == nil {
		listing, err := invite.Server(ctx)
		switch {
		case err == nil && len(listing.Servers) == 1 && listing.Servers[0].Code == invite.Code:
			s.measure(ctx, invite.List, listing, source, func(servers []Server) { tellOne(servers[0]) })
		case errors.As(err, new(lists.RefusedError)):
			tellOne(Server{Silence: "not running"})
		default:
			tellOne(Server{Silence: "its list doesn't answer"})
		}
		return
	}
	address, err := discovery.ParseAddress(typed)
	if err != nil {
		tellOne(Server{Silence: "not an address"})
	} else if addr, err := address.Resolve(ctx); err != nil {
		tellOne(Server{Silence: "unknown host"})
	} else {
		tellOne(append(s.query(ctx, []netip.AddrPort{addr}, source), Server{Silence: "no answer"})[0])
	}
}

// measure tells of a listing's servers at once, then with estimated pings, and then with those that could be measured.
func (s Search) measure(ctx context.Context, list lists.URL, listing lists.Listing, source Source, tell func([]Server)) {
	servers := make([]Server, len(listing.Servers))
	for i, entry := range listing.Servers {
		invite := lists.Invite{Code: entry.Code, List: list}
		servers[i] = Server{Status: entry.Status, Addresses: []string{invite.String()}, Sources: source}
	}
	if tell(servers); len(servers) == 0 {
		return
	}
	listAddr, err := list.Resolve(ctx, listing.About)
	if err != nil {
		return
	}
	toList := lists.Ping(ctx, listAddr, s.Wait)
	var pinged []netip.AddrPort
	at := map[string]int{}
	for i, entry := range listing.Servers {
		if toList > 0 {
			servers[i].Ping, servers[i].Estimated = toList+time.Duration(entry.ListPingMS)*time.Millisecond, true
		}
		if len(pinged) < maxPinged && mayPing(entry.Address.Addr(), listAddr.Addr()) {
			pinged, at[entry.Address.String()] = append(pinged, entry.Address), i
		}
	}
	tell(servers)
	for _, answer := range s.query(ctx, pinged, source) {
		if i, asked := at[answer.Addresses[0]]; asked && servers[i].Instance == answer.Instance {
			servers[i].Ping, servers[i].Estimated = answer.Ping, false
		}
	}
	tell(servers)
}

// mayPing keeps a list from aiming queries at the player's own machine or network, unless the list is there too.
func mayPing(server, list netip.Addr) bool {
	switch {
	case !server.Is4():
		return false
	case server.IsLoopback() || list.IsLoopback():
		return server.IsLoopback() == list.IsLoopback()
	case server.IsPrivate():
		return list.IsPrivate()
	default:
		return server.IsGlobalUnicast()
	}
}
