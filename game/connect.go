package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/schollz/progressbar/v3"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/join"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Destination names a server.
type Destination struct {
	// Address is HOST, HOST:PORT, or an invite or link from a server list.
	Address string
	// Trust, unless empty, is the fingerprint that the server must have. It replaces a remembered one.
	Trust string
}

// Check returns what is wrong with the destination's spelling.
func (d Destination) Check() error {
	_, err := d.options(nil)
	return err
}

func (d Destination) options(log *slog.Logger) (o dial.Options, err error) {
	o = dial.Options{Address: d.Address, WarnOnly: true, Log: cmp.Or(log, slog.New(slog.DiscardHandler))}
	if err = dial.CheckAddress(d.Address); err == nil && d.Trust != "" {
		o.Trust, err = secure.ParseFingerprint(d.Trust)
	}
	return o, err
}

// ConnectOptions describe a visit to a server.
type ConnectOptions struct {
	Destination
	Name         string
	PasswordFile string
	// Duration is game time, counted while playing. Zero plays until the context ends or the server stops.
	Duration time.Duration
	Record   Record
	// Relay has an invite joined through its list's relay, with no attempt at a direct path.
	Relay bool
	// Progress, if set, is where a map's download is shown.
	Progress io.Writer
	Log      *slog.Logger
}

func (o ConnectOptions) joinOptions() (dial.Options, error) {
	options, err := o.options(o.Log)
	options.Relay = o.Relay
	if err == nil && o.PasswordFile != "" {
		options.Password, err = hostconfig.ReadPassword(o.PasswordFile)
	}
	return options, err
}

// Connect plays on a server with no window, with a bot at the controls. If the
// connection ends in an error after joining, it returns both a report and that error.
func Connect(ctx context.Context, o ConnectOptions) (_ *Report, err error) {
	options, err := await(ctx, "reading the password", o.joinOptions)
	if err != nil {
		return nil, err
	}
	line, err := dial.Dial(ctx, options)
	if err != nil {
		return nil, err
	}
	defer line.Host.Close()

	playing, leave := context.WithCancel(ctx)
	defer leave()
	visit := headlessVisit{left: match.Ticks(o.Duration), leave: leave, progress: o.Progress, log: options.Log}
	line.Config.Name, line.Config.Pilot = sanitize.Clean(o.Name), lab.BotPilot(bot.Normal)
	line.Config.Observers = []client.Observer{{Frame: visit.frame, Said: visit.said}}
	session, err := o.Record.target(o.Log, &err).Start(recording.FromGame, line.Host.Identity())
	if err != nil {
		return nil, err
	}
	defer session.Finish()
	if session != nil {
		line.Config.Observers = append(line.Config.Observers, capture.Client(session.Writer))
	}
	c := client.New(line.Host, line.Config)
	err = line.Explain(c.Run(playing))

	if goodbye, ok := o.goodbye(err); ok {
		options.Log.Info(goodbye)
		err = nil
	}
	if changed, ok := errors.AsType[*dial.ChangedKeyError](err); ok {
		err = fmt.Errorf("%w; if its owner confirms the new one, add --trust %s", err, changed.Now)
	}
	if err == nil && c.Report().Unrepaired {
		err = errors.New("the client ended out of step with the server")
	}
	if err == nil && (visit.left > 0 || c.Report().Joins == 0) {
		err = ctx.Err()
	}
	return visited(c.Report(), line, err)
}

// ConnectInWindow joins a server and lets the player play, until they leave. It returns what Connect does.
func ConnectInWindow(ctx context.Context, o ConnectOptions, w WindowOptions) (*Report, error) {
	options, err := await(ctx, "reading the password", o.joinOptions)
	if err != nil {
		return nil, err
	}
	options.WarnOnly = false // the player can be asked
	w.session, w.visiting = o.Record, true
	var played client.Report
	var ended error
	var line *dial.Line
	err = openWindow(ctx, w, func(a *app.App) (window.Screen, error) {
		return join.Open(a, join.Visit{
			Options: options, Name: o.Name, Ticks: match.Ticks(o.Duration),
			Dialled: func(l *dial.Line) { line = l },
			Ended:   func(r client.Report, err error) { played, ended = r, err },
		}), nil
	})
	if _, ok := o.goodbye(ended); ok {
		ended = nil
	}
	return visited(played, line, errors.Join(err, ended))
}

// goodbye returns the server's last words, if err is a shutdown that cut no set duration short.
func (o ConnectOptions) goodbye(err error) (string, bool) {
	if refused, ok := errors.AsType[*client.RefusedError](err); ok && refused.Cause == wire.CauseShutdown && o.Duration == 0 {
		return refused.Text, true
	}
	return "", false
}

// visited has no report for a visit that failed before it joined.
func visited(played client.Report, line *dial.Line, err error) (*Report, error) {
	if err != nil && played.Joins == 0 {
		return nil, err
	}
	report := visitReport{Report: played}
	if line != nil {
		report.Path = line.Path()
	}
	return &Report{body: report}, err
}

type visitReport struct {
	client.Report
	Path lists.Path `json:"path"`
}

// headlessVisit tells of a client's progress, and ends it when its time is up.
type headlessVisit struct {
	left     rules.Tick
	leave    func()
	progress io.Writer
	log      *slog.Logger

	status client.Status
	bar    *progressbar.ProgressBar
}

func (h *headlessVisit) frame(view *client.View) {
	const steps = 100
	if view.Status != h.status {
		h.status = view.Status
		if h.bar != nil {
			_ = h.bar.Clear()
			h.bar = nil
		}
		h.log.Info(view.Status.String(), "map", view.MapName)
		if view.Status == client.Downloading && h.progress != nil {
			h.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(h.progress), progressbar.OptionSetDescription("downloading the map"))
		}
	}
	if h.bar != nil {
		_ = h.bar.Set(int(view.Progress * steps))
	}
	if view.Status == client.Playing && h.left > 0 {
		if h.left--; h.left == 0 {
			h.leave()
		}
	}
}

func (h *headlessVisit) said(line *wire.Chat) {
	h.log.Info("chat", "from", cmp.Or(line.Name, "server"), "text", line.Text)
}
