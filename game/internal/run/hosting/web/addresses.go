package web

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"hypersomnia/game/internal/net/discovery"
)

const lookupTimeout = 2 * time.Second

// candidates returns where a browser should look for the game's UDP port, best first.
func (s *Server) candidates(r *http.Request, from netip.Addr) (found []string) {
	o := s.options
	gamePort := strconv.Itoa(int(o.Game.Port()))

	// Firefox takes no host names, so one from the settings is looked up here. A caller's own is only repeated.
	public := &url.URL{Host: o.Public}
	if link, err := url.Parse(o.URL); o.Public == "" && err == nil {
		public.Host = link.Hostname()
	}
	if public.Host != "" {
		ctx, cancel := context.WithTimeout(r.Context(), lookupTimeout)
		defer cancel()
		addrs, _ := net.DefaultResolver.LookupNetIP(ctx, "ip4", public.Hostname()) // the other candidates may still work
		for _, addr := range addrs {
			found = append(found, net.JoinHostPort(addr.Unmap().String(), cmp.Or(public.Port(), gamePort)))
		}
	}

	// The name by which the page was reached usually leads to the game too, even through a router.
	asked := &url.URL{Host: r.Host}
	if s.isProxy(peerAddress(r.RemoteAddr)) {
		asked.Host = cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host)
	}
	if addr, _ := netip.ParseAddr(asked.Hostname()); asked.Hostname() != "localhost" && !addr.IsLoopback() {
		found = append(found, net.JoinHostPort(asked.Hostname(), gamePort))
	}

	if from.IsLoopback() && o.Game.Addr().IsUnspecified() {
		found = append(found, net.JoinHostPort("127.0.0.1", gamePort))
	} else if o.Game.Addr().IsLoopback() {
		found = append(found, o.Game.String())
	}
	own := discovery.Invite(o.Game)
	if !from.IsGlobalUnicast() || from.IsPrivate() { // strangers are not told the local network's addresses
		own.Public = append(own.Public, own.Local...)
	}
	for _, addr := range own.Public {
		found = append(found, addr.String())
	}
	return found
}

// Link returns the best link to the game that the server knows.
func (s *Server) Link() string {
	o, own := s.options, discovery.Invite(netip.AddrPortFrom(s.addr.Addr().Unmap(), s.addr.Port()))
	host := "127.0.0.1"
	switch {
	case o.URL != "":
		return o.URL
	case s.addr.Addr().IsLoopback():
		host = s.addr.Addr().Unmap().String()
	case o.Public != "":
		host = (&url.URL{Host: o.Public}).Hostname()
	case len(own.Public) > 0:
		host = own.Public[0].Addr().String()
	case len(own.Local) > 0:
		host = own.Local[0].Addr().String()
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(int(s.addr.Port()))) + "/"
}

// Advice says what else a host must do for the Link to work from afar, if anything.
func (s *Server) Advice() string {
	if s.options.URL != "" || s.addr.Addr().IsLoopback() {
		return ""
	}
	return fmt.Sprintf("Browsers beyond your network need both TCP port %d and UDP port %d let through, and your public address in the link.",
		s.addr.Port(), s.options.Game.Port())
}
