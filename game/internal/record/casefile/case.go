package casefile

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Case is all that is known for and against the players of one recording.
type Case struct {
	Verdict *evidence.Verdict
	Players []detect.Player // most suspect first

	File  *recording.File // nil if it is too damaged to open
	Trust secure.Fingerprint
}

// Examine verifies a file from recording.OpenChecked, and runs the detectors
// over what is signed. The file must stay open while the case is in use.
func Examine(ctx context.Context, file *recording.File, trust secure.Fingerprint) (*Case, error) {
	verdict, err := evidence.Verify(ctx, file, trust)
	if err != nil {
		return nil, err
	}
	players, err := evidence.Detect(ctx, file, verdict)
	if err != nil {
		return nil, err
	}
	return &Case{Verdict: verdict, Players: players, File: file, Trust: trust}, nil
}

// Unreadable returns the case of a file that is too damaged to open.
func Unreadable(cause error) *Case { return &Case{Verdict: evidence.Unreadable(cause)} }

// Headline says in a few words how far the recording can be believed.
func (c *Case) Headline() string {
	switch v := c.Verdict; {
	case v.Status == evidence.Altered:
		return "Altered: do not act on it"
	case v.Status == evidence.Untrusted:
		return "Not signed by a trusted server"
	case v.Status == evidence.Drift:
		return "Signed, but this build simulates it differently"
	case !v.Authentic:
		return "Cut short before anything was signed"
	case v.Lab:
		return "Whole, but made in a lab: its signatures prove nothing"
	case !v.MostlySealed():
		return fmt.Sprintf("Authentic where it is signed, which is %s of it", evidence.Percent(v.SealedShare))
	case v.Status == evidence.Truncated:
		return "Authentic up to where it was cut short"
	default:
		return "Authentic"
	}
}

// Tone is how alarming a headline is. Its values are classes of the page's style.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// Tone returns that of the headline.
func (c *Case) Tone() Tone {
	switch v := c.Verdict; {
	case v.Status == evidence.Altered || v.Status == evidence.Untrusted:
		return Bad
	case v.Status == evidence.OK && v.MostlySealed() && !v.Lab:
		return Good
	default:
		return Warn
	}
}

// Summary is a case as the command line prints it.
type Summary struct {
	*evidence.Verdict
	Players []Suspect `json:"players"` // most suspect first
	Reports []Report  `json:"reports"`
}

// Report is one player's accusation of another.
type Report struct {
	replay.ReportSummary
	// Vouched says that whoever made the recording signed it.
	Vouched bool `json:"vouched"`
}

// Suspect is one player of a Summary. A bot has no fingerprint.
type Suspect struct {
	evidence.Signer
	Suspicion float64   `json:"suspicion"`
	Findings  []Finding `json:"findings"`
	// Figures has one for each test that had something to count.
	Figures []detect.Figure `json:"figures"`
	// NotAssessable gives, by kind of cheat, what data was missing.
	NotAssessable map[string]string `json:"not_assessable"`
}

// Finding is a stretch of play that a moderator should watch.
type Finding struct {
	Kind string     `json:"kind"`
	From rules.Tick `json:"from_tick"`
	To   rules.Tick `json:"to_tick"`
	At   rules.Tick `json:"at_tick"`
	// Other is the enemy concerned at At, or rules.Nobody.
	Other    rules.PlayerID `json:"other_player"`
	Sentence string         `json:"sentence"`
	Figure   string         `json:"figure"`
	Value    float64        `json:"value"`
	Limit    float64        `json:"limit"`
	Samples  int            `json:"samples"`
	// Chance is how often an honest player reaches the Value.
	Chance float64 `json:"chance"`
	// ServersWord marks a finding that rests on what only the server vouches for.
	ServersWord bool `json:"servers_word"`
	// Signed says that the suspect's own key signed all of these ticks.
	Signed bool `json:"signed"`
}

// Caveat says why one of the suspect's findings is no proof against their key, or is empty.
func (s Suspect) Caveat(f Finding) string {
	switch {
	case f.ServersWord:
		return "This is the server's word alone."
	case s.Fingerprint != "" && !f.Signed:
		return "The player did not sign all of this, so it is the server's word alone."
	default:
		return ""
	}
}

func nameOf(p *rules.Profile) string { return sanitize.Line(p.Name.String(), sanitize.MaxBytes) }

// Suspect describes one of the case's players.
func (c *Case) Suspect(p *detect.Player) Suspect {
	s := Suspect{Suspicion: round(p.Suspicion), Findings: []Finding{}, Figures: p.Figures(), NotAssessable: map[string]string{}}
	s.Signer = evidence.Signer{Player: p.ID, Name: nameOf(&p.Profile), Unsigned: []evidence.Span{}}
	if signer := c.Verdict.Player(p.ID, p.Profile.Key); signer != nil {
		s.Signer = *signer
	}
	for _, f := range p.Findings {
		s.Findings = append(s.Findings, Finding{
			Kind: f.Kind.String(), From: f.From, To: f.To, At: f.At, Other: f.Other, Sentence: f.Sentence, ServersWord: f.ServersWord,
			Figure: f.Figure.Name, Value: f.Figure.Value, Limit: f.Figure.Limit, Samples: f.Figure.Samples, Chance: f.Figure.Chance,
			Signed: s.Fingerprint != "" && !evidence.Overlaps(s.Unsigned, recording.Tick(f.From), recording.Tick(f.To)),
		})
	}
	for _, check := range p.Checks {
		if check.Verdict == detect.NotAssessable {
			s.NotAssessable[check.Kind.String()] = check.Reason
		}
	}
	return s
}

// Summary sums the case up.
func (c *Case) Summary() *Summary {
	s := &Summary{Verdict: c.Verdict, Players: []Suspect{}, Reports: []Report{}}
	for i := range c.Players {
		s.Players = append(s.Players, c.Suspect(&c.Players[i]))
	}
	for i := 0; c.File != nil && i < len(c.File.Notes); i++ {
		if n := &c.File.Notes[i]; n.Kind == recording.Report {
			s.Reports = append(s.Reports, Report{replay.SummariseReport(n), c.Verdict.Vouched(n)})
		}
	}
	return s
}

// String returns the summary for people to read.
func (s *Summary) String() string {
	var text strings.Builder
	text.WriteString(s.Verdict.String())
	for _, r := range s.Reports {
		fmt.Fprintf(&text, "\nreport at tick %d (%s): %q accused %q (%s): %q", r.Tick, replay.Clock(r.Tick), r.By, r.Accused.Name, cmp.Or(r.Accused.Fingerprint, "a bot"), r.Reason)
		if !r.Vouched {
			text.WriteString(", which nobody signed")
		}
	}
	clean := len(s.Players)
	for _, p := range s.Players {
		if len(p.Findings) > 0 {
			clean--
			fmt.Fprintf(&text, "\n\nPlayer %d, %q (%s): suspicion %.2f", p.Player, p.Name, cmp.Or(p.Fingerprint, "a bot"), p.Suspicion)
		}
		for _, f := range p.Findings {
			fmt.Fprintf(&text, "\n  %s, ticks %d to %d (%s): %s", f.Kind, f.From, f.To, replay.Clock(recording.Tick(f.At)), f.Sentence)
			if caveat := p.Caveat(f); caveat != "" {
				text.WriteString(" " + caveat)
			}
		}
	}
	fmt.Fprintf(&text, "\n\nNo finding for %d of %d players.", clean, len(s.Players))
	for _, p := range s.Players {
		for kind := range detect.KindCount {
			if reason, missing := p.NotAssessable[kind.String()]; missing && p.Fingerprint != "" {
				fmt.Fprintf(&text, "\n  %q is not assessable for %s: %s", p.Name, kind, reason)
			}
		}
	}
	return text.String()
}

func round(v float64) float64 { return math.Round(100*v) / 100 }
