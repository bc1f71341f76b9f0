// Package enet is a [link.Host] that speaks ENet's protocol: UDP over IPv4, in
// real time, with no encryption. On Linux with cgo it is the ENet library, and
// elsewhere a [link.Endpoint].
//
// The binding is thin, but it does not keep ENet's defaults, which suit a LAN
// of friends. It limits sizes, rates and connections before ENet allocates for
// them, turns off the throttle that drops unreliable packets, keeps it on a
// monotonic clock, and counts the bytes of each peer.
//
// A host's port is shared. It answers status queries there, hands other
// protocols' datagrams to [Host.Divert], and serves peers that come through a
// [Tunnel] beside those that come straight.
//
// It imports link.
package enet
