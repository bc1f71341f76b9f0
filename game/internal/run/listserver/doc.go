// Package listserver is the server list. On one port it lists the servers that
// announce themselves, introduces players to them through NATs, passes on
// browsers' signalling, and relays where no direct path opens.
//
// It keeps nothing on disk. net/lists holds its messages and both of its clients.
package listserver
