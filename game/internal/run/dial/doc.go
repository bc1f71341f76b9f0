// Package dial takes a player to a server in the real world: it gives the state
// machine of package client a socket, the player's key, a memory of servers'
// keys and a cache of maps, and puts what goes wrong into words.
package dial
