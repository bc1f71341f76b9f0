package play

import (
	"cmp"
	"context"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/netproto/secure"
)

// NewClient is client.New for the player: it puts them at the controls, and the client's views on the screen.
type NewClient func(host *secure.Host, config client.Config) *client.Client

// Remote is a match whose server is reached over a network, by whatever transport.
type Remote struct {
	// Title and Address are shown while joining. The address is kept out of recordings.
	Title, Address string
	// Name, unless empty, is used in place of the one in the settings.
	Name string
	// Play runs on a goroutine of its own. It connects, and runs a client until that or ctx ends.
	Play func(ctx context.Context, newClient NewClient) error
	// Failed is called on the window's goroutine if Play fails before the player has a place.
	Failed func(error)
	// Joined, if set, is called on the window's goroutine when the player has a place.
	Joined func()
	// Path, if set, says in a sentence how the server is reached now.
	Path func() string
	// AdminCommands are what the console completes after admin.
	AdminCommands []string
	// Invite is set if the player hosts. It is shown at the start, and from the pause menu.
	Invite window.Screen
}

// Online starts to join a match, and returns the screen that waits for it.
func Online(a *app.App, r Remote) window.Screen {
	m := newMatch(a)
	m.askTeam, m.invite, m.adminCommands = true, r.Invite, r.AdminCommands
	m.path = r.Path
	c := m.connection
	c.name = cmp.Or(r.Name, c.name)
	c.start(a.Context, func(ctx context.Context) error {
		return r.Play(ctx, func(host *secure.Host, config client.Config) *client.Client {
			c.configure(&config, func(at time.Time) time.Time { return at })
			remote := client.New(host, config)
			c.remote.Store(remote)
			return remote
		})
	})
	return &joiningScreen{match: m, title: r.Title, address: r.Address, failed: r.Failed, seated: r.Joined}
}
