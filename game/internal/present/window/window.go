package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"os"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui/paint"
)

// Title is the window's.
const Title = "Hypersomnia"

// ErrNoDisplay is wrapped by the error of Run when no window can be opened.
var ErrNoDisplay = errors.New("cannot open a window")

// Options are what Run needs.
type Options struct {
	Log *slog.Logger
	// Screenshot names a PNG file for the last frame.
	Screenshot string
	Icon       image.Image
	// Start pushes the first screen. It is called once the window is open.
	Start func(w *Window) error
}

// Window is the open window. Its methods are for the goroutine that calls the screens.
type Window struct {
	// Log writes to the overlay as well as to the logger in Options.
	Log      *slog.Logger
	Settings *settings.Store
	Painter  *paint.Painter
	Console  overlay.Console
	// Profiler says whether the profiler's figures are shown.
	Profiler bool
	// Click, if set, is called when the player operates a widget.
	Click func()

	stack     []layer
	changes   []func()
	observers []func(Shown)
	quitHooks []func()
	quitting  bool
	err       error
}

// Run opens the window and returns when it has closed, or when ctx ends. It
// must be called on the main goroutine, and only once in a process.
func Run(ctx context.Context, o Options) error {
	if !slices.Contains([]string{"windows", "darwin", "js"}, runtime.GOOS) && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: there is no display (DISPLAY is not set); lab, determinism and connect can run with --headless", ErrNoDisplay)
	}
	painter, err := paint.New(userfiles.Data("cache"))
	if err != nil {
		return err
	}
	w := &Window{Settings: settings.Open(settings.DefaultPath()), Painter: painter, Console: overlay.Console{Log: &overlay.Log{}}}
	w.Log = slog.New(slog.NewMultiHandler(o.Log.Handler(), w.Console.Log.Handler()))

	ebiten.SetWindowTitle(Title)
	ebiten.SetWindowSize(w.Settings.Display.Width, w.Settings.Display.Height)
	ebiten.SetWindowSizeLimits(settings.MinWidth, settings.MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetTPS(ebiten.SyncWithFPS) // ticks belong to the network's goroutine, so Update is once a frame
	if o.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{o.Icon})
	}
	l := newLoop(ctx, w, o)
	err = ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{X11ClassName: Title, X11InstanceName: "hypersomnia"})
	if err != nil && !l.started {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	w.shutDown()
	return errors.Join(err, w.err)
}

func (w *Window) shutDown() {
	w.applyChanges()
	w.truncate(0)
	for _, hook := range slices.Backward(w.quitHooks) {
		hook()
	}
	w.SaveSettings()
}

// Quit closes the window after this frame, without asking any Guard.
func (w *Window) Quit() { w.quitting = true }

// Fail is Quit, and makes Run return err.
func (w *Window) Fail(err error) { w.quitting, w.err = true, errors.Join(w.err, err) }

// AskToQuit is Quit, unless a Guard objects.
func (w *Window) AskToQuit() {
	for _, l := range slices.Backward(w.stack) {
		if guard, ok := l.screen.(Guard); ok && !guard.MayQuit() {
			w.Uncover(l.screen)
			w.Console.Open = false
			return
		}
	}
	w.Quit()
}

// OnQuit adds a hook that runs after the screens have closed. The last added runs first.
func (w *Window) OnQuit(hook func()) { w.quitHooks = append(w.quitHooks, hook) }

// Observe adds a function that is told what each frame showed.
func (w *Window) Observe(observer func(Shown)) { w.observers = append(w.observers, observer) }

// SaveSettings writes the settings if they have changed, and warns if it cannot.
func (w *Window) SaveSettings() {
	if err := w.Settings.Save(); err != nil {
		w.Log.Warn(err.Error())
	}
}
