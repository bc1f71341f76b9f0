// Package protocol is what server and client must agree on beyond the shape of
// the messages: how the game's turns, matches and states become messages and
// come back. It opens no file and no socket, but Sender writes to a host that it
// is given. It imports wire, netproto and the packages of sim.
package protocol
