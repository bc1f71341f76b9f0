package hosting

import (
	"context"
	"fmt"
	"net/netip"
	"os"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/rtc"
)

// announce joins the lists of the settings. With none, the Announcer does nothing.
func (h *hosting) announce() *lists.Announcer {
	urls, _ := lists.ParseURLs(h.config.Lists) // checked by open
	machine, _ := os.Hostname()                // without it, the port alone tells servers apart
	local := discovery.Invite(h.socket.Addr()).Local
	announcer := lists.Announce(lists.Server{
		Identity: h.identity, Socket: h.socket, Lists: urls, Unlisted: h.config.Unlisted, Log: h.log,
		Place: fmt.Sprint(machine, " ", h.socket.Addr()), Local: local,
		Tunnel: func(player netip.AddrPort, send func([]byte)) lists.Tunnel { return h.socket.Tunnel(player, send) },
		Answer: func(ctx context.Context, offer lists.Offer) (string, error) {
			call := rtc.Call{Offer: offer.SDP, From: offer.From, Candidates: []string{offer.Seen.String()}, Traverse: true, Relay: offer.Relay}
			if offer.From == offer.Seen.Addr() { // the browser is behind the same NAT
				for _, addr := range local {
					call.Candidates = append(call.Candidates, addr.String())
				}
			}
			return h.browsers.Answer(ctx, call)
		},
	})
	h.socket.Divert(announcer.Hear)
	return announcer
}

// Standings says, for each of the server's lists, what its invite is and whether that works yet.
func (s *Server) Standings() []lists.Standing { return s.announcer.Standings() }
