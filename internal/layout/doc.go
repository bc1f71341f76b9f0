// Package layout holds only tests. They enforce which package may import which, and that the game's rules are a
// pure function of their inputs.
package layout
