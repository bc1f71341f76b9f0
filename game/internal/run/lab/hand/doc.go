// Package hand gives a bot a person's hand on a mouse, so that the detectors can be
// measured against honest play. The bot still decides where to go and whom to fight.
//
// The shape and time of each stroke, and how long a click is held, are a Person's:
// recorded, or drawn from a model that was fitted to recordings. Seeing, following,
// missing and choosing when to fire are always modelled. docs/detectors.md has the figures.
//
// It imports bot and rules, and knows nothing of the detectors.
package hand
