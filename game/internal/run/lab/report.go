package lab

import (
	"errors"
	"fmt"
	"math"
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
}

// ClientReport is a client's own report, checked against the server. Its lead is measured on the clock that they share.
type ClientReport struct {
	client.Report
	// ServerHash is the server's own at the client's confirmed tick.
	ServerHash string `json:"server_hash"`
}

// Report returns the figures so far.
func (l *Lab) Report() Report {
	w := l.server.World()
	r := Report{
		Transport: l.config.Transport, Ticks: w.Tick(), FinalHash: match.HashText(w.Hash()),
		Clients: []ClientReport{}, Problems: []string{},
	}
	r.Match.Add(w)
	for index, b := range l.clients {
		c := ClientReport{Report: b.Report()}
		c.LeadTicks = math.Round(100*b.leadTicks/float64(max(b.samples, 1))) / 100
		if hash, ok := l.server.HashAt(c.ConfirmedTick); ok && c.Joins > 0 {
			c.ServerHash = match.HashText(hash)
		}
		if problem := l.problem(index, &c); problem != "" {
			r.Problems = append(r.Problems, fmt.Sprintf("client %d %s", index, problem))
		}
		r.Clients = append(r.Clients, c)
	}
	return r
}

func (l *Lab) problem(index int, c *ClientReport) string {
	planted := 0
	if index == 0 && l.config.FaultAt != 0 {
		planted = 1
	}
	switch err := l.clients[index].Err(); {
	case err != nil:
		return "was disconnected: " + err.Error()
	case c.Joins == 0:
		return "had not joined when the run ended"
	case c.ServerHash == "":
		return fmt.Sprintf("is still at tick %d", c.ConfirmedTick)
	case c.ServerHash != c.ConfirmedHash:
		return fmt.Sprintf("differs from the server at tick %d", c.ConfirmedTick)
	case c.Desyncs > planted:
		return fmt.Sprintf("had %d desyncs that no fault explains", c.Desyncs-planted)
	case c.Desyncs < planted:
		return fmt.Sprintf("never met the fault of tick %d", l.config.FaultAt)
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
		fmt.Fprintf(&text, "\n%s", c.Report)
	}
	if len(r.Problems) == 0 {
		text.WriteString("\nEvery client agrees with the server.")
	}
	return text.String()
}
