// Package saved stores a match in progress: its map, its tuning, and its state as
// a delta against the map's initial one. Saved games and a server's backups are
// such files. It imports protocol and rules.
package saved
