// Package playback is the screens for recordings: the browser in the main menu,
// and the viewer that plays one. The viewer is made of a replayer, which holds the
// file and the playhead; a view, which draws panes; a timeline; an exporter; and a
// reviewer. Package replay does the simulating. Watching sends no packet and writes
// no file; only a bookmark, a verdict or an export does, when asked for.
package playback
