package detect

import (
	"fmt"

	"hypersomnia/game/internal/sim/rules"
)

// Kind is a kind of cheat.
type Kind uint8

// The kinds.
const (
	Aimbot Kind = iota
	Triggerbot
	Wallhack
	Speedhack

	KindCount
)

// String returns the name that the command line and reports use.
func (k Kind) String() string {
	if k >= KindCount {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return [...]string{"aimbot", "triggerbot", "wallhack", "speedhack"}[k]
}

// Verdict is the outcome of looking for one kind of cheat in one player.
type Verdict uint8

// The verdicts.
const (
	NotAssessable Verdict = iota
	NothingFound
	Flagged
)

// String returns the verdict in words.
func (v Verdict) String() string {
	return [...]string{"not assessable", "nothing found", "flagged"}[min(v, Flagged)]
}

// Player is all that was found of one person, or bot, in one slot.
type Player struct {
	ID      rules.PlayerID
	Profile rules.Profile
	// Suspicion ranks players. It is 1 or more just when there are findings. It is not a probability.
	Suspicion float64
	Checks    [KindCount]Check
	Findings  []Finding // in order of time
	// AimError has, for each shot at an enemy on the player's screen, the
	// degrees by which it was off the line from that enemy to the right lead.
	AimError []Point
	// Reaction has the milliseconds from an enemy's appearing on the player's screen to the first shot at them.
	Reaction []Point
}

// Check is one detector's word on one player.
type Check struct {
	Kind    Kind
	Verdict Verdict
	// Reason says what was missing, if the player was not assessable.
	Reason  string
	Figures []Figure
}

// Finding is a stretch of play that a moderator should watch.
type Finding struct {
	Kind     Kind
	From, To rules.Tick
	// At is the most telling tick, and Other the enemy concerned then, or rules.Nobody.
	At       rules.Tick
	Other    rules.PlayerID
	Figure   Figure
	Sentence string
	// ServersWord marks a finding that rests on arrival times, which only the server vouches for.
	ServersWord bool
}

// Figure is one measurement over about five minutes of play. Its values are shares: 1 is 100%.
type Figure struct {
	Name    string
	Value   float64
	Samples int
	// Least is Value less the margin for chance. It must pass Limit for a finding.
	// Limit is higher in a match where the other players come near it.
	Least, Limit float64
	// Others is the median Value of the Peers other players who could be measured.
	Others float64
	Peers  int
}

// Point is one value of a series.
type Point struct {
	At    rules.Tick
	Value float64
}
