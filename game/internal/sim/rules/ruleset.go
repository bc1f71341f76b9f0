package rules

import (
	"errors"
	"fmt"
)

// Ruleset numbers what Step computes, what a client guesses, and how the state, the
// tuning and a turn are stored and signed. A match keeps the ruleset that its tuning
// names, and this build plays all of them.
type Ruleset uint16

const (
	// Latest is the ruleset of new matches.
	Latest Ruleset = 2
	// Released is the newest ruleset that has been released. It and those before it never change.
	Released Ruleset = 2
)

// Feature is a named difference between rulesets. Its value is the ruleset that brought it.
type Feature Ruleset

// The features. Code that differs between rulesets asks for one of these, and never compares numbers.
const (
	// Original is what the first release had.
	Original Feature = 1
	// TerrainCover lets the ground stop sight, bullets and blasts, and makes sight mutual.
	TerrainCover Feature = 2
	// Arsenal brings most weapons, the inventory, loadouts, dropped guns, and Input's Order, Reach and Steady.
	Arsenal Feature = 2
	// Footsteps lets walkers be heard.
	Footsteps Feature = 2
	// Vehicles brings the gun truck and the buggy.
	Vehicles Feature = 2
	// Matches brings matches that end, players' records, friendly fire, and the bomb, gun game and free-for-all modes.
	Matches Feature = 2
	// Buildings brings doors, glass that breaks, bushes that hide, and the shelter of sandbags.
	Buildings Feature = 2
)

// Has reports whether a feature is part of the ruleset.
func (r Ruleset) Has(f Feature) bool { return r >= Ruleset(f) }

// Has reports whether a feature is part of the match's ruleset.
func (s *Setup) Has(f Feature) bool { return s.Tuning.Ruleset.Has(f) }

// Has reports whether a feature is part of the match's ruleset.
func (w *World) Has(f Feature) bool { return w.Setup.Has(f) }

// ErrNewer is wrapped by the error about a ruleset that came after this build.
var ErrNewer = errors.New("it needs a newer version of the game")

func (r Ruleset) check() error {
	switch {
	case r > Latest:
		return fmt.Errorf("the tuning is for ruleset %d, and the newest here is %d: %w", r, Latest, ErrNewer)
	case r == 0:
		return errors.New("the tuning names no ruleset")
	}
	return nil
}
