package client

import (
	"fmt"
	"math"
	"time"

	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/link"
)

// Report sums up a client's play, over all its matches and connections.
type Report struct {
	Name          string     `json:"name"`
	ConfirmedTick rules.Tick `json:"confirmed_tick"`
	ConfirmedHash string     `json:"confirmed_hash"`

	Rollbacks        int        `json:"rollbacks"`
	MaxRollbackTicks int        `json:"max_rollback_ticks"`
	Desyncs          int        `json:"desyncs"`
	MaxRepairTicks   rules.Tick `json:"max_repair_ticks"`
	Unrepaired       bool       `json:"unrepaired"` // the last desync still stands
	StateSnapshots   int        `json:"state_snapshots"`
	Joins            int        `json:"joins"`
	Malformed        int        `json:"malformed"` // messages that were dropped

	Inputs     int `json:"inputs"`
	LateInputs int `json:"late_inputs"`
	// LeadTicks is the mean lead of the client's clock over the server's, supposing both ways take equally long.
	LeadTicks float64 `json:"lead_ticks"`
	// The rates cover the time in play, and count every byte on the wire.
	DownKbit float64 `json:"down_kbit_s"`
	UpKbit   float64 `json:"up_kbit_s"`
	Hits

	// The percentiles are over all rollbacks. The player's own body or vehicle is apart from everything else.
	OwnCorrectionP99    float64    `json:"own_correction_p99_m"`
	OwnCorrectionMax    float64    `json:"own_correction_max_m"`
	RemoteCorrectionP99 float64    `json:"remote_correction_p99_m"`
	RemoteCorrectionMax float64    `json:"remote_correction_max_m"`
	Causes              []Blame    `json:"corrections"`
	LongestSilenceTicks rules.Tick `json:"longest_silence_ticks"` // in which no turn was confirmed
	JoinMS              int64      `json:"join_ms"`               // from dialling to the first tick played
}

// String returns the report in a few lines.
func (r Report) String() string {
	return fmt.Sprintf("%s: confirmed tick %d, hash %s\n"+
		"  rollbacks %d (deepest %d ticks), desyncs %d (longest repair %d ticks), state snapshots %d\n"+
		"  inputs %d (%d late), lead %.1f ticks, down %.1f kbit/s, up %.1f kbit/s\n"+
		"  hits predicted %d (%d confirmed), taken %d (%d seen coming)\n"+
		"  joined in %d ms, longest silence %d ticks\n"+
		"  corrections at the 99th percentile: own %.2f m (most %.2f), others %.2f m (most %.2f)%s",
		r.Name, r.ConfirmedTick, r.ConfirmedHash, r.Rollbacks, r.MaxRollbackTicks, r.Desyncs, r.MaxRepairTicks, r.StateSnapshots,
		r.Inputs, r.LateInputs, r.LeadTicks, r.DownKbit, r.UpKbit, r.Predicted, r.Confirmed, r.Taken, r.Seen,
		r.JoinMS, r.LongestSilenceTicks, r.OwnCorrectionP99, r.OwnCorrectionMax, r.RemoteCorrectionP99, r.RemoteCorrectionMax, listCauses(r.Causes))
}

// tally is a Report in the making.
type tally struct {
	Report
	confirmedHash uint64
	leadTicks     float64 // summed over leadSamples
	leadSamples   int

	own, remote sizes
	causes      [guess.CauseCount]Blame
	dialledAt   time.Time
	silence     silence
}

// Report returns the figures so far.
func (c *Client) Report() Report {
	r, total := c.tally.Report, &c.traffic.total
	r.Name, r.ConfirmedHash = c.config.Name, match.HashText(c.tally.confirmedHash)
	r.LeadTicks = hundredths(c.tally.leadTicks / float64(max(c.tally.leadSamples, 1)))
	r.DownKbit, r.UpKbit = total.kbit(total.down), total.kbit(total.up)
	r.OwnCorrectionP99, r.OwnCorrectionMax = c.tally.own.percentile(99), c.tally.own.percentile(100)
	r.RemoteCorrectionP99, r.RemoteCorrectionMax = c.tally.remote.percentile(99), c.tally.remote.percentile(100)
	r.Causes = c.tally.blame()
	return r
}

// ClockTicks returns the client's clock at a moment, in ticks and their fraction, or false if none runs.
func (c *Client) ClockTicks(now time.Time) (float64, bool) {
	if c.status != Playing {
		return 0, false
	}
	return c.seat.clockTicks(now)
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// traffic measures the link while the client plays.
type traffic struct {
	at   time.Time
	last link.Stats

	total, recent    volume
	snapshots, ticks int // the ticks that were heard of at first hand, and all that passed, in the recent volume
}

type volume struct {
	span     time.Duration
	down, up uint64
}

func (v *volume) kbit(bytes uint64) float64 {
	if v.span == 0 {
		return 0
	}
	return hundredths(float64(bytes) * 8 / 1000 / v.span.Seconds())
}

func (t *traffic) resume(now time.Time, stats link.Stats) { t.at, t.last = now, stats }

func (t *traffic) measure(now time.Time, stats link.Stats, figures *Figures) {
	if stats == (link.Stats{}) {
		return // the peer is gone, and the event that says so is on its way
	}
	for _, v := range [...]*volume{&t.total, &t.recent} {
		v.span += now.Sub(t.at)
		v.down += stats.ReceivedBytes - t.last.ReceivedBytes
		v.up += stats.SentBytes - t.last.SentBytes
	}
	t.resume(now, stats)
	figures.RoundTrip = stats.RoundTrip
	if t.recent.span < time.Second {
		return
	}
	figures.DownKbit, figures.UpKbit, figures.Loss = t.recent.kbit(t.recent.down), t.recent.kbit(t.recent.up), 1
	if t.ticks > 0 {
		figures.Loss = max(1-float64(t.snapshots)/float64(t.ticks), 0)
	}
	t.recent, t.snapshots, t.ticks = volume{}, 0, 0
}
