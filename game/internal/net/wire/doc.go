// Package wire holds the generated codecs of the messages that a server and
// its clients exchange. They are defined in netproto/messages.
//
// It knows the shape of each message and nothing of the game: states, maps and
// tuning cross it as bounded bytes. It imports only the standard library.
package wire

//go:generate go run hypersomnia/cmd/msggen --itemise --package wire --out . ../../../../netproto/messages
