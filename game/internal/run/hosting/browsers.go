package hosting

import (
	"strings"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/run/hosting/site"
	"hypersomnia/game/internal/run/hosting/web"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/rtc"
)

// browserFigures is what the metrics say about browsers, beyond what they share with other players.
type browserFigures struct {
	channels rtc.Counts
	http     web.Counts
}

// welcomeBrowsers lets WebRTC in on the game's socket, and serves the page if the settings ask for it.
// Without the page, offers can still come from a list.
func (h *hosting) welcomeBrowsers(limits enet.Config) (err error) {
	// SCTP's acknowledgements come on top of the datagrams that the socket's own limit counts.
	h.browsers = rtc.NewServer(h.socket, rtc.Config{Accept: limits.Accept, PerAddress: limits.PerAddress, DatagramRate: 2 * limits.DatagramRate})
	if h.config.Web == "" {
		return nil
	}
	addr, _ := discovery.ParseListen(h.config.Web) // these two were checked by open
	proxies, _ := h.config.Proxies()
	options := web.Options{
		Listen: addr.String(), URL: h.config.WebURL, Proxies: proxies, Game: h.socket.Addr(), Public: strings.TrimSpace(h.config.PublicAddress),
		Files: h.options.Site, Answer: h.browsers.Answer, Log: h.log,
	}
	if options.Files == nil {
		options.Files = site.Files()
	}
	h.web, err = web.Start(options, h.about())
	return err
}

func (h *hosting) about() web.About {
	return web.About{Name: h.config.Title(), Fingerprint: h.identity.Public().Fingerprint(), Locked: h.config.Password != ""}
}

func (h *hosting) logLink() {
	if h.web == nil {
		return
	}
	h.log.Info("serving the browser game", "url", h.web.Link())
	if advice := h.web.Advice(); advice != "" {
		h.log.Info(advice)
	}
}

// publishToBrowsers brings the page's server.json up to date, and returns the figures.
func (h *hosting) publishToBrowsers() browserFigures {
	f := browserFigures{channels: h.browsers.Counts()}
	if h.web != nil {
		h.web.SetAbout(h.about())
		f.http = h.web.Counts()
	}
	return f
}

// closeBrowsers comes after the socket's Close, which tells the players.
func (h *hosting) closeBrowsers() {
	if h.web != nil {
		h.web.Close()
	}
	h.browsers.Close()
}

// Link returns the link that plays in a browser, and what more it takes to work from afar. Without the setting "web" there is none.
func (s *Server) Link() (link, advice string) {
	if s.web == nil {
		return "", ""
	}
	return s.web.Link(), s.web.Advice()
}
