package ui

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"hypersomnia/game/internal/present/ui/display"
)

// Width is how wide one line of text is.
func (c *Canvas) Width(text string, s Style) float32 {
	return c.measure.Width(text, s.Font, s.filled().Size)
}

// Label draws one line of text in r, centred vertically, ending in an ellipsis if it is too long.
func (c *Canvas) Label(r Rect, text string, s Style) {
	if text == "" {
		return
	}
	s = s.filled()
	if c.Width(text, s) > r.W+0.5 {
		text = text[:c.fitting(text, r.W-c.Width("…", s), s)] + "…"
	}
	op := display.Op{Kind: display.Text, Text: text, Size: s.Size, Font: s.Font, Align: s.Align, Private: s.Private}
	if s.Shadow {
		op.Rect, op.Colour = r.Moved(1, 1), Night&^0xff|s.Colour&0xff
		c.add(op)
	}
	op.Rect, op.Colour = r, s.Colour
	c.add(op)
}

// Span draws text at the left of r and cuts off the room that it took.
func (c *Canvas) Span(r *Rect, text string, s Style) {
	c.Label(r.CutLeft(min(c.Width(text, s), max(r.W, 0))), text, s)
}

// Paragraph draws wrapped text at the top of r and cuts off the room that it took.
func (c *Canvas) Paragraph(r *Rect, text string, s Style) {
	for _, line := range c.Wrap(text, r.W, s) {
		c.Label(r.CutTop(s.LineHeight()), line, s)
	}
}

// Wrap breaks text into lines no wider than width: at spaces where it can, and at every newline.
func (c *Canvas) Wrap(text string, width float32, s Style) []string {
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for c.Width(rest, s) > width {
			end := c.fitting(rest, width, s)
			if end == 0 {
				break
			}
			if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
				end = space
			}
			lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
		}
		lines = append(lines, rest)
	}
	return lines
}

// fitting is the length in bytes of the longest proper prefix of text that fits in width.
func (c *Canvas) fitting(text string, width float32, s Style) int {
	var starts []int
	for i := range text {
		starts = append(starts, i)
	}
	n := sort.Search(len(starts), func(i int) bool { return c.Width(text[:starts[i]], s) > width })
	if n == 0 {
		return 0
	}
	return starts[n-1]
}

// Section cuts a small heading with a rule from the top of r.
func (c *Canvas) Section(r *Rect, title string) {
	row := r.CutTop(26)
	c.Span(&row, strings.ToUpper(title), Text(Tiny+1, Cyan).Bold())
	row.CutLeft(Gap)
	c.Sweep(row.Centred(row.W, 1), Edge, Edge.Fade(0))
	r.CutTop(2)
}

// Capitalised returns text with its first letter in upper case.
func Capitalised(text string) string {
	_, first := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:first]) + text[first:]
}

// Counted returns a number with its noun, such as "1 bot" or "2 bots".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
