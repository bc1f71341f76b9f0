package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// Report sums up a run.
type Report struct {
	Transport Transport      `json:"transport"`
	Ticks     rules.Tick     `json:"ticks"`
	FinalHash string         `json:"final_hash"`
	Match     match.Report   `json:"match"`
	Clients   []ClientReport `json:"clients"`
	// Problems is empty if every client ended in step with the server.
	Problems []string `json:"problems"`
	// Summary says in a sentence what disturbed play most.
	Summary  string    `json:"summary"`
	Recorded *Recorded `json:"recorded,omitempty"`
}

// Recorded is what a recording shows of a player's trouble. Its ticks count as the run's do, from FromTick of the recording.
type Recorded struct {
	FromTick    uint32  `json:"from_tick"`
	RoundTripMS int     `json:"rtt_ms"`
	LateInputs  int     `json:"late_inputs"`
	Silences    []Spell `json:"silences"`
}

func (r *Recorded) String() string {
	return fmt.Sprintf("From its tick %d, the recording shows a round trip of about %d ms, %d late inputs and %s.", r.FromTick, r.RoundTripMS, r.LateInputs, listSilences(r.Silences))
}

func listSilences(all []Spell) string {
	const listed = 5
	longest := slices.SortedStableFunc(slices.Values(all), func(a, b Spell) int { return cmp.Compare(b.Ticks, a.Ticks) })
	var texts []string
	for _, s := range longest[:min(len(longest), listed)] {
		texts = append(texts, fmt.Sprintf("%d ticks after tick %d", s.Ticks, s.Tick))
	}
	if len(all) > listed {
		texts = append(texts, fmt.Sprint(len(all)-listed, " shorter"))
	}
	return "silences: " + cmp.Or(strings.Join(texts, ", "), "none")
}

// ClientReport is a client's own report, checked against the server. Its lead is measured on the clock that they share.
type ClientReport struct {
	client.Report
	// ServerHash is the server's own at the client's confirmed tick.
	ServerHash string `json:"server_hash"`
	// BehindTicks is how far the confirmed tick trails the server's, or for one who isn't playing, for how long they haven't.
	BehindTicks rules.Tick `json:"behind_ticks"`
	// PlayedShare is the share of ticks in which the server had the client's input in time. It leaves out the time
	// for which the client was told to leave, stall or be cut off, and up to joinAllowance for joining.
	PlayedShare float64 `json:"played_share"`
	// These count the whole run on the wire, with joining and what was lost.
	DownBytes uint64    `json:"down_bytes"`
	UpBytes   uint64    `json:"up_bytes"`
	Silences  []Spell   `json:"silences"`
	Worst     []Setback `json:"worst_corrections"`
	Series    []Sample  `json:"series"`
}

// Report returns the figures so far.
func (l *Lab) Report() Report {
	w := l.server.World()
	r := Report{
		Transport: l.config.Transport, Ticks: w.Tick(), FinalHash: match.HashText(w.Hash()),
		Clients: []ClientReport{}, Problems: append([]string{}, l.problems...),
	}
	r.Match.Add(w)
	for index, b := range l.clients {
		c := l.clientReport(b)
		if problem := l.problem(index, &c); problem != "" {
			r.Problems = append(r.Problems, fmt.Sprintf("client %d %s", index, problem))
		}
		for _, budget := range l.config.Budgets {
			r.Problems = budget.judge(r.Problems, index, c.Figure(budget.Key), "")
		}
		r.Clients = append(r.Clients, c)
	}
	r.Summary, r.Recorded = summarise(r.Clients), l.config.Recorded
	return r
}

func (l *Lab) clientReport(b *linkedClient) ClientReport {
	m := &b.meter
	c := ClientReport{Report: b.Report(), Silences: m.allSilences(), Worst: append([]Setback{}, m.worst...), Series: m.samples()}
	traffic := l.network.Traffic()[b.host.Addr()]
	c.DownBytes, c.UpBytes = traffic.Down.Bytes, traffic.Up.Bytes
	c.LeadTicks = rounded(m.leadTicks / float64(max(m.leadSamples, 1)))
	c.PlayedShare = rounded(float64(m.timely) / float64(max(m.present, 1)))
	if b.match != l.server.Match().ID || b.Status() != client.Playing && !b.absent {
		c.BehindTicks = l.ticks - m.confirmedAt
	} else if !b.absent {
		c.BehindTicks = l.server.World().Tick() - c.ConfirmedTick
	}
	if hash, ok := l.server.HashAt(c.ConfirmedTick); ok && b.match == l.server.Match().ID {
		c.ServerHash = match.HashText(hash)
	}
	return c
}

func rounded(x float64) float64 { return math.Round(100*x) / 100 }

func (l *Lab) problem(index int, c *ClientReport) string {
	b := l.clients[index]
	switch err := b.Err(); {
	case err != nil:
		return "was disconnected: " + err.Error()
	case c.Desyncs > b.planted:
		return fmt.Sprintf("had %d desyncs that no fault explains", c.Desyncs-b.planted)
	case b.absent:
		return ""
	case c.Joins == 0:
		return "had not joined when the run ended"
	case c.ServerHash == "":
		return fmt.Sprintf("is still at tick %d", c.ConfirmedTick)
	case c.ServerHash != c.ConfirmedHash:
		return fmt.Sprintf("differs from the server at tick %d", c.ConfirmedTick)
	case index == 0 && l.config.FaultAt != 0 && c.Desyncs == 0:
		return fmt.Sprintf("never met the fault of tick %d", l.config.FaultAt)
	case c.PlayedShare < l.config.LeastPlayed && b.meter.present >= rules.Second:
		return fmt.Sprintf("hardly played: the server had its input in time for %.0f%% of the run", 100*c.PlayedShare)
	default:
		return ""
	}
}

// Err returns the problems as an error, or nil.
func (r Report) Err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(r.Problems, "; "))
}

// String returns the report for people to read.
func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d ticks on %s, final hash %s\n", r.Ticks, r.Transport, r.FinalHash)
	fmt.Fprintf(&text, "shots %d, kills %d, rounds %d, truck metres %d, most riders %d",
		r.Match.Shots, r.Match.Kills, r.Match.Rounds, r.Match.TruckMetres, r.Match.MaxRiders)
	for _, c := range r.Clients {
		fmt.Fprintf(&text, "\n%s\n  played %.0f%%, %s", c.Report, 100*c.PlayedShare, listSilences(c.Silences))
	}
	if r.Recorded != nil {
		fmt.Fprintf(&text, "\n%v", r.Recorded)
	}
	if text.WriteString("\n" + r.Summary); len(r.Problems) == 0 {
		text.WriteString("\nEvery client agrees with the server.")
	}
	return text.String()
}
