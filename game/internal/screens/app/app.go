package app

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/sound"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/netproto/secure"
)

// Options say how the game starts.
type Options struct {
	Log *slog.Logger
	// Screenshot names a PNG file for the last frame.
	Screenshot string
	// Version is shown on the main menu.
	Version string
	// Identity returns the player's key, which signs their play and their recordings.
	Identity func() (secure.Identity, error)
	// Record says where to record the session. It is automatic only if the settings allow it.
	Record capture.Target
	// Replay, if set, opens a recording in the viewer.
	Replay func(a *App, path string) (window.Screen, error)
	// Download and Upload are set in a browser, where the player has no folder to look in. Download
	// hands them a file. Upload asks them for a recording, and opens it if they choose one.
	Download func(path string) error
	Upload   func()
	// First opens the first screen. Closing it quits.
	First func(*App) (window.Screen, error)
}

// App is the open window, with what every screen shares.
type App struct {
	*window.Window
	Sound *sound.Player
	// Session is the recording of this run, or nil.
	Session *capture.Recording
	// Context ends when the window closes.
	Context context.Context
	Options Options

	auto     autoQuality
	painting *Task[*render.View]
	view     *render.View
}

// Run opens the window and returns when it has closed. See window.Run.
func Run(ctx context.Context, o Options) error {
	const iconPixels = 64
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a := &App{Context: ctx, Options: o}
	return window.Run(ctx, window.Options{Log: o.Log, Screenshot: o.Screenshot, Icon: art.AppIcon(iconPixels), Start: a.start})
}

func (a *App) start(w *window.Window) error {
	a.Window = w
	w.Observe(func(window.Shown) { a.paint() })
	a.Sound = sound.Open(w.Log)
	w.Click = a.Sound.Click
	w.Observe(func(window.Shown) {
		s := &w.Settings.Sound
		a.Sound.SetVolumes(sound.Volumes{Master: w.Settings.Volume, Effects: s.Effects, Music: s.Music, Interface: s.Interface})
	})
	w.OnQuit(a.Sound.Close)
	w.Observe(a.timeFrame)
	if err := a.recordSession(); err != nil {
		return err
	}

	first, err := a.Options.First(a)
	if err == nil {
		w.Push(first)
	}
	return err
}

// Palette is the one that the player has chosen.
func (a *App) Palette() art.Palette { return art.Palette{ColourBlind: a.Settings.Display.ColourBlind} }

// Open pushes a screen, or tells the player under a title why it did not open.
func (a *App) Open(title string, open func(*App) (window.Screen, error)) {
	screen, err := open(a)
	if err != nil {
		a.Complain(title, err)
		return
	}
	a.Push(screen)
}

// Complain tells the player that something could not be done. A cause can name a path or an address, so it is private.
func (a *App) Complain(title string, cause error) {
	a.Log.Info(strings.ToLower(title), "cause", cause)
	a.Push(window.Trouble(title, ui.Capitalised(cause.Error())))
}

// FilesIn lists, in order, the paths in a folder that have an extension. A missing folder has none.
func FilesIn(folder, extension string) []string {
	entries, _ := userfiles.List(folder)
	var paths []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == extension {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// PlayOptions draw a scene as a player sees it.
func (a *App) PlayOptions() render.Options {
	return render.Options{Palette: a.Palette(), Shadows: true, Names: true, Quality: a.Quality()}
}
