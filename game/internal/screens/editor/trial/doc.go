// Package trial tries a map by the game's own rules, for the editor: what can be seen from a place,
// where bots or recorded players go and die, and the first state of a playtest. It draws nothing.
package trial
