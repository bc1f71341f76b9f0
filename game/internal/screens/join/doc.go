// Package join takes the player to a server's match through package dial, and
// asks about a password or a changed key on the way.
package join
