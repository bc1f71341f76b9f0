// Package client plays one player on a server, and predicts the whole world so
// that the player never waits for the network.
//
// A Client is a state machine: events from a host and the time go in; packets
// and views come out. So it runs alike on a socket and on a virtual network. One
// goroutine owns it, and every hook runs there. Only Run, the loop for real time,
// reads the clock and waits on the host. The only files are the cached maps, which
// Config.LoadMap and Config.StoreMap reach.
//
// Start at Client.play, which is one frame. It drives the seat, which exchanges
// turns and inputs with the server, and the Replica, which simulates them;
// rollback.go has the confirmed and predicted worlds.
//
// It imports prediction, protocol and the packages of sim, and nothing that draws.
package client
