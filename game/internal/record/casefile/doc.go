// Package casefile builds the case for a moderator: whether a recording is
// authentic, what the detectors found in it, and one self-contained HTML page
// that shows both. It needs no display, and it bans nobody.
package casefile
