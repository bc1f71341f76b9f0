// Package serverlist is the Join screen: the table that net/directory gathers, a field
// for any other address or invite, and the page on which a player keeps their lists.
package serverlist
