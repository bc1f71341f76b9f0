// Package replay simulates recordings again, with no display, network or clock.
// A [Player] seeks to any tick and gives the server's world and what each client
// predicted; [Walk] visits every turn in order; [Verify] checks every hash.
package replay
