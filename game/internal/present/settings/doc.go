// Package settings owns the player's preferences and key bindings, and the TOML
// file that keeps them. A file that cannot be read is never written.
package settings
