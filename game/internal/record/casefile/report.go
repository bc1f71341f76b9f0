package casefile

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"hypersomnia/game/internal/base/plot"
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Limits of a page. The ranking lists everybody, and every finding is named.
const (
	maxPictures  = 200
	maxChatLines = 500
)

var (
	//go:embed report.html
	pageTemplate string
	//go:embed report.css
	pageStyle string
)

// page is what the template shows. The template escapes all of it, so players' text stays text.
type page struct {
	File          string
	Headline      string
	Tone          Tone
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
	Suspect
	Rank      int
	Checks    [detect.KindCount]detect.Check
	Plots     []chart
	Incidents []incident
	Gaps      []band // unsigned
	Kills     []float64
	Reported  []float64
	Ban       string
}

type incident struct {
	Finding
	band
	Anchor  string
	Picture *picture
	Command string
	Caveat  string
}

// band is a stretch of the timeline, in per cent.
type band struct{ Left, Width float64 }

// chatLine is a line of chat, or a report.
type chatLine struct {
	At                  recording.Tick
	Name, Accused, Text string
	TeamOnly, Vouched   bool
}

func (c *Case) chatLine(n *recording.Note) chatLine {
	return chatLine{
		At: n.At, Name: sanitize.Line(n.Name, sanitize.MaxBytes), Accused: sanitize.Line(n.TargetName, sanitize.MaxBytes),
		Text: sanitize.Line(n.Text, sanitize.MaxChatBytes), TeamOnly: n.TeamOnly, Vouched: c.Verdict.Vouched(n),
	}
}

// WriteHTML writes the case as one page with no script and no link out of it. It is
// no method, since the linker keeps every exported method, and browsers would download it.
// Path is the recording's, for the commands that open it.
func WriteHTML(w io.Writer, c *Case, path string) error {
	tmpl, err := template.New("report").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(pageStyle) }, //nolint:gosec // our own embedded file
		"clock":   replay.Clock,
		"when":    func(t rules.Tick) string { return replay.Clock(recording.Tick(t)) },
		"percent": percent,
		"number":  number,
	}).Parse(pageTemplate)
	if err == nil {
		err = tmpl.Execute(w, c.page(path))
	}
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

func (c *Case) page(path string) *page {
	p := &page{File: filepath.Base(path), Headline: c.Headline(), Tone: c.Tone(), Verdict: c.Verdict}
	if c.file == nil {
		return p
	}
	p.Info, p.Clock = replay.Summarise(c.file), c.clockMarks()
	for i := range c.file.Notes {
		switch note := &c.file.Notes[i]; {
		case note.Kind == recording.RoundStarted:
			p.Rounds = append(p.Rounds, c.band(note.At, note.At).Left)
		case note.Kind == recording.Report:
			p.Reports = append(p.Reports, c.chatLine(note))
		case note.Kind != recording.Chat:
		case len(p.Chat) < maxChatLines:
			p.Chat = append(p.Chat, c.chatLine(note))
		default:
			p.ChatLeft++
		}
	}
	player, pictures := replay.NewPlayer(c.file), 0
	for i := range c.Players {
		suspect := &c.Players[i]
		d := c.dossier(suspect, i+1)
		for j, f := range d.Findings {
			in := incident{
				Finding: f, band: c.band(recording.Tick(f.From), recording.Tick(f.To)), Anchor: fmt.Sprintf("incident-%d-%d", d.Rank, j+1),
				Command: fmt.Sprintf("hypersomnia replay %s --at %d --review %d", shellWord(path), f.From, suspect.ID), Caveat: d.Caveat(f),
			}
			if c.trust != (secure.Fingerprint{}) {
				in.Command += " --trust " + c.trust.String()
			}
			if pictures++; pictures <= maxPictures {
				in.Picture = depict(player, suspect.ID, &suspect.Findings[j])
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

func (c *Case) dossier(p *detect.Player, rank int) dossier {
	d := dossier{Suspect: c.Suspect(p), Rank: rank, Checks: p.Checks}
	if !p.Profile.Bot() || len(p.Findings) > 0 {
		d.Plots = c.plots(p)
	}
	if d.Fingerprint != "" && c.Tone() != Bad {
		d.Ban = "hypersomnia admin HOST ban " + d.Fingerprint
	}
	for _, span := range d.Unsigned {
		d.Gaps = append(d.Gaps, c.band(span.From, span.To))
	}
	for i := range c.file.Notes {
		switch note := &c.file.Notes[i]; {
		case note.Kind == recording.Kill && note.Player == p.ID && note.Name == p.Profile.Name.String():
			d.Kills = append(d.Kills, c.band(note.At, note.At).Left)
		case note.Kind == recording.Report && note.Target == p.ID && note.TargetKey == p.Profile.Key:
			d.Reported = append(d.Reported, c.band(note.At, note.At).Left)
		}
	}
	return d
}

func (c *Case) band(from, to recording.Tick) band {
	return band{round(100 * c.share(from)), max(round(100*(c.share(to)-c.share(from))), 0.5)}
}

// shellWord quotes a path so that pasting it into a shell runs nothing else.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if regexp.MustCompile(`^[\w./-]+$`).MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
