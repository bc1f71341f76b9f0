// Package savegame stores a local match so that it resumes to the same hash.
//
// A saved game is its world's difference from the map's initial state, so it is
// small. Each map is kept once beside the saves, under its hash, so a save
// outlives changes to the map that it was played on. The format is in
// docs/formats/saved-game.md.
package savegame
