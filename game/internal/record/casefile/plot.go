package casefile

import (
	"slices"

	"hypersomnia/game/internal/base/plot"
	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// maxDots keeps a long recording's page small. Quartiles still use every value.
const maxDots = 400

// chart is one player's series over time, before the middle half of everybody else's.
type chart struct {
	plot.Plot
	Unit        string
	Own, Others spread
}

// spread is the quartiles of some values.
type spread struct {
	Count             int
	Low, Median, High float64
}

// series picks one of a player's lists of points.
type series struct {
	title, unit string
	top         float64
	of          func(*detect.Player) []detect.Point
}

func spreadOf(points []detect.Point) spread {
	if len(points) == 0 {
		return spread{}
	}
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = p.Value
	}
	slices.Sort(values)
	return spread{len(values), values[len(values)/4], values[len(values)/2], values[len(values)*3/4]}
}

// share returns how far through the recording a tick is, from 0 to 1.
func (c *Case) share(at recording.Tick) float64 {
	return float64(min(max(at, c.file.First), c.file.Last)-c.file.First) / float64(max(c.file.Last-c.file.First, 1))
}

// clockMarks returns times at even steps along an axis from 0 to 1.
func (c *Case) clockMarks() (marks []plot.Mark) {
	const steps = 4
	for i := range recording.Tick(steps + 1) {
		at := c.file.First + recording.Tick(uint64(c.file.Last-c.file.First)*uint64(i)/steps)
		marks = append(marks, plot.Mark{At: c.share(at), Text: replay.Clock(at)})
	}
	return marks
}

func (c *Case) plots(player *detect.Player) (plots []chart) {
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
		p := chart{Unit: s.unit, Own: spreadOf(own), Others: spreadOf(others)}
		p.Plot = plot.Plot{Title: s.title, X: plot.Axis{To: 1, Marks: c.clockMarks()}, Y: plot.UpTo(s.top, 3)}
		top := &p.Y.Marks[len(p.Y.Marks)-1]
		top.Text = "≥" + top.Text
		if len(others) > 0 {
			p.Bands = []plot.Band{{From: plot.Point{Y: p.Others.Low}, To: plot.Point{X: 1, Y: p.Others.High}, Colour: plot.Dim}}
		}
		if len(own) > 0 {
			dots := plot.Series{Shape: plot.Dots, Colour: plot.Cyan}
			for i := 0; i < len(own); i += 1 + len(own)/maxDots {
				dots.Points = append(dots.Points, plot.Point{X: c.share(recording.Tick(own[i].At)), Y: own[i].Value})
			}
			p.Series = []plot.Series{dots, {Colour: plot.Amber, Points: []plot.Point{{Y: p.Own.Median}, {X: 1, Y: p.Own.Median}}}}
		}
		plots = append(plots, p)
	}
	return plots
}
