package replay

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Summary describes a recording from its index alone. Its texts are safe to print.
type Summary struct {
	Source    string         `json:"source"`
	Started   time.Time      `json:"started"`
	Game      string         `json:"game"`
	Bytes     int64          `json:"bytes"`
	FirstTick recording.Tick `json:"first_tick"`
	Ticks     recording.Tick `json:"ticks"`
	Truncated bool           `json:"truncated"`
	Damage    string         `json:"damage,omitempty"`

	Rulesets     []rules.Ruleset `json:"rulesets"` // of its matches, each once and in rising order
	Matches      []MatchSummary  `json:"matches"`
	ClientTracks int             `json:"client_tracks"`
	Players      []PlayerSummary `json:"players"`
	Kills        int             `json:"kills"`
	Rounds       int             `json:"rounds"`
	ChatLines    int             `json:"chat_lines"`
	Reports      []ReportSummary `json:"reports"`
	Screens      []string        `json:"screens"` // in the order in which they were shown
}

// MatchSummary describes one match.
type MatchSummary struct {
	Map      string             `json:"map"`
	Mode     string             `json:"mode"`
	Ruleset  rules.Ruleset      `json:"ruleset"`
	Server   secure.Fingerprint `json:"server"`
	FromTick recording.Tick     `json:"from_tick"`
	ToTick   recording.Tick     `json:"to_tick"`
}

// PlayerSummary names somebody who played. A bot has no fingerprint.
type PlayerSummary struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
}

// ReportSummary is one player's accusation of another.
type ReportSummary struct {
	Tick    recording.Tick `json:"tick"`
	By      string         `json:"by"`
	Accused PlayerSummary  `json:"accused"`
	Reason  string         `json:"reason"`
}

// maxText bounds what is shown of a text from a file.
const maxText = 512

// Named returns a name from a file, made safe to print, with its key's fingerprint.
func Named(name string, key secure.PublicKey) PlayerSummary {
	p := PlayerSummary{Name: sanitize.Line(name, rules.MaxNameBytes)}
	if key != (secure.PublicKey{}) {
		p.Fingerprint = key.Fingerprint().String()
	}
	return p
}

// SummariseReport describes a note of the kind recording.Report.
func SummariseReport(n *recording.Note) ReportSummary {
	return ReportSummary{n.At, sanitize.Line(n.Name, rules.MaxNameBytes), Named(n.TargetName, n.TargetKey), sanitize.Line(n.Text, maxText)}
}

// Summarise describes a recording.
func Summarise(file *recording.File) *Summary {
	s := &Summary{
		Source: file.Source.String(), Started: file.Started, Game: sanitize.Line(file.Game, maxText), Bytes: file.Size,
		FirstTick: file.First, Ticks: file.Last - file.First, Truncated: file.Truncated, ClientTracks: file.Clients,
		Rulesets: []rules.Ruleset{}, Matches: []MatchSummary{}, Players: []PlayerSummary{}, Reports: []ReportSummary{}, Screens: []string{},
	}
	if file.Damage != nil {
		s.Damage = file.Damage.Error()
	}
	for _, m := range file.Matches {
		ruleset := rules.RulesetOf(m.Tuning)
		s.Rulesets = append(s.Rulesets, ruleset)
		s.Matches = append(s.Matches, MatchSummary{sanitize.Line(m.MapName, maxText), m.Mode.String(), ruleset, m.Server.Fingerprint(), m.At(m.First), m.At(m.Last)})
	}
	slices.Sort(s.Rulesets)
	s.Rulesets = slices.Compact(s.Rulesets)
	for _, p := range file.Participants() {
		s.Players = append(s.Players, Named(p.Name, p.Key))
	}
	for i := range file.Notes {
		switch n := &file.Notes[i]; n.Kind {
		case recording.Kill:
			s.Kills++
		case recording.RoundEnded:
			s.Rounds++
		case recording.Chat:
			s.ChatLines++
		case recording.Report:
			s.Reports = append(s.Reports, SummariseReport(n))
		case recording.ScreenShown:
			s.Screens = append(s.Screens, sanitize.Line(n.Text, maxText))
		}
	}
	return s
}

// String returns the summary for people to read.
func (s *Summary) String() string {
	var text strings.Builder
	line := func(format string, values ...any) { fmt.Fprintf(&text, format+"\n", values...) }
	line("A %s recording of %s: %s (%d ticks), %d bytes", s.Source, s.Started.Format("2 January 2006, 15:04"), Clock(s.Ticks), s.Ticks, s.Bytes)
	for _, m := range s.Matches {
		line("ticks %d to %d: %s on %s, ruleset %d, server %s", m.FromTick, m.ToTick, m.Mode, m.Map, m.Ruleset, m.Server)
	}
	line("kills %d, rounds %d, lines of chat %d, client tracks %d", s.Kills, s.Rounds, s.ChatLines, s.ClientTracks)
	var bots []string
	for _, p := range s.Players {
		if p.Fingerprint == "" {
			bots = append(bots, p.Name)
		} else {
			line("player %s %s", p.Fingerprint, p.Name)
		}
	}
	if len(bots) > 0 {
		line("bots: %s", strings.Join(bots, ", "))
	}
	for _, r := range s.Reports {
		line("report at tick %d: %s accused %s: %s", r.Tick, r.By, r.Accused.Name, r.Reason)
	}
	if len(s.Screens) > 0 {
		line("screens: %s", strings.Join(s.Screens, " > "))
	}
	if s.Truncated {
		line("The file is truncated: it was read to its last whole chunk.")
	}
	if s.Damage != "" {
		line("The file is damaged, and was read up to there.")
	}
	return strings.TrimSuffix(text.String(), "\n")
}
