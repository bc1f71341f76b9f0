package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"text/tabwriter"
	"time"
)

// table gathers the rows, and prints them as Markdown.
type table struct {
	sampling time.Duration
	rows     []row
}

type row struct {
	work, ours     string
	beside, theirs string
	result         float64
	target         target
}

// target bounds a result. The zero value only reports it.
type target struct {
	relation string
	bound    float64
}

func atMost(bound float64) target  { return target{"at most", bound} }
func atLeast(bound float64) target { return target{"at least", bound} }

func (t target) verdict(result float64) string {
	switch {
	case t == target{}:
		return ""
	case t == atMost(t.bound) && result <= t.bound, t == atLeast(t.bound) && result >= t.bound:
		return fmt.Sprintf("%s %g: met", t.relation, t.bound)
	default:
		return fmt.Sprintf("%s %g: MISSED", t.relation, t.bound)
	}
}

// times adds a row whose result is our time over theirs.
func (t *table) times(work, beside string, c comparison, goal target) {
	t.rows = append(t.rows, row{work, duration(c.ours), beside, duration(c.theirs), c.ratio, goal})
}

// speedUp adds a row whose result is their time over ours.
func (t *table) speedUp(work, beside string, c comparison, goal target) {
	c.ratio = 1 / c.ratio
	t.times(work, beside+" (times faster)", c, goal)
}

// sizes adds a row whose result is our bytes over theirs.
func (t *table) sizes(work, beside string, ours, theirs float64, goal target) {
	t.rows = append(t.rows, row{work, number(ours) + " B", beside, number(theirs) + " B", ours / theirs, goal})
}

// figure adds a row that is compared with nothing.
func (t *table) figure(work string, result float64, goal target) {
	t.rows = append(t.rows, row{work: work, result: result, target: goal})
}

func number(n float64) string {
	if n >= 100 {
		return fmt.Sprintf("%.0f", n)
	}
	return fmt.Sprintf("%.3g", n)
}

func duration(d time.Duration) string {
	switch {
	case d >= time.Second:
		return number(d.Seconds()) + " s"
	case d >= time.Millisecond:
		return number(d.Seconds()*1e3) + " ms"
	case d >= time.Microsecond:
		return number(d.Seconds()*1e6) + " µs"
	default:
		return d.String()
	}
}

func (t *table) write(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	line := func(cells ...string) { fmt.Fprintf(w, "| %s\t|\n", strings.Join(cells, "\t| ")) }
	fmt.Fprintf(w, "%s, %s/%s, %d CPUs\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	line("Work", "Takes", "Beside", "Takes", "Result", "Target")
	line("---", "---", "---", "---", "---", "---")
	for _, r := range t.rows {
		line(r.work, r.ours, r.beside, r.theirs, number(r.result), r.target.verdict(r.result))
	}
	return w.Flush()
}
