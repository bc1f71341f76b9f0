package overlay

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"hypersomnia/game/internal/present/ui"
)

// samples is the length of a rolling graph.
const samples = 120

// Profile is a titled column of figures, each with its recent history. It is safe for concurrent use.
type Profile struct {
	Title  string
	mu     sync.Mutex
	series []*series
}

type series struct {
	name, unit string
	values     []float32 // oldest first
}

// Add records a figure's newest value. Figures are listed in the order in which they first came.
func (p *Profile) Add(name, unit string, value float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.series, func(s *series) bool { return s.name == name })
	if i < 0 {
		i = len(p.series)
		p.series = append(p.series, &series{name: name, unit: unit, values: make([]float32, 0, samples)})
	}
	s := p.series[i]
	if len(s.values) == samples {
		s.values = slices.Delete(s.values, 0, 1)
	}
	s.values = append(s.values, float32(value))
}

// AddTime records how long some work took.
func (p *Profile) AddTime(name string, took time.Duration) {
	p.Add(name, "µs", float64(took)/float64(time.Microsecond))
}

// recent is the mean of the last few values, which is steady enough to read.
func (s *series) recent() float32 {
	last := s.values[max(len(s.values)-10, 0):]
	var sum float32
	for _, value := range last {
		sum += value
	}
	return sum / float32(len(last))
}

func (s *series) format(value float32) string {
	unit := s.unit
	if unit == "µs" && value >= 1000 {
		value, unit = value/1000, "ms"
	}
	digits := 0
	if value < 10 {
		digits = 1
	}
	return strings.TrimSpace(fmt.Sprintf("%.*f %s", digits, value, unit))
}

const (
	profileHeading = 24
	profileRow     = 14
	profileGap     = 4
)

func (p *Profile) height() float32 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return profileHeading + profileRow*float32(len(p.series)) + ui.Gap
}

// DrawProfiles draws the profiles in columns from the top left of area. A short one goes under another where it fits.
func DrawProfiles(c *ui.Canvas, area ui.Rect, profiles []*Profile) {
	const widest = 236
	var filled []float32
	columns := make([]int, len(profiles))
	places := make([]ui.Rect, len(profiles))
	for i, p := range profiles {
		height := min(p.height(), area.H)
		if columns[i] = slices.IndexFunc(filled, func(used float32) bool { return used+height <= area.H }); columns[i] < 0 {
			columns[i], filled = len(filled), append(filled, 0)
		}
		places[i] = ui.Rect{Y: area.Y + filled[columns[i]], H: height}
		filled[columns[i]] += height + profileGap
	}
	pitch := min(widest, (area.W+profileGap)/float32(len(filled)))
	for i, p := range profiles {
		places[i].X, places[i].W = area.X+pitch*float32(columns[i]), pitch-profileGap
		p.draw(c, places[i])
	}
}

func (p *Profile) draw(c *ui.Canvas, r ui.Rect) {
	p.mu.Lock()
	defer p.mu.Unlock()
	row := (r.H - profileHeading - ui.Gap) / float32(max(len(p.series), 1))
	c.Box(r, 6, ui.Night.Fade(0.93), ui.Night.Fade(0.93))
	c.Outline(r, 6, ui.Edge)
	r = r.Inset(ui.Gap, 0)
	c.Label(r.CutTop(profileHeading), strings.ToUpper(p.Title), ui.Text(ui.Tiny, ui.Cyan).Bold())
	for _, s := range p.series {
		s.draw(c, r.CutTop(row))
	}
}

func (s *series) draw(c *ui.Canvas, r ui.Rect) {
	colour := ui.Magenta
	if s.unit == "µs" {
		colour = ui.Green
	}
	size := min(ui.Tiny, r.H-1)
	c.Graph(r.CutRight(r.W*0.26).Inset(0, 1.5), s.values, max(slices.Max(s.values), 1e-3), colour)
	r.CutRight(6)
	figure, style := s.format(s.recent()), ui.Text(size, ui.Ink).Mono().Right()
	c.Label(r.CutRight(c.Width(figure, style)), figure, style)
	c.Label(r, s.name, ui.Text(size, ui.Dim))
}
