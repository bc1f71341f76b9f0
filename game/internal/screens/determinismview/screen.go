package determinismview

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/determinism"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/viewport"
	"hypersomnia/game/internal/sim/rules"
)

const tickTime = time.Second / time.Duration(rules.Second)

// Run is a test's whole course. It takes player 0's inputs from person, calls
// agreed after each step that every cosmos agrees on, and returns soon after ctx ends.
type Run func(ctx context.Context, person func() rules.Input, agreed func(*determinism.Test))

// Screen plays a test in real time, and closes the window when the test is over.
type Screen struct {
	log      *slog.Logger
	player   viewport.Player
	viewport *viewport.Viewport
	status   atomic.Pointer[string]
	due      time.Time // of the next step

	stop context.CancelFunc
	over chan struct{}
}

// New starts run on a goroutine of its own.
func New(ctx context.Context, a *app.App, run Run) *Screen {
	s := &Screen{log: a.Log, viewport: viewport.New(a), due: time.Now(), over: make(chan struct{})}
	ctx, s.stop = context.WithCancel(ctx)
	go func() {
		defer close(s.over)
		run(ctx, func() rules.Input { return s.player.Take(time.Now()) }, s.show)
	}()
	return s
}

// show captures a step, and waits until the next is due. A machine that can't
// keep up with so many cosmoi plays slowly, and never in bursts.
func (s *Screen) show(test *determinism.Test) {
	w := test.World()
	s.viewport.Capture(scene.Take{World: w, Viewer: 0, Events: test.Events(), At: s.due})
	s.status.Store(new(fmt.Sprintf("%d cosmoi agree in all %d bytes at step %d", test.Cosmoi(), w.Size(), w.Tick())))
	if w.Tick()%rules.Second == 0 {
		x, y := w.Player(0).Input.Move.Axes()
		s.log.Debug("the cosmoi agree", "step", w.Tick(), "move_x", x, "move_y", y)
	}
	if s.due = s.due.Add(tickTime); time.Since(s.due) > 4*tickTime {
		s.due = time.Now()
	}
	time.Sleep(time.Until(s.due))
}

// Name implements window.Screen.
func (s *Screen) Name() string { return "determinism" }

// Update implements window.Screen.
func (s *Screen) Update(f *window.Frame) {
	s.player.Play(f)
	select {
	case <-s.over:
		f.Quit()
	default:
		if f.In.Pressed("Escape") {
			f.Quit()
		}
	}
}

// Draw implements window.Scene.
func (s *Screen) Draw(dst *ebiten.Image, f *window.Frame) {
	area := f.HUD.Bounds()
	bar := area.CutBottom(26)
	s.player.Draw(dst, f, s.viewport, area, hud.Frame{})
	f.HUD.Fill(bar, ui.RGB(8, 10, 20))
	bar = bar.Inset(14, 0)
	f.HUD.Label(bar.CutRight(130), "Esc ends the test", ui.Text(ui.Small, ui.Dim))
	if status := s.status.Load(); status != nil {
		f.HUD.Label(bar, *status, ui.Text(ui.Small, ui.Green))
	}
}

// Close ends the test, and waits for it.
func (s *Screen) Close() {
	s.stop()
	<-s.over
	s.viewport.Close()
}
