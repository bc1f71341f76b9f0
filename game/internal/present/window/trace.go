package window

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"hypersomnia/game/internal/present/input"
)

// trace logs, as debugging detail, what a program needs to drive the window:
// the screen, where its widgets are, the console, and a mark for each press of Pause.
type trace struct {
	on      bool
	screen  string
	widgets string
	console bool
	markIn  int // frames
}

func (t *trace) listen(log *slog.Logger, in *input.State) {
	t.on = log.Enabled(context.Background(), slog.LevelDebug)
	if t.on && in.Take("Pause") {
		// By then the input before the mark has changed the stack, and the new screen has settled.
		t.markIn = 3
	}
}

func (t *trace) report(log *slog.Logger, top layer, scale float32) {
	if !t.on {
		return
	}
	var widgets strings.Builder
	for _, w := range top.ui.Widgets() {
		fmt.Fprintf(&widgets, "%s@%.0f,%.0f|", w.Label, w.Rect.Centre().X*scale, w.Rect.Centre().Y*scale)
	}
	if widgets.String() != t.widgets {
		t.widgets = widgets.String()
		log.Debug("widgets", "at", t.widgets)
	}
	if name := top.screen.Name(); name != t.screen {
		t.screen = name
		log.Debug("screen", "name", name)
	}
	if t.markIn--; t.markIn == 0 {
		log.Debug("mark")
	}
}

// reportConsole also says how long after the start of the frame before this frame's input was read.
func (t *trace) reportConsole(log *slog.Logger, open bool, readAfter time.Duration) {
	if open != t.console {
		t.console = open
		log.Debug("console", "open", open, "read_after", readAfter)
	}
}
