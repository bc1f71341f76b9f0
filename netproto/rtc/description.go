//go:build !js

package rtc

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// maxCandidates bounds those of an offer that are checked, and those of an answer.
const maxCandidates = 8

// cleanOffer checks that an offer is for a data channel alone. It drops every
// candidate that the host must not send to, so that no caller can aim it at somebody else.
func cleanOffer(call Call) (string, bool) {
	if len(call.Offer) > MaxDescription {
		return "", false
	}
	var clean strings.Builder
	sections, candidates := 0, 0
	for _, line := range strings.FieldsFunc(call.Offer, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if strings.HasPrefix(line, "m=") {
			if sections++; !strings.HasPrefix(line, "m=application ") {
				return "", false
			}
		}
		if strings.HasPrefix(line, candidatePrefix) {
			protocol, host, _, _ := candidateAddress(line)
			addr, _ := netip.ParseAddr(host)
			if !call.Traverse || protocol != "udp" || !addr.Is4() || addr != call.From && addr != call.Relay || candidates == maxCandidates {
				continue
			}
			candidates++
		}
		clean.WriteString(line + "\r\n")
	}
	return clean.String(), sections == 1
}

// candidateLines ends an answer. It leaves out repeats, and whatever is not an IPv4 address or a host name with a port.
func candidateLines(candidates []string) string {
	var lines strings.Builder
	var listed []string
	for _, candidate := range candidates {
		host, port, _ := net.SplitHostPort(candidate)
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || !isHost(host) || slices.Contains(listed, candidate) || len(listed) == maxCandidates {
			continue
		}
		listed = append(listed, candidate)
		priority := 126<<24 | (1<<16-len(listed))<<8 | 255 // of a host candidate; see RFC 8445, 5.1.2.1
		fmt.Fprintf(&lines, "%s%d 1 udp %d %s %d typ host\r\n", candidatePrefix, len(listed), priority, host, number)
	}
	return lines.String() + "a=end-of-candidates\r\n"
}

func isHost(host string) bool {
	return host != "" && len(host) <= 253 && strings.Trim(strings.ToLower(host), "abcdefghijklmnopqrstuvwxyz0123456789.-") == ""
}
