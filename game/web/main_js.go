// Web is the game as a page loads it. scripts/web.sh builds it, with the files in
// the folder page, into a site. page/loader.js starts it, and defines the object
// "loader", through which the two talk.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path"
	"syscall/js"

	"hypersomnia/game/internal/base/browser"
	"hypersomnia/game/internal/base/memfs"
	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/landing"
	"hypersomnia/game/internal/screens/playback"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/rtc"
	"hypersomnia/netproto/secure"
)

// version is set by the linker.
var version string

func main() {
	loader, problem := js.Global().Get("loader"), ""
	if err := run(loader); err != nil {
		problem = ui.Capitalised(err.Error())
	}
	loader.Call("ended", problem)
	select {} // the database still answers the last writes
}

func run(loader js.Value) (err error) {
	var page landing.Page
	if page.Link, err = landing.ParseLink(js.Global().Get("location").Get("search").String()); err != nil {
		return fmt.Errorf("the link has a mistake in it: %w", err)
	}
	if page.Server, err = serverOf(loader.Get("server"), page.Link.Trust); err != nil {
		return err
	}
	level := slog.LevelInfo
	if page.Link.Verbose {
		level = slog.LevelDebug
	}
	s := &shell{loader: loader, chores: make(chan func(*app.App), maxChores)}
	s.mountStorage()
	if named := loader.Get("recording"); named.Truthy() {
		if page.Recording, err = hold(named); err != nil {
			return err
		}
	}
	return app.Run(context.Background(), app.Options{
		Log:     slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})),
		Version: version, Identity: dial.Identity, Replay: playback.Watch,
		Record:   capture.Target{Automatic: page.Recording == ""},
		Download: download, Upload: func() { loader.Call("chooseFile") },
		First: func(a *app.App) (window.Screen, error) {
			s.attach(a)
			return page.First(a)
		},
	})
}

// serverOf reads server.json, as the loader has passed it on. A static site has none.
func serverOf(about js.Value, trust secure.Fingerprint) (*landing.Server, error) {
	if !about.Truthy() {
		return nil, nil
	}
	if demanded := about.Get("trust").String(); demanded != "" && trust == (secure.Fingerprint{}) {
		if err := trust.UnmarshalText([]byte(demanded)); err != nil {
			return nil, fmt.Errorf("server.json: %w", err)
		}
	}
	const maxNameBytes = 80
	signal := about.Get("signal").String()
	return &landing.Server{
		Name: cmp.Or(sanitize.Line(about.Get("name").String(), maxNameBytes), "Hypersomnia"), Locked: about.Get("locked").Bool(),
		Dial: dial.Options{
			Address: about.Get("address").String(), Trust: trust,
			Open: func(ctx context.Context) (link.Host, netip.AddrPort, error) { return rtc.Dial(ctx, rtc.Post(signal)) },
		},
	}, nil
}

// hold keeps a file that the loader has read for as long as the page lasts, and returns its path.
func hold(file js.Value) (string, error) {
	const maxNameBytes = 200
	name := userfiles.Data("opened", path.Base("/"+sanitize.Line(file.Get("name").String(), maxNameBytes)))
	return name, userfiles.Hold(name, browser.Bytes(file.Get("bytes")))
}

func download(name string) error {
	data, err := userfiles.ReadFile(name, memfs.MaxFileBytes)
	if err == nil {
		browser.Download(path.Base(name), data)
	}
	return err
}

// maxChores is how many may wait for a frame. A hidden tab has no frames.
const maxChores = 16

// shell brings what happens in the page to the window's goroutine.
type shell struct {
	loader js.Value
	chores chan func(*app.App)
	// warned says that the player knows of trouble with the storage.
	warned bool
}

func (s *shell) later(chore func(*app.App)) {
	select {
	case s.chores <- chore:
	default:
	}
}

func (s *shell) mountStorage() {
	database, err := browser.OpenDatabase()
	if err == nil {
		err = userfiles.Mount(database, s.storageFailed)
	}
	if err != nil {
		s.warn("This browser lets the game store nothing. Your key, settings and recordings last until the page closes", err)
	}
}

func (s *shell) storageFailed(cause error) {
	if errors.Is(cause, browser.ErrStorageFull) {
		s.warn("The browser's storage is full. Download this session's recording before the page closes, or delete old ones", cause)
	} else {
		s.warn("The browser has stopped storing. Download this session's recording before the page closes", cause)
	}
}

func (s *shell) warn(text string, cause error) {
	if !s.warned {
		s.warned = true
		s.later(func(a *app.App) {
			s.loader.Call("warn", text+".")
			a.Log.Info("storage failed", "cause", cause)
		})
	}
}

// attach starts to serve a window that has opened.
func (s *shell) attach(a *app.App) {
	if me, err := dial.Identity(); err == nil {
		a.Log.Info("identity", "fingerprint", me.Public().Fingerprint())
	}
	a.Settings.Display.Fullscreen = false // a page may take the screen only when asked to
	shown := false
	a.Observe(func(window.Shown) {
		if !shown {
			shown = true
			s.loader.Call("started")
		}
		for range len(s.chores) {
			(<-s.chores)(a)
		}
	})
	s.loader.Set("onfile", browser.Callback(func(file js.Value) {
		s.later(func(a *app.App) {
			a.Open("The file did not open", func(a *app.App) (window.Screen, error) {
				name, err := hold(file)
				if err != nil {
					return nil, err
				}
				return playback.Watch(a, name)
			})
		})
	}))
	// A page is not told that it will close, but it is hidden first.
	browser.Listen("visibilitychange", func(js.Value) {
		go func() {
			a.SaveSettings()
			if a.Session != nil {
				a.Session.Flush()
			}
		}()
	})
}
