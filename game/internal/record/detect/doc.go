// Package detect looks for signs of cheating in a match track. It is fed one
// tick at a time, rebuilds what each player's screen showed from their recorded
// lag, and holds what they did against what a person can do and against the
// other players. It only reports: what to do about a finding is for a moderator.
//
// Each test gathers samples as ticks pass, and one routine judges them all. The
// package imports rules, and knows nothing of files, bots or the lab's cheats.
package detect
