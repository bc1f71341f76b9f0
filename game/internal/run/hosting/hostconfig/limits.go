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
	ScoreLimit int      `toml:"score_limit"`
	RoundTime  Duration `toml:"round_time"`
}

// Tuning returns the default tuning under the limits.
func (l Limits) Tuning() rules.Tuning {
	t := rules.DefaultTuning()
	if l.ScoreLimit > 0 {
		t.Round.MinKills, t.Round.KillsAPlayer = int32(l.ScoreLimit), 0
	}
	if ticks := match.Ticks(l.RoundTime.Duration); ticks > 0 {
		t.Round.Deathmatch, t.Raid.Time = ticks, ticks
	}
	return t
}

func (l Limits) checks() []keyError {
	length := l.RoundTime.Duration
	return []keyError{
		{"score_limit", within(l.ScoreLimit, 0, MaxScoreLimit)},
		{"round_time", unless(length == 0 || length >= MinRoundTime && length <= MaxRoundTime, `want "0s", or from "1s" to "6h"`)},
	}
}
