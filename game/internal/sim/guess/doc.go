// Package guess says what a client assumes when it predicts, and names the ways in
// which that goes wrong. Replays rebuild a player's screen with the same guess, so
// it belongs to the ruleset as much as the step does.
package guess
