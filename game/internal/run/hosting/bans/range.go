package bans

import (
	"fmt"
	"net/netip"
	"strings"
)

// The widest ranges that can be banned, so that a slip can't shut everybody out.
const minBits4, minBits6 = 8, 16

// LooksLikeRange reports whether a word was meant as an address or a range, and not as a name.
func LooksLikeRange(word string) bool {
	address, _, _ := strings.Cut(word, "/")
	_, err := netip.ParseAddr(address)
	return err == nil || strings.Count(word, ".") == 3 && strings.Trim(word, "0123456789./:*") == ""
}

// ParseRange reads an address, perhaps with the port that "status" shows, or a range such as 203.0.113.0/24.
func ParseRange(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	prefix, err := netip.ParsePrefix(text)
	if withPort, portErr := netip.ParseAddrPort(text); portErr == nil {
		text = withPort.Addr().String()
	}
	if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
		prefix, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
	}
	if err != nil {
		return netip.Prefix{}, fmt.Errorf("%.60q is not an address like 203.0.113.7, or a range like 203.0.113.0/24", text)
	}
	least := minBits6
	if prefix.Addr().Is4() {
		least = minBits4
	}
	if prefix.Bits() < least {
		return netip.Prefix{}, fmt.Errorf("%s is too wide a range: the widest is /%d", prefix, least)
	}
	return prefix.Masked(), nil
}

// storedRange is a range as the file has it.
type storedRange struct{ prefix netip.Prefix }

func (r storedRange) MarshalText() ([]byte, error) { return r.prefix.MarshalText() }

func (r *storedRange) UnmarshalText(text []byte) (err error) {
	r.prefix, err = ParseRange(string(text))
	return err
}
