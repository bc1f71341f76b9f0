// Package playback is the screens for recordings: the browser in the main menu,
// and the theatre that plays one, with its timeline, cameras, exports and review
// mode. Package replay does the simulating. Watching sends no packet and writes
// no file; only a bookmark, a verdict or an export does, when asked for.
package playback
