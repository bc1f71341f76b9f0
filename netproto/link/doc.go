// Package link defines the transport that servers and clients are written
// against, [Host], and implements it over any source of datagrams: [Endpoint]
// speaks ENet's protocol in Go.
//
// It also has two ways to make a bad network on purpose: [Network], a seeded
// simulation on virtual time, and [Relay], which impairs real UDP on loopback.
//
// It imports the standard library alone.
package link
