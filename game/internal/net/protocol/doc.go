// Package protocol is what server and client must agree on beyond the shape of
// the messages: how the game's turns, matches and states become messages and
// come back. It imports wire and rules, and does no I/O.
package protocol
