package window

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"log/slog"
	"math"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
)

// The canvas is at least this large at a UI scale of 1, whatever the window's size and density.
const canvasWidth, canvasHeight = 1280, 720

const inPage = runtime.GOOS == "js"

// loop is the window as Ebitengine sees it.
type loop struct {
	*Window
	ctx     context.Context
	options Options
	started bool
	ended   bool // the last frame has been drawn
	hidden  bool // the window is minimised, so nothing is drawn
	accent  bool // a dead key has served as a control, and its accent must not reach the next letter

	devices       *devices
	paster        paster
	width, height float32 // in pixels
	resized       bool    // since the last frame
	readAfter     time.Duration
	applied       settings.Display
	frame         Frame
	screenIn      input.State
	tools         *ui.UI // the overlay's
	figures       overlay.Profile
	trace         trace
}

func newLoop(ctx context.Context, w *Window, o Options) *loop {
	return &loop{
		Window: w, ctx: ctx, options: o, devices: newDevices(), paster: paster{read: readClipboard}, tools: ui.New(w.Painter),
		frame:   Frame{HUD: ui.NewCanvas(w.Painter), Now: time.Now()},
		applied: settings.Defaults().Display, figures: overlay.Profile{Title: "Window"},
	}
}

// LayoutF asks for one pixel of screen for each of the monitor's, which is what HiDPI needs.
func (l *loop) LayoutF(width, height float64) (float64, float64) {
	if inPage {
		time.Sleep(time.Until(l.nextFrame())) // a page gathers input meanwhile, and reads it next
	}
	l.readAfter = time.Since(l.frame.Now) // Ebitengine lays out straight after it has polled the devices
	density := ebiten.Monitor().DeviceScaleFactor()
	width, height = math.Ceil(width*density), math.Ceil(height*density)
	// The first size is the one that was asked for, or as much of it as fits the monitor.
	l.resized = l.resized || l.width != 0 && (l.width != float32(width) || l.height != float32(height))
	l.width, l.height = float32(width), float32(height)
	return width, height
}

func (l *loop) Layout(width, height int) (int, int) {
	w, h := l.LayoutF(float64(width), float64(height))
	return int(w), int(h)
}

func (l *loop) Update() error {
	if !l.started {
		l.started = true
		if err := l.start(); err != nil {
			return err
		}
	}
	// Quitting waits for a last frame only if that is to be saved.
	if l.ended || l.quitting && l.options.Screenshot == "" {
		return ebiten.Termination
	}
	l.ended = l.quitting
	if l.applyChanges(); len(l.stack) == 0 {
		return ebiten.Termination
	}
	if l.ctx.Err() != nil {
		l.Quit()
	}
	if ebiten.IsWindowBeingClosed() {
		l.AskToQuit()
	}
	l.applyDisplay()
	l.hidden = ebiten.IsWindowMinimized() && !l.quitting
	ebiten.SetScreenClearedEveryFrame(!l.hidden) // Ebitengine presents no frame that nothing has touched
	l.update(time.Now())
	return nil
}

func (l *loop) start() error {
	l.devices.state.Layout = input.NewLayout(typedBy)
	if err := l.options.Start(l.Window); err != nil {
		return err
	}
	if broken := l.Settings.Broken; broken != nil {
		l.Log.Warn("the settings file is broken", "cause", broken)
		l.Push(Notice("Settings not read", "The settings file has a mistake in it. It has been left as it is, "+
			"and the defaults are in use until you mend or delete it.", broken.Error()))
	}
	return nil
}

// applyDisplay makes the window follow the settings, and the settings follow a window that the player has resized.
func (l *loop) applyDisplay() {
	d := &l.Settings.Display
	if d.Fullscreen != l.applied.Fullscreen {
		ebiten.SetFullscreen(d.Fullscreen)
	}
	if d.VSync != l.applied.VSync {
		ebiten.SetVsyncEnabled(d.VSync)
	}
	if d.Width != l.applied.Width || d.Height != l.applied.Height {
		ebiten.SetWindowSize(d.Width, d.Height)
	} else if l.resized && !ebiten.IsFullscreen() && !ebiten.IsWindowMaximized() && !ebiten.IsWindowMinimized() {
		d.Resize(ebiten.WindowSize())
	}
	l.applied, l.resized = *d, false
}

func (l *loop) update(now time.Time) {
	top, chosen := l.stack[len(l.stack)-1], float32(l.Settings.Display.Scale)
	if _, dense := top.screen.(Dense); dense {
		chosen = min(chosen, 1)
	}
	scale := min(l.width/canvasWidth, l.height/canvasHeight) * chosen
	w, h := l.width/scale, l.height/scale
	l.devices.pointer.sensitivity = float32(l.Settings.Mouse.Sensitivity)
	in := l.devices.poll(now, l.width, l.height, scale)
	l.trace.listen(l.Log, in)

	f := &l.frame
	*f = Frame{
		Window: l.Window, UI: top.ui, HUD: f.HUD, In: &l.screenIn, Now: now, Elapsed: now.Sub(f.Now), Scale: scale,
		LogArea: ui.Rect{X: w*0.6 - ui.Gap, Y: ui.Gap, W: w * 0.4, H: 150}, ProfileArea: ui.Rect{W: w, H: h}.Inset(ui.Gap, ui.Gap),
	}
	f.HUD.Reset(w, h)
	l.handleHotkeys(in, top.ui)
	if err := l.paster.update(in, l.Console.Open || top.ui.Typing()); err != nil {
		l.Log.Warn(err.Error())
	}
	if l.screenIn = *in; l.Console.Open {
		l.screenIn = in.AtRest()
	}

	for _, beneath := range l.stack[:len(l.stack)-1] {
		if covered, ok := beneath.screen.(Coverable); ok {
			covered.Covered(f)
		}
	}
	top.ui.Begin(f.In, w, h)
	top.screen.Update(f)
	top.ui.End()
	if top.ui.Activated() && l.Click != nil {
		l.Click()
	}
	l.updateTools(in, w, h)

	l.devices.pointer.setMode(f.CapturePointer && l.Settings.Display.CapturePointer && !l.Console.Open, f.HideCursor && !l.Console.Open)
	if text := cmp.Or(l.tools.Copied(), top.ui.Copied()); text != "" {
		l.Copy(text)
	}
	l.trace.report(l.Log, top, scale)
	l.trace.reportConsole(l.Log, l.Console.Open, l.readAfter)
}

func (l *loop) handleHotkeys(in *input.State, top *ui.UI) {
	keys := &l.Settings.Keys
	dead := in.Dead()
	if l.accent && in.DropAccent() {
		l.accent, dead = false, false
	}
	// While a field has the keyboard, a key that types something is no hotkey.
	if top.WantsKeys() && (len(in.Text) > 0 || dead) && !l.Console.Open {
		return
	}
	l.accent = l.accent || dead && (!l.Console.Open || in.Pressed(keys.Console...))
	if in.Take(keys.Console...) {
		l.Console.Open, in.Text = !l.Console.Open, nil
	}
	if in.Take(keys.Profiler...) {
		l.Profiler = !l.Profiler
	}
	if in.Take(keys.Fullscreen...) {
		l.Settings.Display.Fullscreen = !l.Settings.Display.Fullscreen
	}
}

func (l *loop) updateTools(in *input.State, w, h float32) {
	f := &l.frame
	l.tools.Begin(in, w, h)
	if l.Profiler {
		var profiles []*overlay.Profile
		for _, screen := range screensThatAre[Profiled](l.Window) {
			profiles = append(profiles, screen.Profiles()...)
		}
		overlay.DrawProfiles(&l.tools.Canvas, f.ProfileArea, append(profiles, &l.figures))
	}
	least := slog.LevelWarn
	if f.ShowLog || l.Profiler {
		least = slog.LevelInfo
	}
	l.Console.Log.Draw(&l.tools.Canvas, f.LogArea, f.Now, least)
	var commands []overlay.Command
	if l.Console.Open {
		commands = l.commands()
	}
	l.Console.Update(l.tools, in, f.Elapsed, commands)
	l.tools.End()
	if l.devices.pointer.captured && !f.HideCursor {
		l.tools.Pointer(ui.Point{X: in.X, Y: in.Y})
	}
}

func (l *loop) Draw(dst *ebiten.Image) {
	f := &l.frame
	if len(l.stack) == 0 || f.UI == nil {
		return
	}
	if !l.hidden {
		l.paint(dst)
	}
	for _, observer := range l.observers {
		observer(Shown{
			At: f.Now, Screen: l.stack[len(l.stack)-1].screen.Name(), Menu: f.UI.Drawn(),
			Cursor: ui.Point{X: f.In.X, Y: f.In.Y}, CursorHidden: f.HideCursor, Play: f.Play,
		})
	}
	// A frame that changes the stack may be the last, by emptying it.
	if l.options.Screenshot != "" && (l.quitting || len(l.changes) > 0) {
		if err := screenshot(dst, l.options.Screenshot); err != nil {
			l.options.Screenshot = ""
			l.Fail(err)
		}
		l.ended = l.quitting
	}
	if !inPage {
		holdInputUntil(l.nextFrame())
	}
}

func (l *loop) paint(dst *ebiten.Image) {
	f, began := &l.frame, time.Now()
	if scenes := screensThatAre[Scene](l.Window); len(scenes) > 0 {
		scenes[0].Draw(dst, f)
	}
	world := time.Now()
	l.Painter.Draw(dst, f.HUD.Drawn())
	l.Painter.Draw(dst, f.UI.Drawn())
	l.Painter.Draw(dst, l.tools.Drawn())

	l.figures.Add("frame rate", "fps", ebiten.ActualFPS())
	l.figures.AddTime("frame", f.Elapsed)
	l.figures.AddTime("update", began.Sub(f.Now))
	l.figures.AddTime("draw world", world.Sub(began))
	l.figures.AddTime("draw interface", time.Since(world))
}

// nextFrame is when the frame cap allows the next frame.
func (l *loop) nextFrame() time.Time {
	const hiddenFPS = 20
	fps := l.Settings.Display.MaxFPS
	if l.hidden {
		fps = min(fps, hiddenFPS)
	}
	return l.frame.Now.Add(time.Second / time.Duration(fps))
}

// holdInputUntil caps the frame rate without delaying anything. Ebitengine reads input on the main thread before Update,
// and presents from another thread after Draw. A sleep in either method would come between the two, so the main thread sleeps.
func holdInputUntil(due time.Time) {
	if time.Until(due) <= 0 {
		return
	}
	asleep := make(chan struct{})
	go ebiten.RunOnMainThread(func() {
		close(asleep)
		time.Sleep(time.Until(due))
	})
	<-asleep
}

func screenshot(screen *ebiten.Image, path string) error {
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xff
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := userfiles.Replace(path, 0o644, func(file io.Writer) error { return encoder.Encode(file, picture) }); err != nil {
		return fmt.Errorf("saving the screenshot: %w", err)
	}
	return nil
}
