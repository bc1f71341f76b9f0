package detect

import (
	"fmt"
	"math"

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

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is the reverse of MarshalText.
func (k *Kind) UnmarshalText(text []byte) error {
	for *k = range KindCount {
		if k.String() == string(text) {
			return nil
		}
	}
	return fmt.Errorf("%.20q is no kind of cheat", text)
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
	// Tallies count the whole recording, with one for each test.
	Tallies []Tally
	// AimError has, for each shot at an enemy on the player's screen, the
	// degrees by which it was off the line from that enemy to the right lead.
	AimError []Point
	// Reaction has the milliseconds from an enemy's appearing on the player's screen to the first shot at them.
	Reaction []Point
}

// Figures returns those of all the checks.
func (p *Player) Figures() []Figure {
	all := []Figure{}
	for _, check := range p.Checks {
		all = append(all, check.Figures...)
	}
	return all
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

// Tally is one test's count for one player. It is what to store of a match, for Pool.
type Tally struct {
	Test string `json:"test"`
	// Of so many independent Encounters, Signs looked like a cheat's.
	Signs      int `json:"signs"`
	Encounters int `json:"encounters"`
}

// Figure is one test's outcome, over about five minutes of play or over a key's matches.
type Figure struct {
	// Test names the test for programs, and Name for people.
	Test string `json:"test"`
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Value is the share that the Signs are of the Samples, which are independent encounters.
	Signs   int     `json:"signs"`
	Samples int     `json:"samples"`
	Value   float64 `json:"value"`
	// Typical is the Value of an average honest player, and Limit the least that is a finding among so many Samples.
	// A Limit over 1 says that they are too few for any finding.
	Typical float64 `json:"typical"`
	Limit   float64 `json:"limit"`
	// Chance is how often an honest player has this many Signs or more.
	Chance float64 `json:"chance"`
	// Others is the median Value of the Peers other players of the recording. It is there to compare, and excuses nothing.
	Others float64 `json:"others"`
	Peers  int     `json:"peers"`
}

// Needed returns how many Signs would be a finding.
func (f Figure) Needed() int { return int(math.Round(f.Limit * float64(max(f.Samples, 1)))) }

// Flagged reports whether the figure is enough for a finding.
func (f Figure) Flagged() bool { return f.Value >= f.Limit }

// Rarity says how many honest players reach the figure, as in "about 1 in 2,000".
func (f Figure) Rarity() string {
	const million = 1e6
	switch odds := 1 / f.Chance; {
	case odds < 2:
		return "most"
	case odds >= million:
		return "under 1 in a million"
	default:
		unit := math.Pow(10, math.Floor(math.Log10(odds)))
		rounded := int(math.Floor(odds/unit) * unit)
		if rounded < 1000 {
			return fmt.Sprintf("about 1 in %d", rounded)
		}
		return fmt.Sprintf("about 1 in %d,000", rounded/1000)
	}
}

// Point is one value of a series.
type Point struct {
	At    rules.Tick
	Value float64
}
