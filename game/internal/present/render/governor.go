package render

import (
	"slices"
	"time"
)

// Levels lists the qualities that a Governor chooses from, the best first.
func Levels() []Quality {
	return []Quality{{Scale: 1}, {Scale: 1, LowLighting: true}, {Scale: 0.75, LowLighting: true}, {Scale: 0.5, LowLighting: true}}
}

const (
	// A verdict needs this much time and this many frames. It takes their median, so a hitch counts for nothing.
	verdictTime, verdictFrames = time.Second, 5
	// firstRetry is how many good verdicts come before a better level is tried. It doubles with each try.
	firstRetry = 30
)

// Governor chooses the best quality at which frames are on time. The zero value starts with the best.
type Governor struct {
	level  int
	frames []time.Duration
	sum    time.Duration

	// While the level is falling, before is the frame time at the level that it fell from.
	from   int
	before time.Duration
	// unavoidable is a frame time that even the lowest level did not improve, such as a 30 Hz display's.
	unavoidable time.Duration
	good, tries int
}

// Quality is the present choice.
func (g *Governor) Quality() Quality { return Levels()[g.level] }

// Observe takes the time from one frame to the next, and the time that is wanted.
func (g *Governor) Observe(took, wanted time.Duration) {
	g.frames, g.sum = append(g.frames, took), g.sum+took
	if g.sum < verdictTime || len(g.frames) < verdictFrames {
		return
	}
	slices.Sort(g.frames)
	typical := g.frames[len(g.frames)/2]
	g.frames, g.sum = g.frames[:0], 0

	late := func(limit time.Duration) bool { return typical > limit*5/4 }
	if !late(wanted) {
		g.unavoidable = 0
	}
	switch {
	case !late(max(wanted, g.unavoidable)):
		if g.before, g.good = 0, g.good+1; g.level > 0 && g.good >= firstRetry<<g.tries {
			g.level, g.good, g.tries = g.level-1, 0, g.tries+1
		}
	case g.level < len(Levels())-1:
		if g.before == 0 {
			g.from, g.before = g.level, typical
		}
		g.level, g.good = g.level+1, 0
	case g.before > 0 && typical > g.before*9/10:
		g.level, g.unavoidable, g.before = g.from, g.before, 0
	default:
		g.before, g.good = 0, 0
	}
}
