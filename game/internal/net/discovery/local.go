package discovery

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"strings"
)

// LANPorts is how many ports, from DefaultPort up, a search of the local network tries.
const LANPorts = 4

// LAN returns the addresses that reach every server on the local network.
func LAN() []netip.AddrPort {
	if loopbackOnly() {
		return searchTargets(nil)
	}
	return searchTargets(localNetworks())
}

func searchTargets(networks []netip.Prefix) []netip.AddrPort {
	ips := []netip.Addr{loopback()}
	for _, network := range networks {
		if network.Bits() <= 30 { // smaller networks have no broadcast address
			ip := network.Addr().As4()
			binary.BigEndian.PutUint32(ip[:], binary.BigEndian.Uint32(ip[:])|^uint32(0)>>network.Bits())
			ips = append(ips, netip.AddrFrom4(ip))
		}
	}
	var targets []netip.AddrPort
	for _, ip := range ips {
		for i := range uint16(LANPorts) {
			targets = append(targets, netip.AddrPortFrom(ip, DefaultPort+i))
		}
	}
	return targets
}

// localNetworks returns this machine's own IPv4 addresses, without sending anything.
func localNetworks() []netip.Prefix {
	var networks []netip.Prefix
	interfaces, _ := net.Interfaces() // without them, loopback is all there is
	for _, each := range interfaces {
		addrs, _ := each.Addrs()
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			if err == nil && each.Flags&net.FlagRunning != 0 && prefix.Addr().Is4() && !prefix.Addr().IsLoopback() {
				networks = append(networks, prefix)
			}
		}
	}
	return networks
}

// Invitation says how friends reach a server on this machine.
type Invitation struct {
	Port   uint16
	Local  []netip.AddrPort // for friends on the same network
	Public []netip.AddrPort // for anyone; empty behind a router
}

// Invite works out the invitation to a server bound to an address.
func Invite(bound netip.AddrPort) Invitation { return invite(bound, localNetworks()) }

func invite(bound netip.AddrPort, networks []netip.Prefix) Invitation {
	if !bound.Addr().IsUnspecified() {
		networks = []netip.Prefix{netip.PrefixFrom(bound.Addr(), 32)}
	}
	sharedByCarrier := netip.MustParsePrefix("100.64.0.0/10")
	in := Invitation{Port: bound.Port()}
	for _, network := range networks {
		ip := network.Addr()
		switch {
		case ip.IsLoopback():
		case ip.IsPrivate(), ip.IsLinkLocalUnicast(), sharedByCarrier.Contains(ip):
			in.Local = append(in.Local, netip.AddrPortFrom(ip, in.Port))
		default:
			in.Public = append(in.Public, netip.AddrPortFrom(ip, in.Port))
		}
	}
	return in
}

// Lines returns the invitation as sentences for the host to read.
func (in Invitation) Lines() []string {
	var lines []string
	if len(in.Local) > 0 {
		lines = append(lines, "Friends on your network join "+either(in.Local)+".")
	}
	switch {
	case len(in.Public) > 0:
		return append(lines, fmt.Sprintf("Friends on the internet join %s. Let UDP port %d through your firewall.", either(in.Public), in.Port))
	case len(in.Local) > 0:
		return append(lines, fmt.Sprintf("For friends on the internet, forward UDP port %d on your router to %s, and give them the router's public address.",
			in.Port, in.Local[0].Addr()))
	default:
		return []string{fmt.Sprintf("Only this machine can join, at 127.0.0.1:%d (UDP).", in.Port)}
	}
}

func either(addrs []netip.AddrPort) string {
	texts := make([]string, len(addrs))
	for i, addr := range addrs {
		texts[i] = addr.String()
	}
	return strings.Join(texts, " or ")
}
