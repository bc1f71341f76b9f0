package labreport

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"

	"hypersomnia/game/internal/base/plot"
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/rules"
)

var (
	//go:embed pages.html
	templates string
	//go:embed pages.css
	style string
)

func render[Page any](w io.Writer, name string, page Page) error {
	t, err := template.New("").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) }, //nolint:gosec // our own embedded file
		"shell":   sanitize.ShellWord,
		"title":   figureTitle,
		"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	}).Parse(templates)
	if err == nil {
		err = t.ExecuteTemplate(w, name, page)
	}
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

// Run is what a run's page tells.
type Run struct {
	lab.Report
	// Settings describes the run in a line, and Recording is its file, if it has one.
	Settings, Recording string
	Traffic             *Traffic
}

type runPage struct {
	Run
	Sections []section
}

type section struct {
	*lab.ClientReport
	Index   int
	Open    bool
	Charts  []chart
	Ledgers []ledger
}

// chart is a plot with its legend.
type chart struct {
	plot.Plot
	Legend []legend
}

type legend struct {
	Name   string
	Colour plot.Colour
}

// WriteRun writes a run's page.
func WriteRun(w io.Writer, r Run) error {
	const openSections = 4
	page := runPage{Run: r}
	for index := range r.Clients {
		c := &r.Clients[index]
		page.Sections = append(page.Sections, section{
			ClientReport: c, Index: index, Open: index < openSections, Charts: charts(c),
			Ledgers: []ledger{r.Traffic.ledger(index, false, "Down", float64(c.DownBytes)), r.Traffic.ledger(index, true, "Up", float64(c.UpBytes))},
		})
	}
	return render(w, "run", page)
}

// line is one series of a client's chart.
type line struct {
	legend
	shape plot.Shape
	of    func(lab.Sample) float64
}

func gapUnless(known bool, value float64) float64 {
	if !known {
		return math.NaN()
	}
	return value
}

func charts(c *lab.ClientReport) []chart {
	if len(c.Series) == 0 {
		return nil
	}
	return []chart{
		timeChart(c, "Round trip, ms", 10, line{legend{"", plot.Cyan}, plot.Line, func(s lab.Sample) float64 { return gapUnless(s.RoundTripMS > 0, s.RoundTripMS) }}),
		timeChart(c, "Loss, %", 2,
			line{legend{"down", plot.Cyan}, plot.Line, func(s lab.Sample) float64 { return 100 * s.DownLoss }},
			line{legend{"up", plot.Amber}, plot.Line, func(s lab.Sample) float64 { return 100 * s.UpLoss }}),
		timeChart(c, "Lead over the server, ticks", 2, line{legend{"", plot.Green}, plot.Line, func(s lab.Sample) float64 { return gapUnless(s.Playing, s.Lead) }}),
		timeChart(c, "Late inputs", 2, line{legend{"", plot.Red}, plot.Stems, func(s lab.Sample) float64 { return float64(s.Late) }}),
		timeChart(c, "Deepest rollback, ticks", 2, line{legend{"", plot.Cyan}, plot.Stems, func(s lab.Sample) float64 { return float64(s.Rollback) }}),
		timeChart(c, "Largest correction, m", 0.2,
			line{legend{"others", plot.Amber}, plot.Stems, func(s lab.Sample) float64 { return s.Remote }},
			line{legend{"own", plot.Magenta}, plot.Dots, func(s lab.Sample) float64 { return gapUnless(s.Own > 0, s.Own) }}),
		timeChart(c, "Bandwidth, kbit/s", 10,
			line{legend{"down", plot.Cyan}, plot.Line, func(s lab.Sample) float64 { return s.DownKbit }},
			line{legend{"up", plot.Amber}, plot.Line, func(s lab.Sample) float64 { return s.UpKbit }}),
	}
}

// timeChart shades the silences. Its axis reaches at least a value, so that noise doesn't fill it.
func timeChart(c *lab.ClientReport, title string, least float64, lines ...line) chart {
	end, interval := c.Series[len(c.Series)-1].Seconds, c.Series[0].Seconds
	ch := chart{Plot: plot.Plot{Title: title, Width: 1080, Height: 96, X: plot.UpTo(end, 12)}}
	ch.X.To, ch.X.Marks = end, slices.DeleteFunc(ch.X.Marks, func(m plot.Mark) bool { return m.At > end })
	for i := range ch.X.Marks {
		ch.X.Marks[i].Text += " s"
	}
	for _, l := range lines {
		series := plot.Series{Shape: l.shape, Colour: l.Colour}
		for _, s := range c.Series {
			value := l.of(s)
			if series.Points = append(series.Points, plot.Point{X: s.Seconds - interval/2, Y: value}); value > least {
				least = value
			}
		}
		if ch.Series = append(ch.Series, series); l.Name != "" {
			ch.Legend = append(ch.Legend, l.legend)
		}
	}
	ch.Y = plot.UpTo(least, 3)
	for _, s := range c.Silences {
		ch.Bands = append(ch.Bands, plot.Band{
			From: plot.Point{X: s.Seconds}, To: plot.Point{X: s.Seconds + float64(s.Ticks)/float64(rules.Second), Y: ch.Y.To}, Colour: plot.Red,
			Tip: "Nothing confirmed for " + strconv.Itoa(int(s.Ticks)) + " ticks after tick " + strconv.Itoa(int(s.Tick)),
		})
	}
	return ch
}
