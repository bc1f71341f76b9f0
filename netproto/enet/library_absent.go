//go:build !(cgo && linux)

package enet

import (
	"net/netip"

	"hypersomnia/netproto/link"
)

func openDefault(addr netip.AddrPort, config link.EndpointConfig) (speaker, port, error) {
	return openInGo(addr, config)
}
