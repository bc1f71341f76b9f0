// Package netproto holds the messages that a server and its clients exchange.
// They are defined in the messages folder, and their codecs are generated.
//
// It knows the shape of each message and nothing of the game: states, maps and
// tuning cross it as bounded bytes. It imports only the standard library.
package netproto

//go:generate go run hypersomnia/cmd/msggen --package netproto --out . messages
