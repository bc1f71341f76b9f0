// Package editor is the map editor's screen: tools, panels and dialogs over the
// game's own view. The map, its history and its files are package draft's.
// What needs the rules is package trial's, and it is handed a function that starts a playtest.
package editor
