// Package evidence judges whether a recording can be believed: who signed each
// segment, whether the signatures hold, and whether the simulation agrees. It
// also cuts clips that still verify, and feeds the detectors. What a server's
// owner can and can't forge is in docs/replay.md.
package evidence
