// Package app is the game as a player meets it: the menus, a match, and the
// lab's window. Each screen is one file, built from package ui and run by
// package window. The editor and the replay viewer join the main menu as an Entry.
package app
