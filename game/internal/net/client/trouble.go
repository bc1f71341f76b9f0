package client

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Blame sums up the corrections of one cause.
type Blame struct {
	Cause  string `json:"cause"`
	Own    Jumps  `json:"own"`
	Remote Jumps  `json:"remote"`
}

// Jumps sums up the corrections that moved something by a centimetre or more.
type Jumps struct {
	Count int     `json:"count"`
	Total float64 `json:"total_m"`
	Most  float64 `json:"max_m"`
}

func (j *Jumps) add(size fixed.Metres) {
	if metres := hundredths(size.Float()); metres > 0 {
		j.Count, j.Total, j.Most = j.Count+1, hundredths(j.Total+metres), max(j.Most, metres)
	}
}

func (j Jumps) String() string {
	if j.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("%d of up to %.2f m", j.Count, j.Most)
}

func listCauses(causes []Blame) string {
	var text strings.Builder
	for _, b := range causes {
		fmt.Fprintf(&text, "\n    %-14s  own: %v; others: %v", b.Cause, b.Own, b.Remote)
	}
	return text.String()
}

// sizes counts corrections by the centimetre. The width of a map bounds it.
type sizes struct {
	counts map[float64]int
	total  int
}

func (s *sizes) add(size fixed.Metres) {
	if s.total++; s.counts == nil {
		s.counts = map[float64]int{}
	}
	s.counts[hundredths(size.Float())]++
}

func (s *sizes) percentile(percent int) (metres float64) {
	seen := 0
	for _, metres = range slices.Sorted(maps.Keys(s.counts)) {
		if seen += s.counts[metres]; 100*seen >= percent*s.total {
			break
		}
	}
	return metres
}

func (t *tally) addCorrection(c *Correction) {
	t.Rollbacks++
	t.MaxRollbackTicks = max(t.MaxRollbackTicks, c.Depth)
	t.own.add(c.Own.Size)
	t.remote.add(c.Remote.Size)
	t.causes[c.Own.Cause].Own.add(c.Own.Size)
	t.causes[c.Remote.Cause].Remote.add(c.Remote.Size)
}

func (t *tally) blame() []Blame {
	all := []Blame{}
	for cause, b := range t.causes {
		if b != (Blame{}) {
			b.Cause = guess.Cause(cause).String()
			all = append(all, b)
		}
	}
	return all
}

// silence is how long the confirmed tick has stood still, through any reconnecting.
type silence struct {
	tick     rules.Tick
	length   time.Duration
	lookedAt time.Time
	begun    bool
}

// measureSilence is called for each view. It leaves out the time for which the client itself stood still.
func (t *tally) measureSilence(now time.Time) rules.Tick {
	s := &t.silence
	switch {
	case s.tick != t.ConfirmedTick:
		s.tick, s.length, s.begun = t.ConfirmedTick, 0, !s.lookedAt.IsZero()
	case s.begun:
		s.length += min(now.Sub(s.lookedAt), 3*match.TickPeriod)
	}
	s.lookedAt = now
	ticks := rules.Tick((s.length + match.TickPeriod/2) / match.TickPeriod)
	t.LongestSilenceTicks = max(t.LongestSilenceTicks, ticks)
	return ticks
}
