package hud

import (
	"fmt"
	"math"
	"strings"

	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/display"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// points is what a team plays for.
func (s *Status) points(team arena.Team) int32 {
	if s.Setup.Mode.Info().CountsRounds {
		return s.Match.Wins[team]
	}
	return s.Match.Points[team]
}

// goal tells the viewer what to do.
func (s *Status) goal() string {
	switch {
	case s.Match.Phase == rules.WarmUp && s.Match.PhaseEnds == 0:
		return "Warm-up: waiting for players"
	case s.Match.Phase == rules.WarmUp:
		return "Warm-up"
	case s.Match.Phase == rules.Results:
		return ""
	}
	return strings.ReplaceAll(s.Setup.Mode.Info().Goals[s.Me.Team], "{kills}", fmt.Sprint(s.killLimit))
}

func (d *drawing) clock() {
	const side, middle = 72, 84
	area := d.inner
	r := area.CutTop(38)
	r = r.Centred(2*side+middle, r.H)
	d.Plate(r)
	for i, box := range []ui.Rect{r.CutLeft(side), r.CutRight(side)} {
		team := teams()[i]
		colour, inner := d.colour(team), box.Inset(9, 9)
		d.Box(box, 7, colour.Fade(0.32), colour.Fade(0.08))
		d.Icon(inner.CutLeft(20), TeamIcon(team), colour)
		d.Label(inner.Inset(-4, 0).Moved(3, 0), fmt.Sprint(d.points(team)), ui.Text(20, ui.White).Bold().Centred())
	}
	seconds, text, colour := d.secondsUntil(d.Match.PhaseEnds), "-:--", ui.White
	if d.Match.PhaseEnds != 0 {
		text = fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	if d.Match.Phase == rules.Playing && seconds <= 20 {
		colour = ui.Red
	}
	d.Label(r, text, ui.Text(20, colour).Bold().Centred())
	area.CutTop(3)
	if goal := d.goal(); goal != "" {
		d.pill(area.CutTop(22), goal, ui.Text(ui.Small, ui.Ink))
	}
}

// objectives points at the core and the extraction point, from the edge of the screen if need be.
func (d *drawing) objectives() {
	core := d.Scene.Core
	if !core.Present {
		return
	}
	d.marker(scene.VecOf(d.Setup.Extraction.Pos), "extraction", ui.Green)
	if core.Dragger == d.Viewer && d.Viewer != rules.Nobody || d.Me.Status == rules.Riding && core.Truck == d.Me.Truck {
		return
	}
	if at := d.marker(core.Pos, "core", ui.Amber); core.Winched > 0 && core.Winched < 1 {
		d.Arc(at, 17, 3, -math.Pi/2, 2*math.Pi*core.Winched, ui.Amber)
	}
}

func (d *drawing) marker(place scene.Vec, icon string, colour ui.Colour) ui.Point {
	field := d.Area.Inset(44, 116)
	centre, at := field.Centre(), d.Project(place.Add(scene.Vec{Y: -1.6}))
	if !field.Contains(at) {
		dx, dy := at.X-centre.X, at.Y-centre.Y
		outside := max(max(dx, -dx)/(field.W/2), max(dy, -dy)/(field.H/2))
		at = ui.Point{X: centre.X + dx/outside, Y: centre.Y + dy/outside}
		// Slide along the edge, out from under the minimap.
		if corner := d.minimapRoom().Inset(-26, -26); d.Map == SmallMap && corner.Contains(at) {
			if at.Y <= field.Y+1 {
				at.X = corner.Right()
			} else {
				at.Y = corner.Bottom()
			}
		}
		if corner := d.dashboardRoom().Inset(-26, -26); d.Me.Status == rules.Riding && corner.Contains(at) {
			at.Y = corner.Y
		}
		angle := math.Atan2(float64(dy), float64(dx))
		d.Arrow(ui.Towards(at, angle, 19), 6, angle, colour)
		if d.Scene.HasEye {
			label := ui.Rect{X: at.X - 40, Y: at.Y + 24, W: 80, H: 14}
			if dy > 0 {
				label.Y = at.Y - 38 // clear of the arrow, and of the plates below
			}
			d.Label(label, fmt.Sprintf("%.0f m", place.Sub(d.Scene.Eye).Len()), ui.Text(ui.Tiny, colour).Bold().Centred().Shadowed())
		}
	}
	d.Disc(at, 13, ui.Smoke)
	d.Icon(display.Around(at, 10), icon, colour)
	return at
}
