// Package match holds what it takes to simulate a match again: its setup, and the
// turn that the server applied in each tick. The network, recordings and saved games
// all carry these types, each in an encoding of its own.
package match
