package labreport

import (
	"io"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/plot"
	"hypersomnia/game/internal/run/lab/sweep"
)

// maxDots keeps a large sweep's page small. The means still use every value.
const maxDots = 60

type sweepPage struct {
	*sweep.Result
	Settings  string
	Headlines []string
	Legend    []legend
	Charts    []chart
}

// WriteSweep writes a sweep's page. Settings describes what did not vary.
func WriteSweep(w io.Writer, r *sweep.Result, settings string) error {
	page := sweepPage{Result: r, Settings: settings, Headlines: sweep.Headlines}
	for _, key := range slices.Concat(sweep.Headlines, []string{"own_correction_max_m", "remote_correction_max_m", "max_rollback_ticks", "join_ms", "up_kbit_s"}) {
		ch := sweepChart(r, key)
		page.Legend, ch.Legend = ch.Legend, nil
		page.Charts = append(page.Charts, ch)
	}
	return render(w, "sweep", page)
}

var keyWords = strings.NewReplacer("_kbit_s$", ", kbit/s", "_ticks$", ", ticks", "_ms$", ", ms", "_m$", ", metres", "_", " ", "$", "")

// figureTitle words the key of a figure, which ends in its unit if it has one.
func figureTitle(key string) string {
	return strings.ToUpper(key[:1]) + keyWords.Replace(key[1:]+"$")
}

// sweepChart has the first axis along the bottom, and a line for each combination of the others.
func sweepChart(r *sweep.Result, key string) chart {
	colours := []plot.Colour{plot.Cyan, plot.Amber, plot.Magenta, plot.Green, plot.Red, plot.Dim}
	along, points := []string{""}, r.Points()
	if len(r.Axes) > 0 {
		along = r.Axes[0].Values
	}
	ch := chart{Plot: plot.Plot{Title: figureTitle(key), X: plot.Axis{From: -0.3, To: float64(len(along)) - 0.7}}}
	const maxMarks, maxLetters = 8, 16
	for x := 0; x < len(along); x += 1 + (len(along)-1)/maxMarks {
		letters := []rune(along[x])
		ch.X.Marks = append(ch.X.Marks, plot.Mark{At: float64(x), Text: string(letters[max(len(letters)-maxLetters, 0):])})
	}
	lines, most := len(points)/len(along), 0.0
	for n := range lines {
		colour := colours[n%len(colours)]
		means, dots := plot.Series{Colour: colour}, plot.Series{Shape: plot.Dots, Colour: colour}
		for x := range along {
			p := points[x*lines+n]
			means.Points = append(means.Points, plot.Point{X: float64(x), Y: p.Mean(key)})
			values := p.Figures(key)
			for i := 0; i < len(values); i += 1 + len(values)/maxDots {
				dots.Points = append(dots.Points, plot.Point{X: float64(x) + 0.1*(float64(n)-float64(lines-1)/2)/float64(lines), Y: values[i]})
			}
			most = max(most, slices.Max(values))
		}
		if ch.Series = append(ch.Series, dots, means); lines > 1 {
			ch.Legend = append(ch.Legend, legend{sweep.Label(r.Axes[1:], points[n][0].Values[1:]), colour})
		}
	}
	ch.Y = plot.UpTo(most, 4)
	return ch
}
