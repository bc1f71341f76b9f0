// Package lab runs a server and its clients in one process, over links that can
// be made worse at will: real ENet through a loopback relay, or a virtual network
// that is repeatable and as fast as the machine. A local match against bots is a
// lab with one client and a perfect link.
//
// One goroutine owns a Lab with all its hosts, and every hook runs there.
// It imports server and client, and nothing that draws.
package lab
