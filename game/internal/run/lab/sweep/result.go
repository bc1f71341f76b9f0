package sweep

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"hypersomnia/game/internal/run/lab"
)

// Result is a finished sweep. Its runs are in the order of Plan.Points, with each point's seeds together.
type Result struct {
	Axes  []Axis `json:"vary"`
	Seeds int    `json:"seeds"`
	Runs  []Run  `json:"runs"`
}

// Headlines are the figures that a table of a sweep shows.
var Headlines = []string{"played_share", "late_inputs", "lead_ticks", "own_correction_p99_m", "remote_correction_p99_m", "longest_silence_ticks", "down_kbit_s"}

// Point is the runs of one combination of values.
type Point []Run

// Points returns the runs by combination.
func (r *Result) Points() (points []Point) {
	for runs := range slices.Chunk(r.Runs, r.Seeds) {
		points = append(points, runs)
	}
	return points
}

// Figures returns one figure of each client of each run.
func (p Point) Figures(key string) (values []float64) {
	for _, run := range p {
		for _, figures := range run.Clients {
			values = append(values, figures[key])
		}
	}
	return values
}

// Mean is that of Figures.
func (p Point) Mean(key string) (mean float64) {
	values := p.Figures(key)
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

// Label names some values by their axes, such as "rtt=0ms loss=5%".
func Label(axes []Axis, values []string) string {
	words := make([]string, len(axes))
	for i, a := range axes {
		words[i] = a.Key + "=" + values[i]
	}
	return strings.Join(words, " ")
}

func (r *Result) name(run *Run) string {
	return strings.TrimSpace(fmt.Sprintf("%s seed=%d", Label(r.Axes, run.Values), run.Seed))
}

// Failures has a line for each run with problems.
func (r *Result) Failures() (lines []string) {
	for i := range r.Runs {
		if run := &r.Runs[i]; len(run.Problems) > 0 {
			lines = append(lines, r.name(run)+": "+strings.Join(run.Problems, "; "))
		}
	}
	return lines
}

// Err is nil if no run had a problem.
func (r *Result) Err() error {
	if failures := r.Failures(); len(failures) > 0 {
		return fmt.Errorf("%d of %d runs failed, the first with %s", len(failures), len(r.Runs), failures[0])
	}
	return nil
}

// String returns a table of the means over the clients and seeds.
func (r *Result) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "mean (seeds: %d)\t%s\n", r.Seeds, strings.Join(Headlines, "\t"))
	for _, p := range r.Points() {
		cells := []string{Label(r.Axes, p[0].Values)}
		for _, key := range Headlines {
			cells = append(cells, strconv.FormatFloat(p.Mean(key), 'f', 2, 64))
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	_ = table.Flush() // a strings.Builder takes anything
	return strings.TrimSpace(text.String() + strings.Join(r.Failures(), "\n"))
}

// WriteCSV writes a row for each client of each run.
func (r *Result) WriteCSV(w io.Writer) error {
	var header []string
	for _, a := range r.Axes {
		header = append(header, a.Key)
	}
	keys := lab.FigureKeys()
	rows := [][]string{slices.Concat(header, []string{"seed", "client"}, keys, []string{"problems"})}
	for _, run := range r.Runs {
		for index, figures := range run.Clients {
			var row []string
			for _, value := range run.Values {
				if strings.ContainsAny(value[:1], "=+-@") { // a file's name, which a spreadsheet would take for a formula
					value = "'" + value
				}
				row = append(row, value)
			}
			row = append(row, strconv.FormatUint(run.Seed, 10), strconv.Itoa(index))
			for _, key := range keys {
				row = append(row, strconv.FormatFloat(figures[key], 'f', -1, 64))
			}
			rows = append(rows, append(row, strings.Join(run.Problems, "; ")))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
