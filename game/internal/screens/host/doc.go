// Package host is the Host screen, which starts the dedicated server inside the game and joins it as its admin.
package host
