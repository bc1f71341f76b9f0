// Package serverlist is the Join screen: favourites, the servers on the local network, and a field for any other address.
package serverlist
