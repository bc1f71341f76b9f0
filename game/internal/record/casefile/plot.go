package casefile

import (
	"slices"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// The drawing area of a plot, in the units of its SVG.
const (
	plotLeft, plotWidth = 44, 466
	plotTop, plotHeight = 8, 140
	// maxDots keeps a long recording's page small. Quartiles still use every value.
	maxDots = 400
)

// plot is one player's series over time, before the middle half of everybody else's.
type plot struct {
	Title, Unit   string
	Dots          []label
	Rows, Columns []label
	Own, Others   spread
}

// label is some text, or a dot, at a place.
type label struct {
	X, Y float64
	Text string
}

// spread is the quartiles of some values, and where a plot puts them.
type spread struct {
	Count                int
	Median               float64
	MedianY, TopY, Depth float64
}

// series picks one of a player's lists of points.
type series struct {
	title, unit string
	top         float64
	of          func(*detect.Player) []detect.Point
}

func (s series) y(value float64) float64 {
	return round(plotTop + plotHeight*(1-min(max(value, 0)/s.top, 1)))
}

func (s series) spreadOf(points []detect.Point) spread {
	if len(points) == 0 {
		return spread{}
	}
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = p.Value
	}
	slices.Sort(values)
	low, median, high := values[len(values)/4], values[len(values)/2], values[len(values)*3/4]
	return spread{Count: len(values), Median: median, MedianY: s.y(median), TopY: s.y(high), Depth: round(s.y(low) - s.y(high))}
}

// share returns how far through the recording a tick is, from 0 to 1.
func (c *Case) share(at recording.Tick) float64 {
	return float64(min(max(at, c.file.First), c.file.Last)-c.file.First) / float64(max(c.file.Last-c.file.First, 1))
}

// clockMarks returns times at even steps along an axis.
func (c *Case) clockMarks(left, width float64) (marks []label) {
	const steps = 4
	for i := range recording.Tick(steps + 1) {
		at := c.file.First + recording.Tick(uint64(c.file.Last-c.file.First)*uint64(i)/steps)
		marks = append(marks, label{X: round(left + width*c.share(at)), Text: replay.Clock(at)})
	}
	return marks
}

func (c *Case) plots(player *detect.Player) (plots []plot) {
	for _, s := range []series{
		{"Aim error at each shot", "°", 12, func(p *detect.Player) []detect.Point { return p.AimError }},
		{"Reaction time", " ms", 1200, func(p *detect.Player) []detect.Point { return p.Reaction }},
	} {
		var others []detect.Point
		for i := range c.Players {
			if &c.Players[i] != player {
				others = append(others, s.of(&c.Players[i])...)
			}
		}
		own := s.of(player)
		p := plot{Title: s.title, Unit: s.unit, Own: s.spreadOf(own), Others: s.spreadOf(others), Columns: c.clockMarks(plotLeft, plotWidth)}
		for i := 0; i < len(own); i += 1 + len(own)/maxDots {
			p.Dots = append(p.Dots, label{X: round(plotLeft + plotWidth*c.share(recording.Tick(own[i].At))), Y: s.y(own[i].Value)})
		}
		for row := range 4 {
			value := s.top * float64(row) / 3
			p.Rows = append(p.Rows, label{Y: s.y(value), Text: number(value)})
		}
		p.Rows[3].Text = "≥" + p.Rows[3].Text
		plots = append(plots, p)
	}
	return plots
}
