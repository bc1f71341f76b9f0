// Package nav finds ways over a map's terrain and around its walls, for people
// and for trucks. It surveys the map a tile at a time as searches reach it, and
// bounds every search, so a large map costs only what is travelled. Results
// depend on the request alone, not on what was surveyed or searched before.
package nav
