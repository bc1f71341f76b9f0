// Package recording writes and reads recordings: one append-only container of
// checksummed chunks that holds matches, what each client predicted of them, and
// what the window showed. A [Writer] does its work off the game's goroutine; a
// [File] reads chunks when they are asked for. Nothing here steps a world: that
// is for package replay. The format is in docs/formats/recording.md.
package recording
