package game

import (
	"context"
	"errors"

	"hypersomnia/game/internal/app"
	"hypersomnia/game/internal/client"
	"hypersomnia/game/internal/lab"
	"hypersomnia/game/internal/protocol"
	"hypersomnia/game/internal/window"
	"hypersomnia/game/internal/wire"
)

// LabInWindow runs a lab with its first two clients side by side, and the player at the controls of either.
func LabInWindow(ctx context.Context, o LabOptions, w WindowOptions) (report LabReport, err error) {
	config, err := o.config(ctx)
	if err != nil {
		return report, err
	}
	err = openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return a.OpenLab(app.LabRun{Config: config, Record: o.Record.target(o.Log), Finished: func(l *lab.Lab) { report = l.Report() }})
	})
	return report, err
}

// ConnectInWindow joins a server and lets the player play, until they leave.
// The report holds also when the connection ended in an error.
func ConnectInWindow(ctx context.Context, o ConnectOptions, w WindowOptions) (report ConnectReport, err error) {
	options, err := o.joinOptions()
	if err != nil {
		return report, err
	}
	options.WarnOnly = false // the player can be asked
	w.session = o.Record
	var ended error
	err = openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return a.Join(app.Visit{
			Options: options, Name: o.Name, Ticks: protocol.Ticks(o.Duration),
			Ended: func(r client.Report, err error) { report, ended = r, err },
		}), nil
	})
	if refused, ok := errors.AsType[*client.RefusedError](ended); ok && refused.Cause == wire.CauseShutdown && o.Duration == 0 {
		ended = nil
	}
	return report, errors.Join(err, ended)
}
