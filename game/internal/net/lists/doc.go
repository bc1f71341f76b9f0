// Package lists is how servers and players talk to a server list: its URL, the
// invites that name a server on it, the datagrams and HTTP requests, a server's
// Announcer and a player's Caller. The list itself is run/listserver.
//
// docs/formats/list.md describes the exchanges. It imports discovery, link and secure.
package lists

//go:generate go run hypersomnia/cmd/msggen --package lists --out . messages
