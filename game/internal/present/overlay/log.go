package overlay

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"hypersomnia/game/internal/present/ui"
)

const (
	maxLines     = 500
	maxLineBytes = 600
	// lineLife is how long a line stays in the corner.
	lineLife = 8 * time.Second
)

type line struct {
	at    time.Time
	level slog.Level
	text  string
}

func (l line) colour() ui.Colour {
	switch {
	case l.level >= slog.LevelError:
		return ui.Red
	case l.level >= slog.LevelWarn:
		return ui.Amber
	}
	return ui.Ink.Fade(0.85)
}

// Log keeps the latest lines that were logged, for the corner of the screen
// and for the console. It is safe for concurrent use.
type Log struct {
	mu    sync.Mutex
	lines []line
}

// Handler returns a handler that adds to l all but debugging detail.
func (l *Log) Handler() slog.Handler { return &handler{log: l} }

// Print adds text for the console alone, such as a command's answer.
func (l *Log) Print(text string) { l.add(time.Time{}, slog.LevelInfo, text) }

func (l *Log) add(at time.Time, level slog.Level, text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for row := range strings.Lines(text) {
		l.lines = append(l.lines, line{at, level, printable(row)})
	}
	l.lines = slices.Delete(l.lines, 0, max(len(l.lines)-maxLines, 0))
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, strings.TrimRight(text[:min(len(text), maxLineBytes)], "\n"))
}

// Clear forgets every line.
func (l *Log) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = nil
}

// last returns up to n lines, newest first, after skipping the newest few.
func (l *Log) last(n, skip int, keep func(line) bool) []line {
	l.mu.Lock()
	defer l.mu.Unlock()
	var found []line
	for i := len(l.lines) - 1 - skip; i >= 0 && len(found) < n; i-- {
		if keep(l.lines[i]) {
			found = append(found, l.lines[i])
		}
	}
	return found
}

func (l *Log) length() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.lines)
}

// Draw shows the fresh lines of at least some level at the top right of area.
func (l *Log) Draw(c *ui.Canvas, area ui.Rect, now time.Time, least slog.Level) {
	style := ui.Text(ui.Tiny, ui.Ink).Right()
	rows := int(area.H / style.LineHeight())
	var fresh []line
	for _, entry := range l.last(rows, 0, func(entry line) bool { return entry.level >= least && now.Sub(entry.at) < lineLife }) {
		wrapped := c.Wrap(entry.text, area.W-ui.Gap, style)
		if len(fresh)+len(wrapped) > rows {
			break
		}
		for _, entry.text = range slices.Backward(wrapped) {
			fresh = append(fresh, entry)
		}
	}
	for _, entry := range slices.Backward(fresh) {
		c.Faded(min(float32((lineLife-now.Sub(entry.at)).Seconds()), 1), func() {
			row := area.CutTop(style.LineHeight())
			row = row.CutRight(c.Width(entry.text, style) + ui.Gap)
			style.Colour = entry.colour()
			c.Fill(row, ui.Smoke)
			c.Label(row.Inset(ui.Gap/2, 0), entry.text, style)
		})
	}
}

// handler writes a record as its message and then its attributes.
type handler struct {
	log   *Log
	attrs string
}

func (h *handler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h *handler) Handle(_ context.Context, r slog.Record) error {
	text := r.Message + h.attrs
	for attr := range r.Attrs {
		text += "  " + attr.String()
	}
	// A newline in a player's text must not start a line of its own.
	h.log.add(r.Time, r.Level, printable(text))
	return nil
}

func (h *handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	with := *h
	for _, attr := range attrs {
		with.attrs += "  " + attr.String()
	}
	return &with
}

func (h *handler) WithGroup(string) slog.Handler { return h }
