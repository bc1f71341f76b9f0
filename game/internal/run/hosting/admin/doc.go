// Package admin is a server's command language: it checks who is asking, finds
// the player that a word stands for, carries out the command, and writes it to
// the audit log. The game's console and menus, and "hypersomnia admin", all end here.
//
// It reaches the match only through [Server].
package admin
