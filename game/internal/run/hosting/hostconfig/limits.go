package hostconfig

import (
	"time"

	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// MaxScoreLimit is the highest score that a round can be played to.
	MaxScoreLimit = 10000
	// MinRoundTime and MaxRoundTime bound a round's length.
	MinRoundTime, MaxRoundTime = time.Second, 6 * time.Hour
)

// Limits is the settings that change play. They travel in a match's tuning, so recordings keep them. Zero leaves the mode's own.
type Limits struct {
	ScoreLimit   int      `toml:"score_limit"`
	RoundTime    Duration `toml:"round_time"`
	FriendlyFire bool     `toml:"friendly_fire"`
}

// Tuning returns the default tuning under the limits, for a match of one mode.
func (l Limits) Tuning(mode rules.Mode) rules.Tuning {
	t := rules.DefaultTuning()
	t.SetLimits(mode, l.ScoreLimit, match.Ticks(l.RoundTime.Duration), l.FriendlyFire)
	return t
}

func (l Limits) checks() []keyError {
	length := l.RoundTime.Duration
	return []keyError{
		{"score_limit", within(l.ScoreLimit, 0, MaxScoreLimit)},
		{"round_time", unless(length == 0 || length >= MinRoundTime && length <= MaxRoundTime, `want "0s", or from "1s" to "6h"`)},
	}
}
