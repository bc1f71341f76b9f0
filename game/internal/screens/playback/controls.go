package playback

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

// binding is one of the viewer's actions. With a second key, the first does it backwards.
type binding struct {
	does string
	keys []input.Key
	pad  []input.Key
	run  func(direction int)
}

func (s *viewer) bindings(f *window.Frame) []binding {
	keys := func(k ...input.Key) []input.Key { return k }
	jump := 5 * time.Second
	if f.In.Shift() {
		jump = 30 * time.Second
	}
	watching := []binding{
		{"Play or pause", keys("Space"), keys(input.PadA), func(int) { s.replay.head.toggle() }},
		{"Skip 5 s, or 30 s with Shift", keys("ArrowLeft", "ArrowRight"), keys(input.PadLeft, input.PadRight), func(d int) { s.replay.head.skip(time.Duration(d) * jump) }},
		{"Slower, faster", keys("ArrowDown", "ArrowUp"), keys(input.PadDown, input.PadUp), s.replay.head.shift},
		{"One tick back, forward", keys("Comma", "Period"), keys(input.PadLT, input.PadRT), s.replay.head.step},
		{"Start, end", keys("Home", "End"), nil, func(d int) { s.replay.head.moveTo(float64(d) * float64(s.replay.file.Last)) }},
		{"Previous, next mark", keys("BracketLeft", "BracketRight"), nil, s.timeline.hop},
		{"Free camera: {W}{A}{S}{D} or drag, wheel", keys("F"), nil, func(int) { s.toggleFreeCamera() }},
		{"These keys", keys("H"), nil, func(int) { s.dialog = s.helpDialog }},
	}
	if s.review.exhibit {
		return watching
	}
	return append(watching, []binding{
		{"Go to a match", keys("M"), nil, func(int) { s.askMatch() }},
		{"Follow another player", keys("Q", "E"), keys(input.PadLB, input.PadRB), s.follow},
		{"Next view", keys("V"), keys(input.PadY), func(int) { s.nextLayout() }},
		{"Bookmark", keys("B"), nil, func(int) { s.askBookmark() }},
		{"Start, end of the range to export", keys("I", "O"), nil, s.timeline.selectEnd},
		{"Export", keys("X"), nil, func(int) { s.askExport() }},
		{"Review mode", keys("R"), nil, func(int) { s.reviewer.toggle() }},
		{"Previous, next finding", keys("P", "N"), nil, s.reviewer.nextFinding},
	}...)
}

func (s *viewer) keys(f *window.Frame) {
	in := f.In.Shortcuts()
	for _, b := range s.bindings(f) {
		for _, keys := range [][]input.Key{b.keys, b.pad} {
			for i, key := range keys {
				if len(keys) == 1 && in.Pressed(key) || len(keys) == 2 && in.Typed(key) {
					b.run(2*i - 1)
				}
			}
		}
	}
	s.view.scoreboard = f.In.Held(f.Settings.Keys.Scoreboard...)
	if f.In.Pressed("Escape", input.PadB) && !s.review.exhibit {
		f.Pop()
	}
}

func (s *viewer) nextLayout() {
	if !s.review.on {
		s.view.chooseLayout((s.view.layout + 1) % len(s.view.layouts))
		s.view.camera.picked = false
		s.toast.say(s.view.layouts[s.view.layout].name)
	}
}

// clockWidth is the room in the row of buttons for the time and the speed.
const clockWidth = 215

func (s *viewer) buttons(f *window.Frame, r ui.Rect) {
	u := f.UI
	u.Cover(r.Inset(-14, -6))
	r.CutLeft(clockWidth)
	r = r.Inset(0, 1)
	width := min(r.W/1110, 1.2)
	button := func(label string, units float32, lit bool, tip string, run func()) {
		if u.Option(r.CutLeft(units*width), label, lit) {
			run()
		}
		u.Tip(f.NameKeys(tip))
		r.CutLeft(4 * width)
	}
	play := "Play"
	if s.replay.head.playing {
		play = "Pause"
	}
	button(play, 76, false, "Space", s.replay.head.toggle)
	button("-1", 42, false, "One tick back: {Comma}", func() { s.replay.head.step(-1) })
	button("+1", 42, false, "One tick forward: {Period}", func() { s.replay.head.step(1) })
	button("Slower", 76, false, "Down", func() { s.replay.head.shift(-1) })
	button("Faster", 76, false, "Up", func() { s.replay.head.shift(1) })
	r.CutLeft(14 * width)
	if s.review.exhibit {
		button("Free camera", 116, s.view.camera.free, "{F}. Drag or use {W}{A}{S}{D}, and zoom with the wheel.", s.toggleFreeCamera)
		button("Keys", 58, false, "{H}", func() { s.dialog = s.helpDialog })
		return
	}
	button("Matches", 86, false, "Go to one of the recording's matches: {M}", s.askMatch)
	button("View", 66, false, s.view.layouts[s.view.layout].name+". {V} shows the next.", s.nextLayout)
	button("Follow", 78, false, "The next player: {Q} and {E}", func() { s.follow(1) })
	button("Free camera", 116, s.view.camera.free, "{F}. Drag or use {W}{A}{S}{D}, and zoom with the wheel.", s.toggleFreeCamera)
	r.CutLeft(14 * width)
	button("Bookmark", 100, false, "{B}", s.askBookmark)
	button("Export", 78, false, "A GIF or a video of the range that {I} and {O} mark", s.askExport)
	button("Review", 80, s.review.on, "Look for cheating: {R}", s.reviewer.toggle)
	button("Keys", 58, false, "{H}", func() { s.dialog = s.helpDialog })
	button("Back", 58, false, "Esc", f.Pop)
}

func (s *viewer) drawClock(c *ui.Canvas, r ui.Rect) {
	r = r.CutLeft(clockWidth - ui.Gap)
	c.Span(&r, replay.Clock(s.replay.head.tick()), ui.Text(ui.Normal, ui.White).Mono())
	c.Span(&r, " / "+replay.Clock(s.replay.file.Last), ui.Text(ui.Small, ui.Dim).Mono())
	c.Label(r, fmt.Sprintf("%g×", s.replay.head.speed()), ui.Text(ui.Normal, ui.Cyan).Bold().Right())
}

func (s *viewer) helpDialog(f *window.Frame) (open bool) {
	const row = 25
	u, chosen := f.UI, &f.Settings.Keys
	first := func(keys settings.Keys) []input.Key { return []input.Key{keys.Nth(0, false)} }
	bindings := s.bindings(f)
	for _, b := range bindings {
		for i, name := range b.keys {
			b.keys[i] = f.In.Layout.Shortcut(name, false)
		}
	}
	bindings = append(bindings,
		binding{does: "Scoreboard", keys: first(chosen.Scoreboard)}, binding{does: "Profiler", keys: first(chosen.Profiler)},
		binding{does: "Console: seek TICK, speed TIMES", keys: first(chosen.Console)})
	u.Modal("Keys", 460, float32(len(bindings))*row+140, func(r ui.Rect) {
		buttons := r.CutBottom(ui.RowHeight)
		for _, b := range bindings {
			line := r.CutTop(row)
			caps := line.CutLeft(130)
			for _, key := range b.keys {
				u.Keycap(&caps, window.KeyLabel(key))
			}
			u.Label(line, f.NameKeys(b.does), ui.Text(ui.Small+1, ui.Ink))
		}
		open = !u.WayOut(&buttons, "Close")
	})
	return open
}

func (s *viewer) Commands() []overlay.Command {
	number := func(args []string) (float64, error) {
		if len(args) != 1 {
			return 0, errors.New("give one number")
		}
		return strconv.ParseFloat(args[0], 64)
	}
	return []overlay.Command{
		{Name: "seek", Usage: "TICK", Help: "Pause at a tick.", Run: func(args []string) (string, error) {
			tick, err := number(args)
			if inside := tick >= float64(s.replay.file.First) && tick <= float64(s.replay.file.Last); err != nil || !inside {
				return "", fmt.Errorf("give a tick from %d to %d", s.replay.file.First, s.replay.file.Last)
			}
			s.replay.head.moveTo(float64(recording.Tick(tick)))
			s.replay.head.playing = false
			return replay.Clock(s.replay.head.tick()), nil
		}},
		{Name: "speed", Usage: "TIMES", Help: "Play at a speed.", Run: func(args []string) (string, error) {
			speed, err := number(args)
			if err != nil || !slices.Contains(speeds(), speed) {
				return "", fmt.Errorf("give one of %v", speeds())
			}
			s.replay.head.speedIndex, s.replay.head.playing = slices.Index(speeds(), speed), true
			return "", nil
		}},
	}
}

// follow changes whom the camera follows. A client's own pane can't, so alone it gives way to the server's.
func (s *viewer) follow(direction int) {
	if s.replay.frame == nil || s.replay.frame.Truth == nil {
		return
	}
	if q := &s.review; q.on {
		s.reviewer.chooseSuspect((q.suspect + direction + len(q.Players)) % len(q.Players))
		return
	}
	if s.view.asSeen() {
		s.view.chooseLayout(len(s.view.layouts) - 2)
	}
	s.view.camera.free, s.view.camera.picked = false, true
	s.view.camera.followNext(s.replay.frame.Truth, direction)
}

func (s *viewer) toggleFreeCamera() { s.view.camera.setFree(s.view.panes[0], !s.view.camera.free) }

func (s *viewer) askBookmark() { s.dialog = s.timeline.bookmarkDialog() }

func (s *viewer) askExport() { s.dialog = s.exporter.dialog() }
