package hostconfig

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"hypersomnia/game/internal/net/discovery"
)

const maxProxies = 256

// Proxies returns web_proxies as ranges.
func (c *Config) Proxies() ([]netip.Prefix, error) {
	var ranges []netip.Prefix
	for _, typed := range c.WebProxies {
		text := strings.TrimSpace(typed)
		if addr, err := netip.ParseAddr(text); err == nil {
			text = netip.PrefixFrom(addr.Unmap(), addr.Unmap().BitLen()).String()
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf(`%.50q is not an address or a range, such as "10.0.0.0/8"`, typed)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, unless(len(ranges) <= maxProxies, "want at most %d", maxProxies)
}

func checkWeb(addr string) error {
	if addr == "" {
		return nil
	}
	_, err := discovery.ParseListen(addr)
	return unless(err == nil, `want an IPv4 address of this machine and a TCP port, as in ":8080" or "127.0.0.1:8080", not %.50q`, addr)
}

func checkWebURL(text string) error {
	link, err := url.Parse(text)
	if text != "" && (err != nil || link.Scheme != "http" && link.Scheme != "https" || link.Hostname() == "") {
		return errors.New(`want a whole link, as in "https://example.org/game/"`)
	}
	return nil
}

func checkPublicAddress(text string) error {
	if text == "" {
		return nil
	}
	return errorOf(discovery.ParseAddress(text))
}
