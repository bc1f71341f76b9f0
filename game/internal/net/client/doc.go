// Package client plays one player on a server, and predicts the whole world so
// that the player never waits for the network.
//
// A Client is a state machine: events from a host and the time go in; packets
// and views come out. It reads no clock and no file, so it runs alike on a socket
// and on a virtual network. One goroutine owns it, and every hook runs there. Run
// is the loop for real time.
//
// It imports prediction, protocol and rules, and nothing that draws.
package client
