// Package casefile builds the case for a moderator from one recording: whether it is authentic, and what the
// detectors found in it. It needs no display, and it bans nobody. Package casepage shows a case as HTML.
package casefile
