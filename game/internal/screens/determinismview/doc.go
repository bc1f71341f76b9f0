// Package determinismview is the window of the determinism test: the match as player 0
// sees it, while every cosmos takes that player's inputs.
package determinismview
