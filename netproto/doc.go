// Package netproto is the root of the network layers, none of which knows the game:
//
//   - [hypersomnia/netproto/link] is the transport's interface and ENet's protocol in Go, with a virtual network and a lossy relay.
//   - [hypersomnia/netproto/enet] is that interface on UDP.
//   - [hypersomnia/netproto/rtc] carries it over WebRTC, for browsers.
//   - [hypersomnia/netproto/secure] wraps any of them in identity and encryption.
//   - [hypersomnia/netproto/msggen] turns message definitions into codecs.
//
// The messages folder defines what the game sends over them. Its codecs are
// internal to the game, so that the protocol can change; a program that speaks
// it generates its own with cmd/msggen.
package netproto
