package playback

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// largeCorrection, in centimetres, fills the timeline's lane of corrections.
const largeCorrection = 100

// timeline is the bar beneath the view, with the recording's marks and the range to export.
type timeline struct {
	*app.App
	replay *replayer
	review *review
	toast  *toast

	marks    []recording.Note // the file's notes, and the bookmarks beside it
	from, to recording.Tick   // the range to export, if from is before to
	hover    float64          // the tick under the mouse, or -1
}

func notesUpTo(notes []recording.Note, at recording.Tick) []recording.Note {
	return notes[:sort.Search(len(notes), func(i int) bool { return notes[i].At > at })]
}

// describe puts a note in one line, which is safe to show whatever the file holds.
func describe(n *recording.Note) string {
	var line string
	switch n.Kind {
	case recording.Chat:
		line = n.Name + ": " + n.Text
		if n.Player == rules.Nobody {
			line = n.Text
		} else if n.TeamOnly {
			line = "[team] " + line
		}
	case recording.Report:
		line = fmt.Sprintf("%s reported %s: %s", n.Name, n.TargetName, n.Text)
	case recording.Kill:
		line = fmt.Sprintf("%s killed %s (%s)", n.Name, n.TargetName, rules.Weapon(n.Amount))
		if n.Player == rules.Nobody || n.Player == n.Target {
			line = fmt.Sprintf("%s died (%s)", n.TargetName, rules.Weapon(n.Amount))
		}
	case recording.RoundStarted:
		line = fmt.Sprint("Round ", n.Amount)
	case recording.RoundEnded:
		line = hud.TeamName(n.Team) + " won"
		if n.Team == arena.NoTeam {
			line = "A draw"
		}
	case recording.Correction:
		line = fmt.Sprintf("Client %d corrected by %d cm", n.Client, n.Amount)
	default:
		line = fmt.Sprintf("%s: %s%s", n.Kind, n.Text, n.TargetName)
	}
	return sanitize.Line(line, 300)
}

// landmark reports whether the keys that hop along the timeline stop at a note.
func landmark(n *recording.Note) bool {
	switch n.Kind {
	case recording.Kill, recording.RoundStarted, recording.Report, recording.Bookmark, recording.ScreenShown:
		return true
	default:
		return n.Kind == recording.Correction && n.Amount >= largeCorrection/2
	}
}

// hop goes to the next landmark in a direction. Going back while playing passes one that has only just been.
func (t *timeline) hop(direction int) {
	now, notes := t.replay.head.tick(), slices.All(t.marks)
	if direction < 0 {
		notes = slices.Backward(t.marks)
		if t.replay.head.playing {
			now -= min(now, recording.Tick(rules.Second))
		}
	}
	for _, note := range notes {
		if landmark(&note) && (direction > 0 && note.At > now || direction < 0 && note.At < now) {
			t.replay.head.moveTo(float64(note.At))
			t.toast.say(describe(&note))
			return
		}
	}
}

// scale maps ticks to places along the timeline.
type scale struct {
	ui.Rect
	first, last recording.Tick
}

func (s scale) x(at recording.Tick) float32 {
	return s.X + s.W*float32(min(max(at, s.first), s.last)-s.first)/float32(max(s.last-s.first, 1))
}

func (s scale) span(from, to recording.Tick, y, height float32) ui.Rect {
	return ui.Rect{X: s.x(from), Y: s.Y + y, W: max(s.x(to)-s.x(from), 2), H: height}
}

// scrub moves the playhead with the mouse.
func (t *timeline) scrub(f *window.Frame, r ui.Rect, covered bool) {
	t.hover = -1
	at, held := f.UI.Drag(r, "Timeline")
	place := math.Round(float64(t.replay.file.First) + float64(at.X)*float64(t.replay.file.Last-t.replay.file.First))
	if held {
		t.replay.head.moveTo(place)
	}
	if held || !covered && r.Contains(ui.Point{X: f.In.X, Y: f.In.Y}) {
		t.hover = place
	}
}

// draw has three lanes: rounds, screens, bookmarks and findings above the track, kills on it, and corrections below.
func (t *timeline) draw(c *ui.Canvas, r ui.Rect) {
	const top, height = 12, 12
	s, now := scale{r, t.replay.file.First, t.replay.file.Last}, t.replay.head.tick()
	c.Fill(s.span(s.first, s.last, top, height), ui.Well)
	for _, match := range t.replay.file.Matches {
		c.Fill(s.span(match.At(match.First), match.At(match.Last), top, height), ui.Edge.Fade(0.7))
	}
	c.Fill(s.span(s.first, now, top, height), ui.Cyan.Fade(0.2))
	if t.review.on {
		t.review.mark(c, s)
	}
	if from, to, chosen := t.selection(); chosen {
		c.Outline(s.span(from, to, top-3, height+6), 0, ui.White)
	}
	var lastKill, lastCorrection, tallest float32
	for i := range t.marks {
		note := &t.marks[i]
		x := s.x(note.At)
		switch note.Kind {
		case recording.Kill:
			if x-lastKill >= 1.5 {
				lastKill = x
				c.Fill(ui.Rect{X: x, Y: r.Y + top + 2, W: 1.2, H: height - 4}, hud.TeamColour(t.Palette(), note.Team))
			}
		case recording.Correction:
			if tall := 10 * min(float32(note.Amount)/largeCorrection, 1); tall >= 1 && (x-lastCorrection >= 1.5 || tall > 2*tallest) {
				lastCorrection, tallest = x, tall
				c.Fill(ui.Rect{X: x, Y: r.Y + top + height + 1, W: 1.2, H: tall}, ui.Violet)
			}
		case recording.RoundStarted, recording.RoundEnded:
			c.Fill(ui.Rect{X: x - 1, Y: r.Y + 4, W: 2, H: top + height - 4}, ui.Ink)
		case recording.ScreenShown:
			c.Fill(ui.Rect{X: x, Y: r.Y + top - 5, W: 1.2, H: 5}, ui.Dim)
		case recording.Bookmark:
			c.Arrow(ui.Point{X: x, Y: r.Y + 5}, 6, math.Pi/2, ui.Amber)
		case recording.Report:
			c.Arrow(ui.Point{X: x, Y: r.Y + 5}, 6, math.Pi/2, ui.Red)
		default:
		}
	}
	c.Tube(2, 6, ui.Cyan, ui.Point{X: s.x(now), Y: r.Y + 5}, ui.Point{X: s.x(now), Y: r.Bottom() - 4})
	if t.hover >= 0 {
		t.drawHover(c, s, recording.Tick(t.hover))
	}
}

// drawHover names the time under the mouse, and the mark nearest to it.
func (t *timeline) drawHover(c *ui.Canvas, s scale, at recording.Tick) {
	text, nearest := replay.Clock(at), float32(5)
	for i := range t.marks {
		note := &t.marks[i]
		away := max(s.x(note.At)-s.x(at), s.x(at)-s.x(note.At))
		if away < nearest && (landmark(note) || note.Kind == recording.RoundEnded || note.Kind == recording.Correction) &&
			(!t.review.anonymous) {
			text, nearest = fmt.Sprintf("%s  %s  (tick %d)", replay.Clock(note.At), describe(note), note.At), away
		}
	}
	style := ui.Text(ui.Small, ui.Ink).Centred()
	box := ui.Rect{Y: s.Y - 30, W: min(c.Width(text, style)+20, s.W), H: 24}
	box.X = min(max(s.x(at)-box.W/2, s.X), s.Right()-box.W)
	drawTag(c, box, text, style)
}

// selectEnd puts the start of the range, or its end, at the playhead.
func (t *timeline) selectEnd(direction int) {
	now := t.replay.head.tick()
	if direction < 0 {
		t.from = now
		t.toast.say("The range starts at " + replay.Clock(now))
	} else {
		t.from, t.to = max(t.from, t.replay.file.First), now
		t.toast.say("The range ends at " + replay.Clock(now))
	}
}

// selection returns the marked range or, without one, the five seconds either side of the playhead.
func (t *timeline) selection() (from, to recording.Tick, marked bool) {
	if t.from < t.to {
		return t.from, t.to, true
	}
	const reach = recording.Tick(5 * rules.Second)
	now := t.replay.head.tick()
	return max(now, t.replay.file.First+reach) - reach, min(now+reach, t.replay.file.Last), false
}
