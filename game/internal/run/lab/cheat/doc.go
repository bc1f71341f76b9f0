// Package cheat makes a lab client cheat, so that the detectors can be measured.
// A cheat works through the client's inputs and their timing alone, as a real
// one must: it reads the client's own predicted world, and nothing that it sends
// says that it is there. FaultAt is no cheat: it plants a desync.
//
// It imports prediction, hand and rules, and of detect only the kinds.
package cheat
