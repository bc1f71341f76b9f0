package casepage

import (
	_ "embed"
	"fmt"
	"io"
	"path/filepath"

	"hypersomnia/game/internal/base/plot"
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// Limits of a page. The ranking lists everybody, and every finding is named.
const (
	maxPictures  = 200
	maxChatLines = 500
)

//go:embed report.html
var pageTemplate string

// page is what the template shows.
type page struct {
	File          string
	Headline      string
	Tone          casefile.Tone
	Verdict       *evidence.Verdict
	Info          *replay.Summary // nil if the file can't be opened
	Players       []dossier
	Flagged       int
	Clock         []plot.Mark
	Rounds        []float64 // per cent of the timeline
	Reports, Chat []chatLine
	ChatLeft      int
}

// dossier is one player's part of the page.
type dossier struct {
	casefile.Suspect
	Rank      int
	Checks    [detect.KindCount]detect.Check
	Plots     []casefile.Series
	Incidents []incident
	Gaps      []band // unsigned
	Kills     []float64
	Reported  []float64
	Ban       string
}

type incident struct {
	casefile.Finding
	band
	Anchor  string
	Picture *Picture
	Command string
	Caveat  string
}

// chatLine is a line of chat, or a report.
type chatLine struct {
	At                  recording.Tick
	Name, Accused, Text string
	TeamOnly, Vouched   bool
}

func chatLineOf(c *casefile.Case, n *recording.Note) chatLine {
	return chatLine{
		At: n.At, Name: sanitize.Line(n.Name, sanitize.MaxBytes), Accused: sanitize.Line(n.TargetName, sanitize.MaxBytes),
		Text: sanitize.Line(n.Text, sanitize.MaxChatBytes), TeamOnly: n.TeamOnly, Vouched: c.Verdict.Vouched(n),
	}
}

// Write writes a case as one page with no script and no link out of it. Path is the recording's, for the commands that open it.
func Write(w io.Writer, c *casefile.Case, path string) error {
	tmpl, err := Parts().New("report").Parse(pageTemplate)
	if err == nil {
		err = tmpl.Execute(w, pageOf(c, path))
	}
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

func pageOf(c *casefile.Case, path string) *page {
	p := &page{File: filepath.Base(path), Headline: c.Headline(), Tone: c.Tone(), Verdict: c.Verdict}
	if c.File == nil {
		return p
	}
	ticks := axis{c.File.First, c.File.Last}
	p.Info, p.Clock = replay.Summarise(c.File), ticks.clockMarks()
	for i := range c.File.Notes {
		switch note := &c.File.Notes[i]; {
		case note.Kind == recording.RoundStarted:
			p.Rounds = append(p.Rounds, ticks.band(note.At, note.At).Left)
		case note.Kind == recording.Report:
			p.Reports = append(p.Reports, chatLineOf(c, note))
		case note.Kind != recording.Chat:
		case len(p.Chat) < maxChatLines:
			p.Chat = append(p.Chat, chatLineOf(c, note))
		default:
			p.ChatLeft++
		}
	}
	player, pictures := replay.NewPlayer(c.File), 0
	for i := range c.Players {
		suspect := &c.Players[i]
		d := dossierOf(c, ticks, suspect, i+1)
		for j, f := range d.Findings {
			in := incident{
				Finding: f, band: ticks.band(recording.Tick(f.From), recording.Tick(f.To)), Anchor: fmt.Sprintf("incident-%d-%d", d.Rank, j+1),
				Command: Command(path, recording.Tick(f.From), suspect.ID, c.Trust), Caveat: d.Caveat(f),
			}
			if pictures++; pictures <= maxPictures {
				in.Picture = Depict(player, suspect.ID, f, false)
			}
			d.Incidents = append(d.Incidents, in)
		}
		if len(d.Findings) > 0 {
			p.Flagged++
		}
		p.Players = append(p.Players, d)
	}
	return p
}

func dossierOf(c *casefile.Case, ticks axis, p *detect.Player, rank int) dossier {
	d := dossier{Suspect: c.Suspect(p), Rank: rank, Checks: p.Checks}
	if !p.Profile.Bot() || len(p.Findings) > 0 {
		d.Plots = c.Series(p)
	}
	if d.Fingerprint != "" && c.Tone() != casefile.Bad {
		d.Ban = "hypersomnia admin HOST ban " + d.Fingerprint
	}
	for _, span := range d.Unsigned {
		d.Gaps = append(d.Gaps, ticks.band(span.From, span.To))
	}
	for i := range c.File.Notes {
		switch note := &c.File.Notes[i]; {
		case note.Kind == recording.Kill && note.Player == p.ID && note.Name == p.Profile.Name.String():
			d.Kills = append(d.Kills, ticks.band(note.At, note.At).Left)
		case note.Kind == recording.Report && note.Target == p.ID && note.TargetKey == p.Profile.Key:
			d.Reported = append(d.Reported, ticks.band(note.At, note.At).Left)
		}
	}
	return d
}
