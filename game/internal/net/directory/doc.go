// Package directory gathers the servers that a player could join into one table:
// those of lists, of the local network, favourites and recent ones. It also sorts
// and filters that table, and picks from it for Quick play.
//
// It imports discovery and lists.
package directory
