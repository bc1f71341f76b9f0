package casepage

import (
	"hypersomnia/game/internal/base/plot"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// axis is the ticks that a plot or a timeline covers.
type axis struct{ first, last recording.Tick }

// share returns how far along a tick is, from 0 to 1.
func (a axis) share(at recording.Tick) float64 {
	return float64(min(max(at, a.first), a.last)-a.first) / float64(max(a.last-a.first, 1))
}

// clockMarks returns times at even steps from 0 to 1.
func (a axis) clockMarks() (marks []plot.Mark) {
	const steps = 4
	for i := range recording.Tick(steps + 1) {
		at := a.first + recording.Tick(uint64(a.last-a.first)*uint64(i)/steps)
		marks = append(marks, plot.Mark{At: a.share(at), Text: replay.Clock(at)})
	}
	return marks
}

// band is a stretch of the timeline, in per cent.
type band struct{ Left, Width float64 }

func (a axis) band(from, to recording.Tick) band {
	return band{round(100 * a.share(from)), max(round(100*(a.share(to)-a.share(from))), 0.5)}
}

// plotOf shows one player's series over time, before the middle half of everybody else's.
func plotOf(s casefile.Series) *plot.Plot {
	ticks := axis{s.From, s.To}
	p := &plot.Plot{Title: s.Title, X: plot.Axis{To: 1, Marks: ticks.clockMarks()}, Y: plot.UpTo(s.Top, 3)}
	top := &p.Y.Marks[len(p.Y.Marks)-1]
	top.Text = "≥" + top.Text
	if s.Others.Count > 0 {
		p.Bands = []plot.Band{{From: plot.Point{Y: s.Others.Low}, To: plot.Point{X: 1, Y: s.Others.High}, Colour: plot.Dim}}
	}
	if s.Own.Count > 0 {
		dots := plot.Series{Shape: plot.Dots, Colour: plot.Cyan}
		for _, point := range s.Points {
			dots.Points = append(dots.Points, plot.Point{X: ticks.share(recording.Tick(point[0])), Y: point[1]})
		}
		p.Series = []plot.Series{dots, {Colour: plot.Amber, Points: []plot.Point{{Y: s.Own.Median}, {X: 1, Y: s.Own.Median}}}}
	}
	return p
}
