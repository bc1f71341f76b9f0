// Package server runs a match for its clients, and alone decides what happens in it.
//
// A Server is a state machine: events from a host go into Handle, each call of
// Tick is a sixtieth of a second, and packets come out. It reads no clock and no
// file, so it runs alike on a socket and on a virtual network. One goroutine owns
// it, and every hook runs there unless it says otherwise. Who may join, and what
// admins can do, is left to the hooks.
//
// It imports prediction, protocol and the packages of sim, and nothing that draws.
package server
