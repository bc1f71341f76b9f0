package host

import (
	"context"
	"fmt"
	"strconv"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/join"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/game/internal/screens/play"
	"hypersomnia/netproto/secure"
)

// hostScreen starts the dedicated server inside the game, and joins it as its admin.
type hostScreen struct {
	*menu.MatchForm
	password, port string
	browsers       browserSwitch
}

// New opens the form that starts a server.
func New(a *app.App) (window.Screen, error) {
	form := menu.NewMatchForm(a, &a.Settings.Match)
	form.ExtraHeight = ui.RowHeight + ui.Gap
	return &hostScreen{MatchForm: form, port: strconv.Itoa(a.Settings.Match.Port)}, nil
}

func (*hostScreen) Name() string { return "host" }

func (s *hostScreen) Update(f *window.Frame) {
	u := f.UI
	between := s.Page(f, "Host", s.start, func(rows *ui.Rect) {
		s.NameRow(u)(rows)
		u.Field(rows.Row(), "Password", &s.password, ui.Field{Password: true, Placeholder: "Anyone may join"})
		u.Field(rows.Row(), "UDP port", &s.port, ui.Field{Max: len("65535")})
		u.Tip("Without a list, forward this port on your router for friends outside your network.")
		s.browsers.row(u, rows)
		announceRow(u, rows, &s.Settings.Settings)
	})
	if u.Button(between.CutRight(180), "Server options") {
		f.Push(&optionsScreen{s.MatchForm})
	}
}

func (s *hostScreen) start() {
	port, err := strconv.ParseUint(s.port, 10, 16)
	if err != nil {
		s.Complain("Not hosting", fmt.Errorf("%q is not a port: give a number up to 65535, such as %d", s.port, discovery.DefaultPort))
		return
	}
	s.Choice.Port = int(port)
	config := hostconfig.Default()
	applyOptions(&config, s.MatchForm)
	config.Listen, config.Password = fmt.Sprint(":", port), s.password
	config.Mode, config.Bots, config.BotSkill = s.Mode().String(), min(s.Choice.Bots, config.MaxPlayers), s.Skill().String()
	announce(&config, &s.Settings.Settings)
	s.browsers.apply(&config)
	// The host is never kicked from their own game. Guests' reports are kept in the server's recording, not the session's.
	config.IdleKick.Duration, config.Record = 0, s.Session != nil

	invite := &inviteScreen{App: s.App}
	s.Push(play.Online(s.App, play.Remote{
		Title: "Starting the server", AdminCommands: admin.Commands(), Invite: invite,
		Play: func(ctx context.Context, newClient play.NewClient) error {
			return serve(ctx, s.App, config, invite, newClient)
		},
		Failed: func(err error) { s.Complain("Not hosting", err) },
	}))
}

// serve runs the server for as long as the player stays.
func serve(ctx context.Context, a *app.App, config hostconfig.Config, invite *inviteScreen, newClient play.NewClient) error {
	me, err := a.Options.Identity()
	if err != nil {
		return err
	}
	config.Admins = []secure.Fingerprint{me.Public().Fingerprint()}
	server, err := hosting.Start(ctx, hosting.Options{
		Config: config, Record: capture.Target{Automatic: true, Game: a.Options.Version},
		Goodbye: "The host has left, so the match is over.", Log: a.Log,
	})
	if err != nil {
		return err
	}
	defer server.Stop()
	invite.invitation.Store(&invitation{server, discovery.Invite(server.Addr()), config.Password != "", config.Unlisted})
	return join.Visit{Options: dial.Options{
		Address: fmt.Sprint("127.0.0.1:", server.Addr().Port()), Password: config.Password, Trust: server.Fingerprint(), Log: a.Log,
	}}.Play(ctx, newClient)
}
