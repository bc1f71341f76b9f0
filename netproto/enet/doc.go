// Package enet is a [link.Host] on the ENet library: UDP over IPv4, in real
// time, with no encryption.
//
// The binding is thin, but it does not keep ENet's defaults, which suit a LAN
// of friends. It limits sizes, rates and connections before ENet allocates for
// them, turns off the throttle that drops unreliable packets, counts the bytes
// of each peer, and answers status queries on the same port.
//
// It imports link, and uses cgo.
package enet
