package app

import (
	"cmp"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
)

// Wanted returns a target, unless it is automatic and the player has switched recording off.
func (a *App) Wanted(target capture.Target) capture.Target {
	target.Automatic = target.Automatic && a.Settings.Record
	target.Game, target.Log = a.Options.Version, a.Log
	return target
}

// recordSession records every frame and every match until the window closes.
func (a *App) recordSession() error {
	target := a.Wanted(a.Options.Record)
	if target.Path == "" && !target.Automatic {
		return nil
	}
	identity, err := a.Options.Identity()
	if err != nil && target.Path == "" {
		a.Log.Warn("Nothing is being recorded", "cause", err)
		return nil
	} else if err != nil {
		return err
	}
	session, err := target.Start(recording.FromGame, identity)
	if session == nil {
		return err
	}
	a.Session = session
	var menu []byte
	a.Observe(func(shown window.Shown) {
		menu = shown.Menu.Append(menu[:0])
		cursor := cmp.Or(shown.Crosshair, &shown.Cursor)
		session.Show(shown.At, recording.View{
			Screen: shown.Screen, Menu: menu, X: cursor.X, Y: cursor.Y, CursorHidden: shown.CursorHidden, Scoreboard: shown.Scoreboard, LargeMap: shown.LargeMap,
		})
	})
	a.OnQuit(session.Finish)
	return nil
}
