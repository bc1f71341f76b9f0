// Package hosting runs a server in the real world: it gives the state machine of
// package server a socket, a clock, files and a policy on who may play. The
// dedicated server and hosting from the menu are both this package.
package hosting
