// Package windowtest drives the real program in a real window, under an Xvfb of
// its own and with xdotool. It waits on what the program logs, never on the
// clock, so tests hold on a slow or busy machine.
//
// When HYPERSOMNIA_SHOTS names a folder, Game.Shot saves pictures there.
package windowtest
