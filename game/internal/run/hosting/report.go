package hosting

import (
	"fmt"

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
	// TickCPUP99MS leaves out the time spent waiting for a CPU. It is known on Linux only.
	TickCPUP99MS float64 `json:"tick_cpu_p99_ms,omitzero"`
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
		Overruns: h.timing.overruns, TickMedianMS: h.timing.took.percentileMS(50), TickP99MS: h.timing.took.percentileMS(99),
		TickCPUP99MS: h.timing.ran.percentileMS(99),
		Joins:        stats.Joins, Repairs: stats.Repairs, Match: h.played,
	}
}
