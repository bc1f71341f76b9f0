package casepage

import (
	_ "embed"
	"fmt"
	"html/template"
	"strconv"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

//go:embed parts.html
var parts string

// Style is the report's style sheet, which the parts need.
//
//go:embed report.css
var Style string

// Parts returns the templates and functions that any page about a case can use: "plot" shows a
// casefile.Series, "figures" some of detect.Figure, and "scene" a Picture. Templates escape all that they show, so players' text stays text.
func Parts() *template.Template {
	return template.Must(template.New("parts").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(Style) }, //nolint:gosec // our own embedded file
		"clock":  replay.Clock,
		"when":   func(t rules.Tick) string { return replay.Clock(recording.Tick(t)) },
		"signed": evidence.Percent,
		"number": number,
		"plotOf": plotOf,
	}).Parse(parts))
}

// number prints a value with no more digits than a reader needs.
func number(v float64) string {
	if v >= 100 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(round(v), 'f', -1, 64)
}

// Command returns the command line that opens review mode on a player at a tick.
func Command(path string, at recording.Tick, player rules.PlayerID, trust secure.Fingerprint) string {
	command := fmt.Sprintf("hypersomnia replay %s --at %d --review %d", sanitize.ShellWord(path), at, player)
	if trust != (secure.Fingerprint{}) {
		command += " --trust " + trust.String()
	}
	return command
}
