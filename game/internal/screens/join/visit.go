package join

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/play"
	"hypersomnia/game/internal/sim/rules"
)

// Visit describes a stay on a server.
type Visit struct {
	dial.Options
	// Name, unless empty, is used in place of the one in the settings.
	Name string
	// Ticks, unless zero, is how long to play before leaving.
	Ticks rules.Tick
	// Dialled, if set, is given the line of each attempt, on the client's goroutine.
	Dialled func(*dial.Line)
	// Ended, if set, is told how each attempt went, on the client's goroutine.
	Ended func(client.Report, error)
}

// Play joins the server, and plays until the connection or ctx ends.
func (v Visit) Play(ctx context.Context, newClient play.NewClient) (err error) {
	var report client.Report
	if v.Ended != nil {
		defer func() { v.Ended(report, err) }()
	}
	line, err := dial.Dial(ctx, v.Options)
	if err != nil {
		return err
	}
	defer line.Host.Close()
	if v.Dialled != nil {
		v.Dialled(line)
	}

	ctx, leave := context.WithCancel(ctx)
	defer leave()
	line.Config.Observers = append(line.Config.Observers, client.Observer{Frame: func(view *client.View) {
		if view.Status == client.Playing && v.Ticks > 0 {
			if v.Ticks--; v.Ticks == 0 {
				leave()
			}
		}
	}})
	remote := newClient(line.Host, line.Config)
	err = line.Explain(remote.Run(ctx))
	report = remote.Report()
	return err
}

// Open returns the screen that joins a server, and asks the player whatever comes up on the way.
func Open(a *app.App, v Visit) window.Screen {
	v.Log = a.Log
	var line atomic.Pointer[dial.Line]
	attempt := v
	attempt.Dialled = func(l *dial.Line) {
		if line.Store(l); v.Dialled != nil {
			v.Dialled(l)
		}
	}
	return play.Online(a, play.Remote{
		Title: "Joining", Address: v.Address, Name: v.Name, AdminCommands: admin.Commands(),
		Play: attempt.Play, Failed: func(err error) { notJoined(a, v, err) },
		Joined: func() {
			a.Log.Info("joined", "path", line.Load().Path())
			if v.Open == nil { // otherwise the address is only a name
				a.Settings.NoteVisit(strings.TrimSpace(v.Address))
				a.SaveSettings()
			}
		},
		Path: func() string {
			if line.Load().Path() == lists.Relay {
				return "Relayed by the list."
			}
			return "Connected directly."
		},
	})
}

func notJoined(a *app.App, v Visit, err error) {
	if changed, ok := errors.AsType[*dial.ChangedKeyError](err); ok {
		a.Push(&changedKeyScreen{a, v, changed})
		return
	}
	refused, ok := errors.AsType[*client.RefusedError](err)
	if ok && (refused.Cause == wire.CauseNeedPassword || refused.Cause == wire.CauseWrongPassword) {
		a.Push(&passwordScreen{App: a, visit: v, wrong: refused.Cause == wire.CauseWrongPassword})
		return
	}
	a.Complain("Not joined", err)
}

// passwordScreen asks for a server's password.
type passwordScreen struct {
	*app.App
	visit Visit
	typed string
	wrong bool
}

func (*passwordScreen) Name() string { return "password" }

func (s *passwordScreen) Update(f *window.Frame) {
	u := f.UI
	u.Modal("Password", 520, 230, func(body ui.Rect) {
		buttons := body.CutBottom(ui.RowHeight + 4)
		if s.wrong {
			u.Label(body.CutTop(30), "That password is wrong.", ui.Text(ui.Normal, ui.Red))
		} else {
			u.Label(body.CutTop(30), "This server asks for a password.", ui.Style{})
		}
		typed := u.Field(body.Row(), "Password", &s.typed, ui.Field{Password: true, Bare: true}).Submitted
		if u.Primary(buttons.CutRight(170), "Join") || typed {
			s.visit.Password = s.typed
			f.Replace(Open(s.App, s.visit))
		}
		if u.WayOut(&buttons, "Cancel") {
			f.Pop()
		}
	})
}

// changedKeyScreen warns that a server is not the one that was at its address before.
type changedKeyScreen struct {
	*app.App
	visit   Visit
	changed *dial.ChangedKeyError
}

func (*changedKeyScreen) Name() string { return "changed fingerprint" }

func (s *changedKeyScreen) Update(f *window.Frame) {
	switch f.UI.Dialog(ui.Dialog{
		Title: "This server has changed",
		Text: "Its fingerprint is not the one that you saw before. Either it was reinstalled, or someone else is answering in its place. " +
			"Ask its owner before you give it a password.",
		Detail:  s.changed.Was.String() + " before\n" + s.changed.Now.String() + " now",
		Buttons: []string{"Trust it", "Stay away"}, Wary: true,
	}) {
	case 1:
		f.Pop()
	case 0:
		f.Pop()
		if err := s.changed.Accept(); err != nil {
			s.Complain("Not joined", err)
			return
		}
		f.Push(Open(s.App, s.visit))
	}
}
