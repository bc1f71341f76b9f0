// Package bans keeps a server's bans and mutes. They follow a player's key or
// address, so they hold whether or not the player is there, and they are on disk
// before they take effect, so they survive a restart and reach every server in the folder.
package bans
