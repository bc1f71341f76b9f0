package app

import (
	"context"
	"log/slog"
	"strings"
	"unicode/utf8"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/sound"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
)

// Options say how the game starts.
type Options struct {
	Log *slog.Logger
	// Screenshot names a PNG file for the last frame.
	Screenshot string
	// Version is shown on the main menu.
	Version string
	// Entries are added to the main menu, before Settings.
	Entries []Entry
	// Record says where to record the session. It is automatic only if the settings allow it.
	Record capture.Target
	// Replay, if set, opens a recording in the viewer.
	Replay func(a *App, path string) (window.Screen, error)
	// First, if set, opens a screen in place of the main menu. Closing it quits.
	First func(*App) (window.Screen, error)
}

// Entry is a line of the main menu.
type Entry struct {
	Label string
	Open  func(*App) (window.Screen, error)
}

// App is the open window, with what every screen shares.
type App struct {
	*window.Window
	View  *render.View
	Sound *sound.Player
	// Session is the recording of this run, or nil.
	Session *capture.Recording

	// onClient, if set, adds observers to each client that the player plays through, a playtest's aside.
	onClient func(*client.Config)
	ctx      context.Context
	options  Options
}

// Run opens the window and returns when it has closed. See window.Run.
func Run(ctx context.Context, o Options) error {
	const iconPixels = 64
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a := &App{ctx: ctx, options: o}
	return window.Run(ctx, window.Options{Log: o.Log, Screenshot: o.Screenshot, Icon: art.AppIcon(iconPixels), Start: a.start})
}

func (a *App) start(w *window.Window) (err error) {
	a.Window = w
	if a.View, err = render.New(w.Painter); err != nil {
		return err
	}
	for name, id := range hud.Icons() {
		w.Painter.SetImage(name, a.View.Icon(id))
	}
	a.Sound = sound.Open()
	w.Click = a.Sound.Click
	w.Observe(func(window.Shown) { a.Sound.SetVolume(w.Settings.Volume) })
	w.OnQuit(a.Sound.Close)
	if err := a.recordSession(); err != nil {
		return err
	}

	if a.options.First == nil {
		w.Push(&mainMenu{a, newBackdrop(a)})
		return nil
	}
	first, err := a.options.First(a)
	if err == nil {
		w.Push(first)
	}
	return err
}

// Palette is the one that the player has chosen.
func (a *App) Palette() art.Palette { return art.Palette{ColourBlind: a.Settings.Display.ColourBlind} }

func (a *App) open(entry Entry) {
	screen, err := entry.Open(a)
	if err != nil {
		a.Complain(entry.Label, err)
		return
	}
	a.Push(screen)
}

// Complain tells the player that something could not be done. A cause can name a path or an address, so it is private.
func (a *App) Complain(title string, cause error) {
	a.Log.Info(strings.ToLower(title), "cause", cause)
	a.Push(window.Trouble(title, capitalised(cause.Error())))
}

func capitalised(text string) string {
	_, first := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:first]) + text[first:]
}
