package hosting

import (
	"fmt"
	"math"
	"time"

	"hypersomnia/game/internal/sim/match"
)

// Report sums up a server's run.
type Report struct {
	Ticks       uint64 `json:"ticks"`
	FinalHash   string `json:"final_hash"`
	Fingerprint string `json:"fingerprint"`
	// Overruns counts the ticks that ended after the next was due.
	Overruns uint64 `json:"overruns"`
	// These cover all the work of a tick, from reading the socket to sending.
	TickMedianMS float64 `json:"tick_p50_ms"`
	TickP99MS    float64 `json:"tick_p99_ms"`
	Joins        uint64  `json:"joins"`
	Repairs      uint64  `json:"repairs"` // that clients asked for, after a desync
	// Match adds up all the matches.
	Match match.Report `json:"match"`
}

func (r Report) String() string {
	return fmt.Sprintf("%d ticks, final hash %s, fingerprint %s\n"+
		"a tick took %.2f ms at the median and %.2f ms at the 99th percentile; %d overruns\n"+
		"%d joins, %d rounds, %d shots, %d kills",
		r.Ticks, r.FinalHash, r.Fingerprint, r.TickMedianMS, r.TickP99MS, r.Overruns, r.Joins, r.Match.Rounds, r.Match.Shots, r.Match.Kills)
}

func (h *hosting) countMatch() { h.played.Add(h.game.World()) }

func (h *hosting) summary() Report {
	stats := h.game.Stats()
	return Report{
		Ticks: stats.Ticks, FinalHash: match.HashText(h.game.World().Hash()), Fingerprint: h.identity.Public().Fingerprint().String(),
		Overruns: h.timing.overruns, TickMedianMS: h.timing.percentileMS(50), TickP99MS: h.timing.percentileMS(99),
		Joins: stats.Joins, Repairs: stats.Repairs, Match: h.played,
	}
}

// Each bucket of a timing is timingRatio times as long as the one before, from a microsecond to over an hour.
const timingRatio, timingBuckets = 1.005, 4500

// timing is a histogram of how long ticks took, so it never grows.
type timing struct {
	buckets         [timingBuckets]uint64
	ticks, overruns uint64
}

func (t *timing) add(took time.Duration, overran bool) {
	microseconds := max(float64(took)/float64(time.Microsecond), 1)
	t.buckets[min(int(math.Ceil(math.Log(microseconds)/math.Log(timingRatio))), timingBuckets-1)]++
	t.ticks++
	if overran {
		t.overruns++
	}
}

// percentileMS rounds up to a bucket, and then to a tenth of a microsecond.
func (t *timing) percentileMS(percent uint64) float64 {
	var microseconds float64
	for i, seen := 0, uint64(0); seen*100 < t.ticks*percent; i++ {
		seen, microseconds = seen+t.buckets[i], math.Pow(timingRatio, float64(i))
	}
	return math.Ceil(microseconds*10) / 10000
}
