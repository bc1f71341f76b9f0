package game

import (
	"context"
	"errors"
	"log/slog"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/host"
	"hypersomnia/game/internal/screens/labview"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/game/internal/screens/play"
	"hypersomnia/game/internal/screens/playback"
	"hypersomnia/game/internal/screens/serverlist"
)

// WindowOptions are shared by everything that opens a window. A process can
// open one, once, and must do so on its main goroutine.
type WindowOptions struct {
	Log *slog.Logger
	// Screenshot names a PNG file for the last frame.
	Screenshot string
	// Version is shown on the main menu.
	Version string

	session  Record
	visiting bool // the window was opened to join a server
}

// Play opens the main menu, and returns when the player quits or ctx ends.
func Play(ctx context.Context, o WindowOptions, record Record) error {
	o.session = record
	return openWindow(ctx, o, mainMenu)
}

// openWindow runs the game's window from a first screen.
func openWindow(ctx context.Context, o WindowOptions, first func(*app.App) (window.Screen, error)) error {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	var unrecorded error
	target := o.session.target(o.Log, &unrecorded)
	target.NeedsMatch = o.visiting
	err := app.Run(ctx, app.Options{Log: o.Log, Screenshot: o.Screenshot, Version: o.Version, Identity: dial.Identity, Replay: playback.Watch, First: first, Record: target})
	return errors.Join(err, unrecorded)
}

func mainMenu(a *app.App) (window.Screen, error) {
	return menu.Main(a,
		menu.Entry{Label: "Play against bots", Open: play.Bots},
		play.Training(),
		menu.Entry{Label: "Host", About: "Run a server in the game, and invite friends.", Open: host.New},
		menu.Entry{Label: "Join", About: "Find a server on your lists or your network.", Open: serverlist.New},
		labview.Entry(),
		menu.Entry{Label: "Replays", About: playback.About, Open: playback.Browse},
		menu.Entry{Label: "Editor", About: "Make maps of your own.", Open: editorOn(nil)},
	), nil
}
