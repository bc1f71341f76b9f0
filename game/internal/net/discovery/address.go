package discovery

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	// DefaultPort is the UDP port of a server that names none.
	DefaultPort = 27415
	// LoopbackVariable names the environment variable that, when set, keeps the
	// search for servers and the default listening address on this machine.
	LoopbackVariable = "HYPERSOMNIA_LOOPBACK"

	maxHostBytes   = 253
	resolveTimeout = 4 * time.Second
)

// Address is a server's address as people type it, a host name or IPv4 address and a port.
type Address struct {
	Host string
	Port uint16
}

// ParseAddress reads HOST or HOST:PORT.
func ParseAddress(text string) (Address, error) {
	address, err := split(text)
	if err == nil && (address.Host == "" || address.Port == 0) {
		err = fmt.Errorf("%q is not a server's address: want HOST or HOST:PORT", text)
	}
	return address, err
}

func split(text string) (Address, error) {
	text = strings.TrimSpace(text)
	if strings.Count(text, ":") > 1 {
		return Address{}, fmt.Errorf("%.80q looks like IPv6, and the game speaks only IPv4", text)
	}
	host, port, hasPort := strings.Cut(strings.ToLower(text), ":")
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	}
	if len(host) > maxHostBytes || strings.ContainsFunc(host, odd) {
		return Address{}, fmt.Errorf("%.80q is neither a host name nor an IPv4 address", host)
	}
	if !hasPort {
		return Address{host, DefaultPort}, nil
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		return Address{}, fmt.Errorf("%.20q is not a port: want a number up to 65535", port)
	}
	return Address{host, uint16(number)}, nil
}

func (a Address) String() string { return a.Host + ":" + strconv.Itoa(int(a.Port)) }

// Resolve finds the address's IPv4 socket address.
func (a Address) Resolve(ctx context.Context) (netip.AddrPort, error) {
	ctx, cancel := context.WithTimeout(ctx, resolveTimeout)
	defer cancel()
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", a.Host)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("can't find %s; check its spelling and your connection: %w", a.Host, err)
	}
	ip := ips[0].Unmap()
	if ip.IsUnspecified() { // what a server logs when it listens everywhere
		ip = loopback()
	}
	return netip.AddrPortFrom(ip, a.Port), nil
}

// ParseListen reads the address for a server to bind: IP:PORT, IP, :PORT or nothing.
// Port 0 picks a free port.
func ParseListen(text string) (netip.AddrPort, error) {
	address, err := split(text)
	if err != nil {
		return netip.AddrPort{}, err
	}
	ip := netip.IPv4Unspecified()
	switch {
	case address.Host == "localhost", address.Host == "" && loopbackOnly():
		ip = loopback()
	case address.Host != "":
		if ip, err = netip.ParseAddr(address.Host); err != nil {
			return netip.AddrPort{}, fmt.Errorf("can't listen on %q: want an IPv4 address of this machine, as in 0.0.0.0:%d", text, DefaultPort)
		}
	}
	return netip.AddrPortFrom(ip, address.Port), nil
}

func loopback() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }

func loopbackOnly() bool { return os.Getenv(LoopbackVariable) != "" }
