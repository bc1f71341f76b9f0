// Package arena owns maps: their terrain and objects, the map file, the
// built-in maps, and the checks that a map can be played. It knows no rules.
// It imports cosmos/fixed, cosmos/terrain, physics and home.
package arena
